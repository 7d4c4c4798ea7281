import { existsSync, rmSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { runInTransaction } from "@/lib/server/db/transaction";
import { getDataPath } from "@/lib/shared/paths";
import { ORPHAN_MARKERS_DIRECTORY, resolveCallDirectory } from "./files";
import { findReferencedDirectories } from "./queries/storage";

const BATCH_SIZE = 1000;

/** Removes the marker of each of `directoryNames` that a call references, and returns the other names. */
function clearReferencedMarkers(directoryNames: string[]): string[] {
  return runInTransaction(() => {
    const referencedNames = findReferencedDirectories(directoryNames);
    for (const name of referencedNames) rmSync(getDataPath(ORPHAN_MARKERS_DIRECTORY, name), { force: true });
    return directoryNames.filter((name) => !referencedNames.has(name));
  });
}

/**
 * Removes the call directories that a crash left without a row. Only marked directories are considered: otherwise one
 * start with the wrong database would delete all audio.
 */
export async function removeOrphanedDirectories(): Promise<void> {
  if (!existsSync(getDataPath(ORPHAN_MARKERS_DIRECTORY))) return;
  const markedNames = await readdir(getDataPath(ORPHAN_MARKERS_DIRECTORY));
  for (let start = 0; start < markedNames.length; start += BATCH_SIZE) {
    for (const name of clearReferencedMarkers(markedNames.slice(start, start + BATCH_SIZE))) {
      await rm(resolveCallDirectory(name), { recursive: true, force: true });
      await rm(getDataPath(ORPHAN_MARKERS_DIRECTORY, name), { force: true });
    }
    await setImmediate();
  }
}
