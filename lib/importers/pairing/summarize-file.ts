import { isInputError } from "@/lib/shared/errors";
import { splitPath } from "../file-kinds";
import { isMappingRequiredError } from "../mapping";
import { type CallMetadata, parseMetadata } from "../metadata";
import { decodeLogText, readLog } from "../read-log";
import { readSmallFile, type StoredFile } from "../stored-file";
import type { FileSummary, ImportedLog, TranscriptMapping } from "../types";
import { parseName } from "./file-names";

/** Whether the log is a plain transcript, whose id can be a counter such as `01`. */
export function hasLocalId({ preview, log }: ImportedLog): boolean {
  return preview !== undefined && log.source === undefined;
}

/** Reads a text file to classify it. A file that cannot be used has its cause in `problem`. */
export async function summarizeTextFile(file: StoredFile, mapping?: TranscriptMapping): Promise<FileSummary> {
  let bytes: Uint8Array | undefined;
  try {
    bytes = await readSmallFile(file);
    const imported = readLog(bytes, file.path, mapping);
    const { format, log, audio, skipped, preview, durationMs, pairingKeys = [] } = imported;
    return {
      content: "log",
      format,
      callId: log.call_id,
      hasLocalId: hasLocalId(imported),
      holdsAudio: audio !== undefined,
      skipped,
      preview,
      durationMs,
      isDurationImplied: log.events.some(({ t_ms, end_ms = t_ms }) => end_ms === durationMs),
      pairingKeys: log.call_id ? [log.call_id, ...pairingKeys] : pairingKeys,
    };
  } catch (error) {
    if (!isInputError(error)) throw error;
    const metadata = bytes && tryParseMetadata(bytes);
    const isNamedMetadata = parseName(splitPath(file.path).stem).allWords.some((word) =>
      /^(meta(data)?|info)$/.test(word),
    );
    if (metadata && (isNamedMetadata || !metadata.mayHoldTurns)) {
      return { content: "metadata", pairingKeys: metadata.pairingKeys };
    }
    const failure = { problem: error.message, hasMetadata: metadata !== undefined };
    if (isMappingRequiredError(error))
      return { content: "unmapped", isDurationImplied: true, ...failure, ...error.details };
    return { content: "unreadable", ...failure };
  }
}

function tryParseMetadata(bytes: Uint8Array): CallMetadata | undefined {
  try {
    return parseMetadata(decodeLogText(bytes));
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
