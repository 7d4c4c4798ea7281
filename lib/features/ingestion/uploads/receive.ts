import { rm, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type FileKind, getFileKind } from "@/lib/importers/file-kinds";
import { detectHeaderlessFormat } from "@/lib/importers/headerless-audio";
import { getMaxFileBytes } from "@/lib/importers/limits";
import { summarizeTextFile } from "@/lib/importers/pairing/summarize-file";
import type { StoredFile } from "@/lib/importers/stored-file";
import type { FileSummary } from "@/lib/importers/types";
import { unpackZip } from "@/lib/importers/unpack";
import { streamRequestBody } from "@/lib/server/http/body";
import { getStagingPath, stageFile } from "@/lib/server/staging";
import { isInputError } from "@/lib/shared/errors";

export interface ReceivedFile extends FileSummary {
  /** The file's name in the staging directory. */
  id: string;
  path: string;
  bytes: number;
}

/** Stages and summarizes the request's body. For a zip, returns its entries instead. */
export async function receiveUpload(request: Request, path: string): Promise<ReceivedFile[]> {
  const maxBytes = getMaxFileBytes(path);
  const file = { path, location: (await stageFile(streamRequestBody(request, maxBytes), maxBytes)).path };
  if (getFileKind(path) !== "archive") return [await describeFile(file)];
  try {
    const received = [];
    for (const entry of await unpackZip(file, getStagingPath())) received.push(await describeFile(entry));
    return received;
  } finally {
    await rm(file.location, { force: true });
  }
}

async function describeFile({ path, location }: StoredFile): Promise<ReceivedFile> {
  const summary = await summarizeFile({ path: basename(path), location }, getFileKind(path));
  return { id: basename(location), path, bytes: (await stat(location)).size, ...summary };
}

async function summarizeFile(file: StoredFile, kind: FileKind | undefined): Promise<FileSummary> {
  if (kind === "log") return summarizeTextFile(file);
  try {
    if (kind === "audio") await detectHeaderlessFormat(file);
    return {};
  } catch (error) {
    if (isInputError(error)) return { problem: error.message };
    throw error;
  }
}
