import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { decodeText } from "@/lib/shared/text/decode";

const REASONS: Record<string, string> = {
  ENOENT: "There is no such file.",
  EISDIR: "That is a folder, not a file.",
};

/** Reads as a stream, so a pipe works and an endless one is cut off at the limit. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: maxBytes })).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${path}: ${REASONS[error.code ?? ""] ?? getErrorMessage(error)}`);
  });
  if (bytes.length > maxBytes) throw new InputError(`${path}: The file is over the limit of ${maxBytes / 2 ** 20} MB.`);
  return decodeText(bytes);
}
