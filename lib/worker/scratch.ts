import { mkdtemp, readdir, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";

const SCRATCH_PREFIX = "hearsay-scratch-";
const MAX_IDLE_MS = 60_000;

/** Creates a private directory under `root` for one call's audio during its evaluation. */
export function createScratchDirectory(root: string): Promise<string> {
  return mkdtemp(join(root, SCRATCH_PREFIX));
}

/** Updates the modification time of `directory`, so that other workers on this machine do not remove it. */
export function updateScratchTimestamp(directory: string): Promise<void> {
  return utimes(directory, new Date(), new Date());
}

export function removeScratchDirectory(directory: string): Promise<void> {
  return rm(directory, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes this user's scratch directories that are older than `MAX_IDLE_MS`, which killed workers left behind. */
export async function removeAbandonedScratchDirectories(root: string): Promise<void> {
  for (const name of (await readdir(root)).filter((entry) => entry.startsWith(SCRATCH_PREFIX))) {
    const directory = await stat(join(root, name)).catch(() => undefined);
    const isOwned = directory && directory.uid === (process.getuid?.() ?? directory.uid);
    if (isOwned && directory.mtimeMs < Date.now() - MAX_IDLE_MS) await removeScratchDirectory(join(root, name));
  }
}
