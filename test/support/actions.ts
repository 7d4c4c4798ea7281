import { readFileSync } from "node:fs";
import { createInvitationLink } from "@/lib/features/accounts/invitations";
import type { TestServer } from "./server";

/** Every server action in the build, by its name without the `Action` ending. */
export function readBuiltActions(): Map<string, { id: string; page: string }> {
  const manifest = ".next/server/server-reference-manifest.json";
  const entries = Object.entries(JSON.parse(readFileSync(manifest, "utf8")).node).map(
    ([id, { exportedName, workers }]) => {
      const page = Object.keys(workers)[0]
        .replaceAll(/^app|\/\(\w+\)|\/page$/g, "")
        .replaceAll(/\[\w+\]/g, "0");
      return [exportedName.replace(/Action$/, ""), { id, page }];
    },
  );
  if (new Map(entries).size < entries.length) throw new Error("Two server actions share a name.");
  return new Map(entries);
}

let actions: ReturnType<typeof readBuiltActions>;

/** Calls a server action over HTTP, as a page does. */
export async function callAction(url: string, name: string, input: unknown, headers = {}) {
  actions ??= readBuiltActions();
  const { id, page } = actions.get(name);
  const response = await fetch(url + page, {
    method: "POST",
    headers: { "next-action": id, ...headers },
    body: JSON.stringify([input]),
  });
  const result = /^\w+:(\{"ok":.*)$/m.exec(await response.text())?.[1];
  return { ...JSON.parse(result ?? "{}"), cookie: response.headers.getSetCookie()[0]?.split(";")[0] };
}

/** Creates an account and gives its session cookie. */
export async function joinAs(server: TestServer, role: string, name = role): Promise<string> {
  const token = server
    .inside(() => createInvitationLink({ role, createdBy: null }))
    .split("/")
    .at(-1);
  const account = { token, name, email: `${name}@example.com`, password: "a long test password" };
  return (await callAction(server.url, "join", account)).cookie;
}
