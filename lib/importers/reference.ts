import type { LogEvent } from "@/lib/eval/call-log";
import { getEventText, type SpokenTurn } from "./events";
import { isRecord } from "./fields";
import { isLikelyJson, parseJson } from "./json";
import { normalizeEvents } from "./normalize-log";
import { isPlatformLog, parseTranscript, readJsonLog } from "./read-log";
import { splitLines } from "./sources/labeled-text";
import { extractSpeech } from "./speech-text";
import { findText } from "./text-field";
import { buildTranscriptLog, selectSpeechTurns } from "./transcript/build-log";
import { classifyLabel } from "./transcript/labels";
import { parseLine } from "./transcript/line-syntax";
import { getMappedRole } from "./transcript/roles";
import type { RawTranscript } from "./transcript/types";
import type { TranscriptMapping } from "./types";

/** `ch` is undefined where the file does not say who spoke. */
export type SpeechLine = Omit<SpokenTurn, "ch"> & Partial<Pick<SpokenTurn, "ch">>;

interface SpeechLineOptions {
  mapping?: TranscriptMapping;
  /** For a call log with both: read its `reference` events, not its live ones. */
  prefersReference?: boolean;
  /** Set when every speaker is read, so that labels with no known role need no mapping. */
  ignoresRoles?: boolean;
}

/** The lines of a person's transcript. With no speaker labels, each line is something that the caller said. */
export function parseReferenceLines(text: string): SpokenTurn[] {
  return readSpeechLines(text, { prefersReference: true })
    .filter((line) => line.text !== "")
    .map((line) => ({ ...line, ch: line.ch ?? "caller" }));
}

/** Reads any log or transcript, with or without speakers. Plain text gives one entry per line, blank or not. */
export function readSpeechLines(
  text: string,
  { mapping = {}, prefersReference = false, ignoresRoles = false }: SpeechLineOptions,
): SpeechLine[] {
  const content = isLikelyJson(text) ? parseJson(text) : text;
  const transcript =
    typeof content !== "string" && isPlatformLog(content) ? undefined : parseTranscript(content, mapping)?.transcript;
  if (transcript) return readTranscriptLines(transcript, mapping, ignoresRoles);
  if (typeof content === "string") return readPlainLines(content);

  const texts = isPlatformLog(content) ? [] : [isRecord(content) ? findText(content) : content].flat();
  if (texts.length > 0 && texts.every((value) => typeof value === "string")) return readPlainLines(texts.join("\n"));

  const { events } = readJsonLog(content, mapping).log;
  const preferred = events.filter(({ src }) => src !== "tool" && (src === "reference") === prefersReference);
  return toSpeechLines(preferred.length > 0 ? preferred : events);
}

function readTranscriptLines(
  transcript: RawTranscript,
  mapping: TranscriptMapping,
  ignoresRoles: boolean,
): SpeechLine[] {
  const turns = selectSpeechTurns(transcript.turns, mapping);
  const labels = [...new Set(turns.map(({ label = "" }) => label))];
  const hasRoles = labels.some((label) => getMappedRole(label, mapping) || classifyLabel(label).kind === "role");
  if (turns.length > 0 && !hasRoles && (labels.length === 1 || ignoresRoles)) {
    return turns.map(({ text }) => ({ text: extractSpeech(text) }));
  }
  return toSpeechLines(normalizeEvents(buildTranscriptLog(transcript, mapping).log.events));
}

function readPlainLines(text: string): SpeechLine[] {
  return splitLines(text).map((line, index) => {
    // The heading of a table with one column.
    if (index === 0 && /^"?(?:text|transcript|utterance)"?$/i.test(line.trim())) return { text: "" };
    const [timestamp = ""] = /^\s*\[\s*\d[^[\]]{0,80}\]/.exec(line) ?? [];
    return { text: extractSpeech(parseLine(timestamp).start ? line.slice(timestamp.length) : line) };
  });
}

function toSpeechLines(events: LogEvent[]): SpeechLine[] {
  return events.flatMap((event) => {
    if (event.src === "tool") return [];
    const text = (event.src === "agent_text" ? event.played : undefined) ?? getEventText(event);
    return [{ ch: event.ch, text, t_ms: event.t_ms, end_ms: event.end_ms }];
  });
}
