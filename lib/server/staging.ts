import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, open, readdir, rm, stat } from "node:fs/promises";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/shared/errors";
import { formatBytes } from "@/lib/shared/format";
import { getDataPath } from "@/lib/shared/paths";
import { requireDiskSpace } from "./disk";

const STAGING_TTL_MS = 24 * 3_600_000;

export const STAGING_DIRECTORY = "staging";

export const getStagingPath = (...parts: string[]) => getDataPath(STAGING_DIRECTORY, ...parts);

/** A file that is flushed to disk but belongs to no call yet. */
export interface StagedFile {
  id: string;
  path: string;
  bytes: number;
  sha256: string;
}

export function createTooLargeError(maxBytes: number): InputError {
  return new InputError(`The file is larger than the limit of ${formatBytes(maxBytes)}.`, 413);
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Streams `content` to the staging directory. Throws 413 as soon as it exceeds `maxBytes`. */
export async function stageFile(content: Chunks, maxBytes: number): Promise<StagedFile> {
  const id = randomUUID();
  const path = getStagingPath(id);
  const hash = createHash("sha256");
  let bytes = 0;
  async function* readCheckedChunks() {
    for await (const chunk of content) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw createTooLargeError(maxBytes);
      requireDiskSpace();
      hash.update(chunk);
      yield chunk;
    }
  }

  await mkdir(getStagingPath(), { recursive: true });
  try {
    await pipeline(readCheckedChunks(), createWriteStream(path, { flush: true }));
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
  return { id, path, bytes, sha256: hash.digest("hex") };
}

/** Hashes and fsyncs the file at `path`, which is already in the staging directory. */
export async function finalizeStagedFile(path: string): Promise<StagedFile> {
  const hash = createHash("sha256");
  const file = await open(path, "r+");
  try {
    for await (const chunk of file.createReadStream({ autoClose: false, highWaterMark: 2 ** 20 })) hash.update(chunk);
    await file.sync();
    return { id: basename(path), path, bytes: (await file.stat()).size, sha256: hash.digest("hex") };
  } finally {
    await file.close();
  }
}

/** Deletes staging entries older than `STAGING_TTL_MS`, which abandoned uploads and killed workers leave. */
export async function deleteExpiredStagingFiles(): Promise<void> {
  await mkdir(getStagingPath(), { recursive: true });
  for (const name of await readdir(getStagingPath())) {
    const { mtimeMs } = await stat(getStagingPath(name));
    if (mtimeMs < Date.now() - STAGING_TTL_MS) await rm(getStagingPath(name), { recursive: true, force: true });
  }
}
