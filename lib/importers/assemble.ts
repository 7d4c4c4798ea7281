import { writeFile } from "node:fs/promises";
import type { AudioSource } from "@/lib/eval/audio/types";
import type { CallLog } from "@/lib/eval/call-log";
import { InputError } from "@/lib/shared/errors";
import { ADK_TIMING_CAVEAT, rebuildAdkAudio } from "./adk-audio";
import { shiftEvents } from "./events";
import { getDecodableLocation } from "./headerless-audio";
import { type ImportOptions, isNamedSource } from "./import-options";
import { mergeMappings } from "./mapping";
import { mergeLogs, withCallerFirst } from "./merge-logs";
import { type CallMetadata, parseMetadata } from "./metadata";
import { normalizeLog } from "./normalize-log";
import type { CallFiles } from "./pairing/pair-files";
import { hasLocalId } from "./pairing/summarize-file";
import { decodeLogText, readLog, withFileNameInErrors } from "./read-log";
import { parseReferenceLines } from "./reference";
import { createScratchPath, readSmallFile, type StoredFile } from "./stored-file";
import { toUtc } from "./times";
import type { ImportedLog } from "./types";

export interface AssembledCall {
  name: string;
  /** Null if the call has only a log. */
  audio: AudioSource | null;
  log: CallLog | null;
  /** The display name of the log's format. */
  format?: string;
  /** Why there is nothing to evaluate. */
  skipped?: string;
}

const EMPTY_LOG: CallLog = { tags: {}, events: [] };

/**
 * Builds a call's audio source and log from its files. Rebuilt audio is written to `scratchDirectory`, which is
 * created if needed and which the calling code must remove.
 */
export async function assembleCall(
  files: CallFiles<StoredFile>,
  scratchDirectory: string,
  options: ImportOptions = {},
): Promise<AssembledCall> {
  const mapping = mergeMappings(options.defaults?.mapping, options.mapping);
  const imported = files.log && readLog(await readSmallFile(files.log), files.log.path, mapping);
  const metadata = files.metadata && (await readMetadata(files.metadata));
  const { audio, log } = files.chunks
    ? await assembleAdkSession(files.chunks, imported, { id: files.name, scratch: scratchDirectory })
    : await assembleRecording(files, imported, scratchDirectory);
  const merged = files.reference ? mergeLogs(log ?? EMPTY_LOG, await readReference(files.reference)) : log;

  // Metadata is more precise than a plain transcript's header, and less authoritative than a platform's log.
  const isPlain = imported !== undefined && !files.chunks && hasLocalId(imported);
  const ownId = isPlain ? undefined : merged?.call_id;
  const localId = ownId ? undefined : (metadata?.callId ?? merged?.call_id);
  const defaultOrigin = merged?.speech_only ? options.defaults?.agentTextOrigin : undefined;
  const header = {
    // Without a named source, an id such as "01" only names the call, and the audio's hash identifies it.
    call_id: ownId ?? (isNamedSource(options.source) ? localId : undefined),
    t0_utc: isPlain ? (metadata?.startedAt ?? merged?.t0_utc) : (merged?.t0_utc ?? metadata?.startedAt),
    language: options.language ?? merged?.language ?? metadata?.language ?? options.defaults?.language,
    agent_text_origin: merged ? (options.agentTextOrigin ?? merged.agent_text_origin ?? defaultOrigin) : undefined,
  };
  return {
    name: localId ?? files.name,
    audio,
    log: merged || Object.values(header).some(Boolean) ? normalizeLog({ ...EMPTY_LOG, ...merged, ...header }) : null,
    format: imported?.format,
    skipped: audio ? undefined : imported?.skipped,
  };
}

async function readMetadata(file: StoredFile): Promise<CallMetadata> {
  const bytes = await readSmallFile(file);
  return withFileNameInErrors(file.path, () => {
    const metadata = parseMetadata(decodeLogText(bytes));
    if (!metadata) throw new InputError("Expected a JSON object with a field such as call_id or started_at.");
    return metadata;
  });
}

async function assembleRecording(
  files: CallFiles<StoredFile>,
  imported: ImportedLog | undefined,
  scratchDirectory: string,
) {
  const log = imported?.log ?? null;
  if (files.callerAudio && files.agentAudio) {
    const audio = {
      callerPath: await getDecodableLocation(files.callerAudio, scratchDirectory),
      agentPath: await getDecodableLocation(files.agentAudio, scratchDirectory),
    };
    return { audio, log: log && withCallerFirst(log) };
  }
  const recordingFile = files.audio ?? files.callerAudio ?? files.agentAudio;
  if (recordingFile) return { audio: { path: await getDecodableLocation(recordingFile, scratchDirectory) }, log };
  if (!imported?.audio) return { audio: null, log };
  const path = await createScratchPath(scratchDirectory);
  await writeFile(path, imported.audio);
  return { audio: { path }, log: normalizeLog({ ...imported.log, timing_caveat: imported.audioCaveat }) };
}

async function assembleAdkSession(
  chunks: StoredFile[],
  imported: ImportedLog | undefined,
  { id, scratch: scratchDirectory }: { id: string; scratch: string },
) {
  const { log = EMPTY_LOG, interruptions_ms: interruptionOffsets } = imported ?? {};
  // Session events share the chunks' wall clock. Any other log counts from the start of the audio.
  const logStart = interruptionOffsets && log.t0_utc ? Date.parse(log.t0_utc) : undefined;
  const interruptions = logStart === undefined ? [] : (interruptionOffsets ?? []).map((ms) => logStart + ms);
  const { audio, start } = await rebuildAdkAudio(chunks, interruptions, scratchDirectory);
  const events = shiftEvents(log.events, start - (logStart ?? start));
  const rebuilt = { source: "adk", t0_utc: toUtc(start), caller_channel: 0, timing_caveat: ADK_TIMING_CAVEAT };
  return { audio, log: normalizeLog({ call_id: id, ...log, ...rebuilt, events }) };
}

async function readReference(file: StoredFile): Promise<CallLog> {
  const bytes = await readSmallFile(file);
  return withFileNameInErrors(file.path, () => {
    const lines = parseReferenceLines(decodeLogText(bytes)).map((line) => ({ ...line, src: "reference" as const }));
    return normalizeLog({ tags: {}, events: lines });
  });
}
