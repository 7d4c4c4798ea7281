import { cpSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { saveCallLog } from "@/lib/features/calls/queries/calls";
import { getConnection } from "@/lib/server/db/client";
import { UPGRADE_COPIES_DIRECTORY } from "@/lib/server/db/file-names";
import { deleteExpiredUpgradeCopies, migrateDatabase } from "@/lib/server/db/migrate";
import { getDataPath } from "@/lib/shared/paths";
import { addCall } from "../support/calls";
import { setupDataDirectory } from "../support/data-directory";
import { TestServer } from "../support/server";
import { createTemporaryDirectory, readTables, runHearsay } from "./install";

setupDataDirectory();
afterEach(() => vi.unstubAllEnvs());

/** Points HEARSAY_ROOT at a copy of the migrations with one more, which runs `statements`. */
function mockLaterRelease(...statements: string[]) {
  const directory = join(createTemporaryDirectory(), "drizzle");
  cpSync("drizzle", directory, { recursive: true });
  const journal = JSON.parse(readFileSync(join(directory, "meta/_journal.json"), "utf8"));
  journal.entries.push({ ...journal.entries.at(-1), tag: "later", when: journal.entries.at(-1).when + 1 });
  writeFileSync(join(directory, "meta/_journal.json"), JSON.stringify(journal));
  writeFileSync(join(directory, "later.sql"), statements.join(";\n--> statement-breakpoint\n"));
  vi.stubEnv("HEARSAY_ROOT", join(directory, ".."));
}

test("copies the database before an upgrade and deletes the copy when it expires", async () => {
  addCall();
  await migrateDatabase();
  expect(existsSync(getDataPath(UPGRADE_COPIES_DIRECTORY))).toBe(false);
  const before = readTables(getDataPath());

  mockLaterRelease("alter table calls add mood text");
  await migrateDatabase();
  await deleteExpiredUpgradeCopies();
  const [copy] = readdirSync(getDataPath(UPGRADE_COPIES_DIRECTORY));
  expect(readTables(getDataPath(UPGRADE_COPIES_DIRECTORY), copy)).toEqual(before);
  expect(readTables(getDataPath()).calls).toEqual([{ ...before.calls[0], mood: null }]);

  utimesSync(getDataPath(UPGRADE_COPIES_DIRECTORY, copy), new Date(0), new Date(0));
  await deleteExpiredUpgradeCopies();
  expect(readdirSync(getDataPath(UPGRADE_COPIES_DIRECTORY))).toEqual([]);
});

test("rolls back a failed migration and deletes the copy", async () => {
  addCall();
  const before = readTables(getDataPath());
  mockLaterRelease("delete from calls", "this is not SQL");
  await expect(migrateDatabase()).rejects.toThrow(/is as it was: .*syntax error/);
  expect(readTables(getDataPath())).toEqual(before);
  expect(readdirSync(getDataPath(UPGRADE_COPIES_DIRECTORY))).toEqual([]);
});

test("keeps referencing rows when a migration rebuilds a table", async () => {
  saveCallLog(addCall().id, { tags: {}, events: [] });
  const definition = getConnection().prepare("select sql from sqlite_master where name = 'calls'").pluck().get();
  mockLaterRelease(
    "pragma foreign_keys = off",
    "create table kept as select * from calls",
    "drop table calls",
    definition,
    "insert into calls select * from kept",
  );
  await migrateDatabase();
  expect(readTables(getDataPath()).call_logs).toHaveLength(1);
  expect(getConnection().pragma("foreign_keys", { simple: true })).toBe(1);
});

test("rejects a database from a newer release without modifying it", async () => {
  mockLaterRelease("alter table calls add mood text");
  await migrateDatabase();
  const before = readTables(getDataPath());
  for (const command of [["serve", "--port", "0"], ["token"]]) {
    const expected = { code: 2, stdout: "", stderr: expect.stringContaining("from a newer release") };
    expect(await runHearsay(...command, "--data", getDataPath())).toEqual(expected);
  }
  expect(readTables(getDataPath())).toEqual(before);
});

test("does not migrate while another server holds the data directory lock", async () => {
  const server = await new TestServer({ args: ["--workers", "0"] }, getDataPath()).start();
  onTestFinished(() => server.stop());
  mockLaterRelease("alter table calls add mood text");
  await expect(migrateDatabase()).rejects.toThrow("Another Hearsay server");
  await server.stop();
});
