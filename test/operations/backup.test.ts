import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { deleteCalls } from "@/lib/features/calls/delete";
import { getCallDirectory, getCallFilePath } from "@/lib/features/calls/files";
import { createBackup } from "@/lib/features/operations/backup/backup";
import { restoreBackup } from "@/lib/features/operations/backup/restore";
import { getConnection } from "@/lib/server/db/client";
import { getDataPath } from "@/lib/shared/paths";
import { callAction, joinAs } from "../support/actions";
import { addCall } from "../support/calls";
import { setupDataDirectory } from "../support/data-directory";
import { copySampleData } from "../support/sample-data";
import { TestServer } from "../support/server";
import { postLabel } from "../support/short-calls";
import { createTemporaryDirectory, queryRows, readTables, runHearsay } from "./install";

function readFiles(directory: string) {
  const paths = readdirSync(directory, { recursive: true }).filter((path) => statSync(join(directory, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(directory, path), "latin1")]));
}

test("restores the same rows and file contents from a backup of a running server", async () => {
  const server = await new TestServer({ args: ["--workers", "0"] }, await copySampleData()).start();
  const restored = new TestServer({ args: ["--workers", "0"] });
  onTestFinished(() => Promise.all([server.remove(), restored.remove()]));
  const cookie = await joinAs(server, "reviewer");
  const flags = queryRows(server, "select id from flags");
  for (const { id } of flags)
    await callAction(server.url, "labelFlag", { flagId: id, verdict: "rejected" }, { cookie });
  for (const { id } of flags) await postLabel(server, id, "Überprüft");
  writeFileSync(join(server.data, "notes.txt"), "kept by an operator");

  const backup = join(createTemporaryDirectory(), "backup");
  expect(await runHearsay("backup", backup, "--data", server.data)).toMatchObject({ code: 0, stderr: "" });
  expect(await runHearsay("restore", backup, "--data", restored.data)).toMatchObject({ code: 0, stderr: "" });

  expect(readTables(server.data).labels).toHaveLength(2 * flags.length);
  expect(readTables(restored.data)).toEqual(readTables(server.data));
  expect(readFiles(join(restored.data, "calls"))).toEqual(readFiles(join(server.data, "calls")));
  expect(readFileSync(join(restored.data, "notes.txt"), "utf8")).toBe("kept by an operator");
  expect(statSync(join(backup, "hearsay.db")).mode & 0o077).toBe(0);

  restored.token = server.token;
  await restored.start();
  for (const path of ["/api/v1/labels", "/api/v1/calls", `/api/v1/calls/${server.idOf("refill-dose")}`]) {
    const original = await (await server.api(path)).text();
    expect(await (await restored.api(path)).text()).toBe(original.replaceAll(server.url, restored.url));
  }
  expect((await fetch(`${restored.url}/api/calls`, { headers: { cookie } })).status).toBe(200);

  const restoreOverLiveData = await runHearsay("restore", backup, "--data", server.data);
  expect(restoreOverLiveData).toMatchObject({ code: 2, stderr: expect.stringContaining("is not empty") });
});

describe("concurrent changes and failures", () => {
  setupDataDirectory();

  function addRecordedCall() {
    const call = addCall();
    mkdirSync(getCallDirectory(call), { recursive: true });
    writeFileSync(getCallFilePath(call, "audio"), call.name);
    return call;
  }

  async function restoreInto(directory: string, backup: string) {
    const original = getDataPath();
    process.env.HEARSAY_DATA = directory;
    await restoreBackup(backup).finally(() => Object.assign(process.env, { HEARSAY_DATA: original }));
  }

  test("keeps the backup consistent when calls are added, evaluated or deleted during the copy", async () => {
    const stored = Array.from({ length: 60 }, addRecordedCall);
    const [deleted, evaluated] = stored.slice(-2);
    const backup = createTemporaryDirectory();
    const backupPromise = createBackup(backup);
    while (!existsSync(join(backup, "hearsay.db"))) await setImmediate();
    writeFileSync(getCallFilePath(evaluated, "playback.wav"), "newer than the snapshot");
    addRecordedCall();
    await deleteCalls([deleted.id], "test");
    expect(await backupPromise).toMatchObject({ calls: 59, callIdsWithoutAudio: [] });

    const directory = createTemporaryDirectory();
    await restoreInto(directory, backup);
    const { calls, jobs } = readTables(directory);
    expect(calls.map(({ id }) => id)).toEqual(stored.filter((call) => call !== deleted).map(({ id }) => id));
    expect(Object.keys(readFiles(join(directory, "calls")))).toHaveLength(60);
    expect(jobs).toContainEqual(expect.objectContaining({ key: `evaluate:${evaluated.id}`, state: "queued" }));
  });

  test("reports the id of a call with missing audio and backs up the other calls", async () => {
    const [lost] = [addRecordedCall(), addRecordedCall()];
    rmSync(getCallDirectory(lost), { recursive: true });
    expect(await createBackup(createTemporaryDirectory())).toMatchObject({ calls: 2, callIdsWithoutAudio: [lost.id] });
  });

  test("rejects a target that is not empty or is inside the data directory", async () => {
    const nonEmptyDirectory = createTemporaryDirectory();
    writeFileSync(join(nonEmptyDirectory, "precious"), "");
    await expect(createBackup(nonEmptyDirectory)).rejects.toThrow("is not empty");
    expect(readdirSync(nonEmptyDirectory)).toEqual(["precious"]);
    await expect(createBackup(getDataPath("copy"))).rejects.toThrow("inside the data folder");
  });

  test("rejects a corrupt, incomplete or newer backup and leaves the data directory empty", async () => {
    const audio = getCallFilePath(addRecordedCall(), "audio").slice(getDataPath().length);
    const validBackup = createTemporaryDirectory();
    await createBackup(validBackup);
    const rewrite = (path: string) => writeFileSync(path, readFileSync(path, "utf8").replace('"calls/', '"../calls/'));
    const corruptions = [
      [(backup) => appendFileSync(join(backup, audio), "x"), "audio is damaged"],
      [(backup) => rmSync(join(backup, audio)), "has lost calls/"],
      [(backup) => writeFileSync(join(backup, "hearsay.db"), ""), "hearsay.db is damaged"],
      [(backup) => rmSync(join(backup, "backup.json")), "not a finished backup"],
      [(backup) => rewrite(join(backup, "backup.json")), "not a finished backup"],
    ] as const;
    for (const [corrupt, message] of corruptions) {
      const [backup, directory] = [createTemporaryDirectory(), createTemporaryDirectory()];
      cpSync(validBackup, backup, { recursive: true });
      corrupt(backup);
      await expect(restoreInto(directory, backup)).rejects.toThrow(message);
      expect(readdirSync(directory)).toEqual([]);
    }

    getConnection().exec("insert into __drizzle_migrations (hash, created_at) values ('later', 9e12)");
    const newer = createTemporaryDirectory();
    await createBackup(newer);
    await expect(restoreInto(createTemporaryDirectory(), newer)).rejects.toThrow("from a newer release");
  });
});
