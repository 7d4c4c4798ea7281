import { readdirSync, readFileSync } from "node:fs";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { hasRole, ROLES, TOKEN_SCOPES } from "@/lib/server/auth/roles";
import { createToken } from "@/lib/server/auth/tokens";
import { getDatabase } from "@/lib/server/db/client";
import { users } from "@/lib/server/db/schema/users";
import { callAction, joinAs, readBuiltActions } from "../support/actions";
import { TestServer } from "../support/server";
import { ACTIONS, PAGES, ROUTES } from "./access-table";

const server = new TestServer({ args: ["--workers", "0"] });
const headersByClient: Record<string, Record<string, string>> = { stranger: {} };

beforeAll(async () => {
  await server.start();
  for (const role of ROLES) headersByClient[role] = { cookie: await joinAs(server, role) };
  for (const scope of TOKEN_SCOPES) {
    headersByClient[scope] = {
      authorization: `Bearer ${server.inside(() => createToken({ name: scope, scopes: [scope] }, null))}`,
    };
  }
  headersByClient.deactivated = { cookie: await joinAs(server, "admin", "gone") };
  getDatabase().update(users).set({ active: false }).where(eq(users.name, "gone")).run();
});
afterAll(() => server.remove());

const toTestCases = (table) =>
  Object.entries(table).flatMap(([requirement, names]) => names.map((name) => [name, requirement]));
const listTableNames = (table) => Object.values(table).flat().sort();
const buildUrl = (path: string) => server.url + path.replaceAll(/\[\w+\]/g, "0");

function listSourceFiles(name: string) {
  const files = readdirSync("app", { recursive: true }).filter((file) => new RegExp(`(^|/)${name}\\.tsx?$`).test(file));
  return files.map((file) => ({
    file: `app/${file}`,
    path: `/${file}`.replaceAll(/\/\(\w+\)|\/\w+\.tsx?$/g, "") || "/",
  }));
}

/** Calls `isAdmitted` with the headers of each client, and expects exactly those that satisfy `requirement` to pass. */
async function expectAccess(requirement: string, isAdmitted: (headers) => Promise<boolean>) {
  const isAuthorized = (client) =>
    requirement === "anyone" ||
    client === requirement ||
    (ROLES.includes(requirement) && hasRole({ role: client }, requirement));
  const admitted = [];
  for (const [client, headers] of Object.entries(headersByClient)) if (await isAdmitted(headers)) admitted.push(client);
  expect(admitted).toEqual(Object.keys(headersByClient).filter(isAuthorized));
}

test("lists every page, route and action in the access table", () => {
  const routes = listSourceFiles("route").flatMap(({ file, path }) =>
    readFileSync(file, "utf8")
      .match(/\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g)
      .map((method) => `${method} ${path}`),
  );
  expect
    .soft(
      listSourceFiles("page")
        .map(({ path }) => path)
        .sort(),
    )
    .toEqual(listTableNames(PAGES));
  expect.soft([...new Set(routes)].sort()).toEqual(listTableNames(ROUTES));
  expect.soft([...readBuiltActions().keys()].sort()).toEqual(listTableNames(ACTIONS));
});

test.each(toTestCases(PAGES))("restricts page %s to %s", (path, requirement) =>
  expectAccess(requirement, async (headers) => {
    const response = await fetch(buildUrl(path), { headers, redirect: "manual" });
    // After a page has started streaming, its redirect is in the body.
    const redirectTarget =
      response.headers.get("location") ?? /NEXT_REDIRECT;\w+;([^;]*)/.exec(await response.text())?.[1] ?? "";
    expect(response.status).toBeLessThan(500);
    return !/^\/(sign-in|not-allowed)/.test(redirectTarget);
  }),
);

test.each(toTestCases(ROUTES))("restricts route %s to %s", (route, requirement) =>
  expectAccess(requirement, async (headers) => {
    const [method, path] = route.split(" ");
    const response = await fetch(buildUrl(path), { method, headers });
    await response.arrayBuffer();
    expect(response.status).toBeLessThan(500);
    return ![401, 403].includes(response.status);
  }),
);

test.each(toTestCases(ACTIONS))("restricts action %s to %s", (name, requirement) =>
  expectAccess(requirement, async (headers) => {
    // This input is invalid for every action, so an authorized client gets 400 and nothing changes.
    const { status } = await callAction(server.url, name, [[[false]]], headers);
    expect([400, 401, 403]).toContain(status);
    return status === 400;
  }),
);

test("rejects a cross-origin request that has a valid session cookie", async () => {
  const headers = { ...headersByClient.admin, origin: "http://elsewhere.example" };
  expect((await fetch(`${server.url}/api/uploads`, { method: "POST", headers })).status).toBe(403);
  expect((await callAction(server.url, "invite", "admin", headers)).ok).toBeUndefined();
});
