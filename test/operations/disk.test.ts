import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statfsSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { getCallDirectory, getCallFilePath, markPossibleOrphan } from "@/lib/features/calls/files";
import { removeOrphanedDirectories } from "@/lib/features/calls/orphans";
import { ingestCall } from "@/lib/features/ingestion/ingest";
import { getConnection } from "@/lib/server/db/client";
import { toHttpProblem } from "@/lib/server/http/problem";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { stageFile } from "@/lib/server/staging";
import { getDataPath } from "@/lib/shared/paths";
import { createScratchDirectory, removeAbandonedScratchDirectories } from "@/lib/worker/scratch";
import { addCall } from "../support/calls";
import { setupDataDirectory } from "../support/data-directory";
import { TestServer } from "../support/server";
import { createShortCalls, postCall, postLabel } from "../support/short-calls";
import { createTemporaryDirectory, queryRows } from "./install";

const MB = 2 ** 20;

test("returns 507 for uploads, then for labels, as the disk fills, and recovers when space is freed", async ({
  skip,
}) => {
  const disk = createTemporaryDirectory();
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=40m", "tmpfs", disk]).status !== 0) skip("cannot mount a tmpfs");
  const server = new TestServer({ args: ["--workers", "1"] }, join(disk, "data"));
  onTestFinished(async () => {
    await server.stop();
    spawnSync("umount", ["--lazy", disk]);
  });
  await server.start();
  const clips = await createShortCalls(2);
  const first = await postCall(server, "first", clips[0]);
  await server.settled(first);
  const [flag] = queryRows(server, "select id from flags");

  const filler = join(disk, "filler");
  const { bavail, bsize } = statfsSync(disk);
  writeFileSync(filler, Buffer.alloc(bavail * bsize - 2 * MB));
  await expect(postCall(server, "second", clips[1])).rejects.toThrow(/507.*disk is full/);
  expect((await postLabel(server, flag.id, "in the reserve")).status).toBe(200);

  expect(() => appendFileSync(filler, Buffer.alloc(4 * MB))).toThrow("ENOSPC");
  const response = await postLabel(server, flag.id, "with no room at all");
  expect([response.status, await response.json()]).toEqual([507, { error: expect.stringContaining("disk is full") }]);
  expect((await server.api(`/api/v1/calls/${first}`)).status).toBe(200);

  rmSync(filler);
  expect((await server.settled(await postCall(server, "second", clips[1]))).status).toBe("done");
  expect(queryRows(server, "select note from labels")).toEqual([{ note: "in the reserve" }]);
  expect(queryRows(server, "pragma integrity_check")).toEqual([{ integrity_check: "ok" }]);
});

describe("orphaned files", () => {
  setupDataDirectory();

  const listRecordings = () =>
    readdirSync(getDataPath("calls"), { recursive: true }).filter((path) => path.endsWith("audio"));

  test("rolls back a call when the database is full, and sweeps its recording", async () => {
    getConnection().pragma(`max_page_count = ${getConnection().pragma("page_count", { simple: true })}`);
    const audio = await stageFile([Buffer.from("a recording")], MB);
    const log = { tags: {}, events: [{ src: "stt_live", ch: "caller", text: "word ".repeat(100_000) }] };
    const error = await ingestCall({ name: "a", audio: { audio }, log, origin: "real", priority: PRIORITY.api }).catch(
      (thrown) => thrown,
    );
    expect(toHttpProblem(error)).toEqual({ status: 507, error: expect.stringContaining("disk is full") });
    expect(getConnection().prepare("select id from calls union all select id from jobs").all()).toEqual([]);

    expect(listRecordings()).toHaveLength(1);
    await removeOrphanedDirectories();
    expect(listRecordings()).toEqual([]);
  });

  test("sweeps only directories that are marked as possible orphans and have no call row", async () => {
    const [live, halfDeleted, unknown] = [addCall(), { directory: "half-deleted" }, { directory: "unknown" }];
    for (const call of [live, halfDeleted, unknown]) {
      mkdirSync(getCallDirectory(call), { recursive: true });
      writeFileSync(getCallFilePath(call, "audio"), "");
    }
    for (const call of [live, halfDeleted]) markPossibleOrphan(call);
    await removeOrphanedDirectories();
    expect([live, halfDeleted, unknown].map((call) => existsSync(getCallDirectory(call)))).toEqual([true, false, true]);
    expect(readdirSync(getDataPath("in-doubt"))).toEqual([]);
  });

  test("sweeps a stale scratch directory and keeps active and unrelated directories", async () => {
    const root = createTemporaryDirectory();
    const directories = [await createScratchDirectory(root), await createScratchDirectory(root), join(root, "other")];
    mkdirSync(directories[2]);
    for (const old of directories.slice(1)) utimesSync(old, new Date(0), new Date(0));
    await removeAbandonedScratchDirectories(root);
    expect(directories.map(existsSync)).toEqual([true, false, true]);
  });
});
