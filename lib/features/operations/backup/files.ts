import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError, isDiskFull } from "@/lib/shared/errors";

const MAX_CONCURRENCY = 8;

/** The file system creates this directory, so an otherwise empty volume contains it. */
const SYSTEM_DIRECTORY = "lost+found";

export async function computeChecksum(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Copies and flushes a file, and returns the SHA-256 of the bytes read. */
export async function copyWithChecksum(sourcePath: string, targetPath: string): Promise<string> {
  const hash = createHash("sha256");
  await mkdir(dirname(targetPath), { recursive: true });
  const source = createReadStream(sourcePath, { highWaterMark: 2 ** 20 }).on("data", (chunk) => hash.update(chunk));
  await pipeline(source, createWriteStream(targetPath, { flush: true }));
  return hash.digest("hex");
}

/**
 * Calls `callback` for up to `MAX_CONCURRENCY` items at a time. After a failure it starts no more items, and rejects
 * when those in progress have settled.
 */
export async function runConcurrently<T>(items: T[], callback: (item: T) => Promise<void>): Promise<void> {
  const remaining = (function* () {
    yield* items;
  })();
  async function consumeItems() {
    for (const item of remaining) await callback(item);
  }
  const results = await Promise.allSettled(Array.from({ length: MAX_CONCURRENCY }, consumeItems));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

export async function listEntries(directory: string): Promise<string[]> {
  return existsSync(directory) ? (await readdir(directory)).filter((name) => name !== SYSTEM_DIRECTORY) : [];
}

/** Runs `fill` on `directory`, which must be new or empty. Empties it again if `fill` throws. */
export async function fillEmptyDirectory<T>(directory: string, fill: () => Promise<T>): Promise<T> {
  await mkdir(directory, { recursive: true, mode: 0o700 }).catch((error: Error) => {
    throw new InputError(`Cannot use ${directory} as a folder (${error.message}).`);
  });
  if ((await listEntries(directory)).length > 0)
    throw new InputError(`${directory} is not empty. Name a new or empty folder.`);
  try {
    return await fill();
  } catch (error) {
    for (const name of await listEntries(directory)) await rm(join(directory, name), { recursive: true, force: true });
    throw isDiskFull(error) ? new InputError(`There is not enough space in ${directory}. Nothing was kept.`) : error;
  }
}

export function isFileNotFoundError(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "ENOENT";
}
