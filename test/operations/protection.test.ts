import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { getCallDirectory } from "@/lib/features/calls/files";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { requireCall, updateCall } from "@/lib/features/calls/queries/calls";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { referenceClips } from "@/lib/features/calls/schema";
import { applyRetention } from "@/lib/features/operations/retention";
import { regressionCases } from "@/lib/features/suites/schema";
import { listAuditEntries } from "@/lib/server/auth/queries";
import { getDatabase } from "@/lib/server/db/client";
import { users } from "@/lib/server/db/schema/users";
import { callAction, joinAs } from "../support/actions";
import { copySampleData } from "../support/sample-data";
import { TestServer } from "../support/server";

let server: TestServer;
let headers: Record<string, string>;
beforeAll(async () => {
  server = await new TestServer({ args: ["--workers", "0"] }, await copySampleData()).start();
  headers = { cookie: await joinAs(server, "admin") };
});
afterAll(() => server.remove());

const fetchBytes = async (path: string, extra = {}) =>
  (await fetch(server.url + path, { headers: { ...headers, ...extra } })).arrayBuffer();

test("returns 429 for the correct password after ten failed sign-ins", async () => {
  await joinAs(server, "reviewer", "guessed");
  const signIn = (password: string) => callAction(server.url, "signIn", { email: "guessed@example.com", password });
  for (let attempt = 0; attempt < 10; attempt++) expect((await signIn("wrong")).status).toBe(401);
  expect((await signIn("a long test password")).status).toBe(429);
});

test("sets frame-ancestors to none and puts the CSP nonce on every inline script", async () => {
  const response = await fetch(`${server.url}/calls`, { headers });
  const policy = response.headers.get("content-security-policy");
  expect(policy).toContain("frame-ancestors 'none'");
  expect(response.headers.get("x-content-type-options")).toBe("nosniff");
  const nonce = /'nonce-([^']+)'/.exec(policy)[1];
  const inline = (await response.text()).match(/<script(?![^>]* src=)[^>]*>/g);
  expect(inline.filter((tag) => !tag.includes(nonce))).toEqual([]);
});

test("creates the data directory and its contents without group or other permissions", async () => {
  const fresh = await new TestServer({ args: ["--workers", "0"] }).start();
  await fresh.upload("flu-shot");
  const paths = [".", ...readdirSync(fresh.data, { recursive: true })];
  const exposedPaths = paths.filter((path) => statSync(join(fresh.data, path)).mode & 0o077);
  await fresh.remove();
  expect(exposedPaths).toEqual([]);
});

test("audits playback, export and deletion, and erases a deleted call's transcript from disk", async () => {
  const id = server.idOf("refill-dose");
  const directory = getCallDirectory(requireCall(id));
  for (const range of ["bytes=0-99", "bytes=100-199"]) await fetchBytes(`/api/calls/${id}/audio`, { range });
  await fetchBytes("/api/calls/export");
  const listFilesWithTranscript = () =>
    readdirSync(server.data).filter(
      (file) => file.startsWith("hearsay.db") && readFileSync(join(server.data, file)).includes("migraine"),
    );
  expect(listFilesWithTranscript()).not.toEqual([]);
  await server.api(`/api/v1/calls/${id}`, { method: "DELETE" });

  expect(listAuditEntries({}, 10).entries).toMatchObject([
    { act: "delete", actor: "token “Tests”", callId: id },
    { act: "export", actor: "admin@example.com", detail: "/api/calls/export" },
    { act: "listen", actor: "admin@example.com", callId: id },
  ]);
  expect(existsSync(directory)).toBe(false);
  expect(listFilesWithTranscript()).toEqual([]);
  expect(server.output).not.toMatch(new RegExp(`migraine|${server.token}`));
});

test("disables retention by default, and exempts recent and referenced calls", async () => {
  const [old, recent, reference, inSuite] = ["flu-shot", "tax-receipt", "clean-refill", "spelled-name"].map((name) =>
    server.idOf(name),
  );
  for (const id of [old, recent, reference, inSuite])
    updateCall(id, { origin: "real", startedAt: id === recent ? Date.now() : 0 });
  const userId = getDatabase().select().from(users).get().id;
  getDatabase().insert(referenceClips).values({ callId: reference, start_ms: 0, end_ms: 1000, userId }).run();
  getDatabase()
    .insert(regressionCases)
    .values({ suite: "names", flagId: listCallFlags(inSuite)[0].id })
    .run();
  const before = findMatchingCallIds({});

  await applyRetention();
  expect(findMatchingCallIds({})).toEqual(before);
  await callAction(server.url, "saveRetention", 1, headers);
  expect(findMatchingCallIds({})).toEqual(before.filter((id) => id !== old));
});
