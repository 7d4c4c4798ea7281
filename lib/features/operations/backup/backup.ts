import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { CALLS_DIRECTORY, getCallDirectory, ORPHAN_MARKERS_DIRECTORY } from "@/lib/features/calls/files";
import { DATABASE_FILE, LOCK_FILE, UPGRADE_COPIES_DIRECTORY } from "@/lib/server/db/file-names";
import { editSnapshot, writeDatabaseSnapshot } from "@/lib/server/db/maintenance";
import { STAGING_DIRECTORY } from "@/lib/server/staging";
import { InputError } from "@/lib/shared/errors";
import { getDataPath } from "@/lib/shared/paths";
import { RELEASE } from "@/lib/shared/release";
import {
  computeChecksum,
  copyWithChecksum,
  fillEmptyDirectory,
  isFileNotFoundError,
  listEntries,
  runConcurrently,
} from "./files";
import { type BackupManifest, writeManifest } from "./manifest";
import {
  countSnapshotCalls,
  deleteSnapshotCall,
  enqueueSnapshotEvaluation,
  isCallInLiveDatabase,
  listSnapshotCallsWithAudio,
  type Snapshot,
} from "./queries";

/**
 * Entries that are copied separately or not backed up. All other entries of the data directory are copied unchanged.
 */
const EXCLUDED_ENTRIES = [
  CALLS_DIRECTORY,
  STAGING_DIRECTORY,
  ORPHAN_MARKERS_DIRECTORY,
  UPGRADE_COPIES_DIRECTORY,
  LOCK_FILE,
];

export interface BackupResult extends BackupManifest {
  /** Calls whose audio is missing from the data directory, and therefore from the backup. */
  callIdsWithoutAudio: number[];
}

/** Copies `path` into `target`, adds each checksum to `files`, and returns the latest ctime in epoch milliseconds. */
async function copyTree(path: string, target: string, files: BackupManifest["files"]): Promise<number> {
  const entry = await stat(path);
  if (entry.isDirectory()) {
    let latestChangeMs = 0;
    for (const name of await readdir(path))
      latestChangeMs = Math.max(latestChangeMs, await copyTree(join(path, name), target, files));
    return latestChangeMs;
  }
  if (!entry.isFile()) return 0;
  const relativePath = relative(getDataPath(), path);
  files[relativePath.replaceAll(sep, "/")] = await copyWithChecksum(path, join(target, relativePath));
  return entry.ctimeMs;
}

/** Copies each call's files, makes `snapshot` consistent with them, and returns the ids of calls without audio. */
async function copyCalls(snapshot: Snapshot, takenAt: number, target: string, files: BackupManifest["files"]) {
  const callIdsWithoutAudio: number[] = [];
  await runConcurrently(listSnapshotCallsWithAudio(snapshot), async (call) => {
    const copiedFiles: BackupManifest["files"] = {};
    const changedAt = await copyTree(getCallDirectory(call), target, copiedFiles).catch((error: unknown) => {
      if (!isFileNotFoundError(error)) throw error;
    });
    if (!isCallInLiveDatabase(call.id)) {
      // The call was deleted after the snapshot, so remove it from the backup too.
      deleteSnapshotCall(snapshot, call.id);
      await rm(join(target, relative(getDataPath(), getCallDirectory(call))), { recursive: true, force: true });
      return;
    }
    Object.assign(files, copiedFiles);
    if (!changedAt) callIdsWithoutAudio.push(call.id);
    // Evaluated since the snapshot, so its playback copy may not match the snapshot's report.
    else if (changedAt > takenAt + 1) enqueueSnapshotEvaluation(snapshot, call.id, takenAt);
  });
  return callIdsWithoutAudio;
}

/** Copies the data directory into `target`, which must be new or empty. The server may be running. */
export async function createBackup(target: string): Promise<BackupResult> {
  if (!existsSync(getDataPath(DATABASE_FILE))) {
    throw new InputError(`${getDataPath()} holds no Hearsay database. Name the data folder with --data.`);
  }
  if (join(target, sep).startsWith(join(getDataPath(), sep))) {
    throw new InputError(`The backup target ${target} is inside the data folder ${getDataPath()}.`);
  }

  return fillEmptyDirectory(target, async () => {
    const files: BackupManifest["files"] = {};
    const takenAt = Date.now();
    writeDatabaseSnapshot(join(target, DATABASE_FILE));
    const [callIdsWithoutAudio, callCount] = await editSnapshot(join(target, DATABASE_FILE), async (snapshot) => {
      return [await copyCalls(snapshot, takenAt, target, files), countSnapshotCalls(snapshot)] as const;
    });
    for (const name of await listEntries(getDataPath())) {
      const shouldCopy = !EXCLUDED_ENTRIES.includes(name) && !name.startsWith(DATABASE_FILE);
      if (shouldCopy) await copyTree(getDataPath(name), target, files);
    }
    files[DATABASE_FILE] = await computeChecksum(join(target, DATABASE_FILE));
    const manifest = { release: RELEASE, created_at: new Date(takenAt).toISOString(), calls: callCount, files };
    await writeManifest(target, manifest);
    return { ...manifest, callIdsWithoutAudio: callIdsWithoutAudio };
  });
}
