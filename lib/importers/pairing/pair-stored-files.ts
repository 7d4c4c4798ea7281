import { getErrorMessage } from "@/lib/shared/errors";
import { getFileKind } from "../file-kinds";
import type { StoredFile } from "../stored-file";
import type { FileSummary, TranscriptMapping } from "../types";
import { type Pairing, pairFiles } from "./pair-files";
import { summarizeTextFile } from "./summarize-file";

interface StoredPairingOptions<T> {
  mapping?: TranscriptMapping;
  /** Text files to pair by name alone, without reading them. */
  unreadFiles?: Set<T>;
  /** Called only for recordings that names and ids leave without a log. */
  getDurationMs?: (file: T) => Promise<number | undefined>;
}

/** Pairs files on disk by their names and their content. */
export async function pairStoredFiles<T extends StoredFile>(
  files: T[],
  { mapping, unreadFiles, getDurationMs }: StoredPairingOptions<T> = {},
): Promise<Pairing<T>> {
  const summaries = new Map<T, FileSummary>();
  for (const file of files.filter((file) => getFileKind(file.path) === "log" && !unreadFiles?.has(file))) {
    // A file system error concerns one file, and is reported if a call needs that file.
    const summary = await summarizeTextFile(file, mapping).catch(
      (error: unknown): FileSummary => ({ content: "unreadable", problem: getErrorMessage(error) }),
    );
    summaries.set(file, summary);
  }
  const pairing = pairFiles(files, (file) => summaries.get(file));
  if (!getDurationMs || pairing.candidates.size === 0) return pairing;
  for (const { audio, callerAudio, log } of pairing.calls) {
    const recording = audio ?? callerAudio;
    if (recording && !log) summaries.set(recording, { durationMs: await getDurationMs(recording) });
  }
  return pairFiles(files, (file) => summaries.get(file));
}
