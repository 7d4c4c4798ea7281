import { createReadStream } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { MAX_RECORDING_BYTES } from "@/lib/eval/audio/types";
import { deleteCalls } from "@/lib/features/calls/delete";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { pairFiles } from "@/lib/importers/pairing/pair-files";
import { readLog } from "@/lib/importers/read-log";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { stageFile } from "@/lib/server/staging";
import { getPackagePath } from "@/lib/shared/paths";
import { ingestCall } from "./ingest";

/** Adds the sample calls, which are then evaluated like any upload. */
export async function addSamples(): Promise<void> {
  const files = (await readdir(getPackagePath("samples"))).map((name) => ({ path: getPackagePath("samples", name) }));
  const samples = [];
  for (const { name, audio, log } of pairFiles(files).calls) {
    if (audio && log) samples.push({ name, path: audio.path, log: readLog(await readFile(log.path), name).log });
  }
  // Newest first, as the list shows them, so that results fill in from the top.
  samples.sort((a, b) => (b.log.t0_utc ?? "").localeCompare(a.log.t0_utc ?? ""));
  for (const { name, path, log } of samples) {
    const audio = await stageFile(createReadStream(path), MAX_RECORDING_BYTES);
    await ingestCall({ name, audio: { audio }, log, origin: "sample", priority: PRIORITY.api });
  }
}

export function removeSamples(actor: string): Promise<number> {
  return deleteCalls(findMatchingCallIds({ origin: ["sample"] }), actor);
}
