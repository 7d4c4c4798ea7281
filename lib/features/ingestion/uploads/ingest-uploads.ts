import { rm } from "node:fs/promises";
import { z } from "zod";
import { tagsSchema } from "@/lib/features/calls/tags";
import { importSettingsSchema, sourceNameSchema } from "@/lib/importers/import-options";
import { listCallFiles } from "@/lib/importers/pairing/pair-files";
import { toHttpProblem } from "@/lib/server/http/problem";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { getStagingPath } from "@/lib/server/staging";
import { type IngestOutcome, ingestFiles } from "../ingest-files";
import { requireStagedUploads, stagedUploadSchema } from "./staged-uploads";

export const uploadedCallSchema = importSettingsSchema.extend({
  files: z.object({
    name: z.string().min(1).max(300),
    audio: stagedUploadSchema.optional(),
    callerAudio: stagedUploadSchema.optional(),
    agentAudio: stagedUploadSchema.optional(),
    chunks: z.array(stagedUploadSchema).optional(),
    log: stagedUploadSchema.optional(),
    metadata: stagedUploadSchema.optional(),
    reference: stagedUploadSchema.optional(),
  }),
  into: z.int().optional(),
  source: sourceNameSchema.optional(),
  callerChannel: z.int().min(0).max(1).optional(),
  tags: tagsSchema,
  startedAt: z.int().min(0).max(4e12).optional(),
});

export type UploadOutcome = IngestOutcome | { error: string };

/** Stores each call in its own transaction, so that an error in one does not affect the others. */
export async function ingestUploads(uploads: z.output<typeof uploadedCallSchema>[]): Promise<UploadOutcome[]> {
  const outcomes: UploadOutcome[] = [];
  for (const { files, ...details } of uploads) {
    try {
      requireStagedUploads(listCallFiles(files));
      outcomes.push(await ingestFiles(files, { ...details, isBatchSource: true, priority: PRIORITY.person }));
    } catch (error) {
      outcomes.push({ error: toHttpProblem(error).error });
    }
  }
  return outcomes;
}

export async function discardUploads(ids: string[]): Promise<void> {
  await Promise.all(ids.map((id) => rm(getStagingPath(id), { force: true })));
}
