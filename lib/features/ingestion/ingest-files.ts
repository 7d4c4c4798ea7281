import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { assembleCall } from "@/lib/importers/assemble";
import type { ImportOptions } from "@/lib/importers/import-options";
import type { CallFiles } from "@/lib/importers/pairing/pair-files";
import type { StoredFile } from "@/lib/importers/stored-file";
import { finalizeStagedFile, getStagingPath, type StagedFile } from "@/lib/server/staging";
import type { IncomingCall } from "./incoming-call";
import { type IngestResult, ingestCall } from "./ingest";

export type IngestDetails = Omit<IncomingCall, "name" | "audio" | "log" | "origin"> &
  ImportOptions & {
    /** `source` names a batch, so a platform's log keeps its own and its call is not stored twice. */
    isBatchSource?: boolean;
  };

export type IngestOutcome = IngestResult | { skipped: string };

/** Assembles and stores the call in `files`. A file that is in `hashedFiles` is not read again to compute its hash. */
export async function ingestFiles(
  files: CallFiles<StoredFile>,
  details: IngestDetails,
  hashedFiles: StagedFile[] = [],
): Promise<IngestOutcome> {
  const scratchDirectory = getStagingPath(randomUUID());
  const getStagedFile = async (path: string) =>
    hashedFiles.find((file) => file.path === path) ?? finalizeStagedFile(path);
  try {
    const { name, audio: source, log, skipped } = await assembleCall(files, scratchDirectory, details);
    if (skipped) return { skipped };
    const audio = !source
      ? undefined
      : "path" in source
        ? { audio: await getStagedFile(source.path) }
        : { caller: await getStagedFile(source.callerPath), agent: await getStagedFile(source.agentPath) };
    return await ingestCall({
      ...details,
      source: (details.isBatchSource && log?.source) || details.source,
      name,
      audio,
      log,
      origin: "real",
    });
  } finally {
    await rm(scratchDirectory, { recursive: true, force: true });
  }
}
