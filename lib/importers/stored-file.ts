import { randomUUID } from "node:crypto";
import { mkdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { checkLogSize } from "./limits";
import { withFileNameInErrors } from "./read-log";

export interface StoredFile {
  /** The user's path for the file, with its directories. Used for pairing and in messages, and never opened. */
  path: string;
  /** The path on disk. */
  location: string;
}

/** Reads a text file. Throws before reading if it is larger than `MAX_LOG_BYTES`. */
export async function readSmallFile(file: StoredFile): Promise<Uint8Array> {
  const { size } = await stat(file.location);
  withFileNameInErrors(file.path, () => checkLogSize(size));
  return readFile(file.location);
}

/** Creates `scratchDirectory` and returns a random path in it, so that no user input is part of a path on disk. */
export async function createScratchPath(scratchDirectory: string): Promise<string> {
  await mkdir(scratchDirectory, { recursive: true, mode: 0o700 });
  return join(scratchDirectory, randomUUID());
}
