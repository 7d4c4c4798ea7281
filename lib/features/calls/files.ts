import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Call } from "@/lib/server/db/schema/calls";
import { getDataPath } from "@/lib/shared/paths";
import type { DerivedFile, OriginalFile } from "@/lib/worker/protocol";

export const CALLS_DIRECTORY = "calls";
export const ORPHAN_MARKERS_DIRECTORY = "in-doubt";

/** The column of a call that locates its files. */
export type CallLocation = Pick<Call, "directory">;

/** Returns the path of the call directory `directoryName`, sharded by its first two characters. */
export function resolveCallDirectory(directoryName: string): string {
  return getDataPath(CALLS_DIRECTORY, directoryName.slice(0, 2), directoryName);
}

export function getCallDirectory(call: CallLocation): string {
  return resolveCallDirectory(call.directory);
}

export function getCallFilePath(call: CallLocation, file: OriginalFile | DerivedFile): string {
  return `${getCallDirectory(call)}/${file}`;
}

/**
 * Marks the directory of `call` as one that a crash could orphan. Call it in the transaction that inserts or deletes
 * the row.
 */
export function markPossibleOrphan(call: CallLocation): void {
  mkdirSync(getDataPath(ORPHAN_MARKERS_DIRECTORY), { recursive: true });
  writeFileSync(getDataPath(ORPHAN_MARKERS_DIRECTORY, call.directory), "");
}

/**
 * Moves `stagedPath` into the directory of `call`. Synchronous, so that it can share a transaction with the call's row.
 */
export function moveToCallDirectory(stagedPath: string, call: CallLocation, file: OriginalFile | DerivedFile): void {
  if (!existsSync(getCallDirectory(call))) markPossibleOrphan(call);
  mkdirSync(getCallDirectory(call), { recursive: true });
  renameSync(stagedPath, getCallFilePath(call, file));
  if (process.platform === "win32") return;
  // The new directory entries are durable only after their parent directories are synced.
  for (const directory of [getCallDirectory(call), dirname(getCallDirectory(call))]) {
    const descriptor = openSync(directory, "r");
    fsyncSync(descriptor);
    closeSync(descriptor);
  }
}
