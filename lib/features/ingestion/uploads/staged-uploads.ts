import { existsSync } from "node:fs";
import { z } from "zod";
import { mappingSchema } from "@/lib/importers/mapping";
import { summarizeTextFile } from "@/lib/importers/pairing/summarize-file";
import type { StoredFile } from "@/lib/importers/stored-file";
import type { FileSummary } from "@/lib/importers/types";
import { getStagingPath } from "@/lib/server/staging";
import { InputError } from "@/lib/shared/errors";

/** The page's reference to a file that it has uploaded. */
export const stagedUploadSchema = z
  .object({ id: z.uuid(), path: z.string().max(2000) })
  .transform(({ id, path }): StoredFile => ({ path, location: getStagingPath(id) }));

export function requireStagedUploads(files: StoredFile[]): void {
  const missingFile = files.find(({ location }) => !existsSync(location));
  if (missingFile) throw new InputError(`The upload of ${missingFile.path} is no longer on the server. Send it again.`);
}

export const previewRequestSchema = z.object({ files: z.array(stagedUploadSchema), mapping: mappingSchema });

/** Reads staged transcripts again with `mapping`, since other fields yield other speaker labels. */
export async function previewMapping({
  files,
  mapping,
}: z.output<typeof previewRequestSchema>): Promise<FileSummary[]> {
  requireStagedUploads(files);
  const summaries: FileSummary[] = [];
  for (const file of files) summaries.push(await summarizeTextFile(file, mapping));
  return summaries;
}
