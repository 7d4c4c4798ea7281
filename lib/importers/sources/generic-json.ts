import { InputError } from "@/lib/shared/errors";
import { formatCount } from "@/lib/shared/format";
import { isRecord } from "../fields";
import { parseEmbeddedJson } from "../json";
import { checkCount } from "../limits";
import type { TranscriptFormat } from "../transcript/build-log";
import { isProse, isRoleLabel, type TurnRecord } from "../transcript/record-fields";
import { readRecords } from "../transcript/records";
import { findKeysByName, normalizeKey } from "../transcript/turn-keys";
import type { HeaderField, RawTranscript } from "../transcript/types";
import type { TranscriptMapping } from "../types";
import { labeledTextFormat } from "./labeled-text";

interface Candidate {
  transcript: RawTranscript;
  /** Keys from the root, with "[]" for any index. */
  path: string[];
  /** The objects that contain it, innermost first. */
  ancestors: Record<string, unknown>[];
}

const TRANSCRIPT_KEY = /transcript|turns|utterances|segments|conversation|dialog/i;
/** These hold example dialogs, quotations and configuration, never the call itself. */
const IGNORED_KEY =
  /^(?:assistant(?:overrides)?|model|squad|config|settings|tools|scenario|script|summary|analysis|evaluation|bugs|issues|findings|errors|notes)$|prompt|instruction|example|expected/;
const METADATA_KEY = /^(?:meta|metadata|call|callinfo|info|session|header)$/;
const MAX_DEPTH = 12;

export const genericJsonFormat: TranscriptFormat<unknown> = {
  format: "JSON transcript",

  parse(content, mapping) {
    const candidates = [...findCandidates(content, { path: [], ancestors: [] }, mapping)];
    const [best] = candidates
      .map((candidate) => ({ ...candidate, rank: rankCandidate(candidate) }))
      .sort((a, b) => compareRanks(b.rank, a.rank));
    if (!best) return null;
    const name = best.path.join(".");
    const callCount = candidates.filter(({ path }) => path.join(".") === name).length;
    if (callCount > 1)
      throw new InputError(`The file is a list of ${formatCount(callCount)} calls. Save each in a file of its own.`);

    const { transcript } = best;
    const length = getTextLength(transcript);
    const alternative = candidates.find(
      (other) => hasSpeakers(other.transcript) && getTextLength(other.transcript) > 1.5 * length,
    );
    const caveats = alternative
      ? [`The turns were read from "${name}". "${alternative.path.join(".")}" holds more text, and was left out.`]
      : [];
    return {
      ...transcript,
      header: [...best.ancestors.flatMap(readScalarFields), ...transcript.header],
      caveats: [...(transcript.caveats ?? []), ...caveats],
    };
  },
};

function* findCandidates(
  value: unknown,
  position: Omit<Candidate, "transcript">,
  mapping: TranscriptMapping,
): Generator<Candidate> {
  const { path, ancestors } = position;
  if (path.length > MAX_DEPTH) return;
  const transcript = readValue(value, path, mapping);
  if (transcript) yield { ...position, transcript, ancestors: isRecord(value) ? [value, ...ancestors] : ancestors };
  if (transcript && hasSpeakers(transcript)) return;
  if (Array.isArray(value)) {
    for (const item of value)
      if (typeof item === "object") yield* findCandidates(item, { path: [...path, "[]"], ancestors }, mapping);
  } else if (isRecord(value)) {
    for (const [key, child] of Object.entries(value)) {
      if (IGNORED_KEY.test(normalizeKey(key))) continue;
      yield* findCandidates(
        TRANSCRIPT_KEY.test(key) ? parseEmbeddedJson(child) : child,
        { path: [...path, key], ancestors: [value, ...ancestors] },
        mapping,
      );
    }
  }
}

/** Returns the transcript that `value` itself is, if any. */
function readValue(value: unknown, path: string[], mapping: TranscriptMapping): RawTranscript | null {
  const isNamed = path.length === 0 || TRANSCRIPT_KEY.test(path.at(-1) ?? "");
  if (isRecord(value)) return readSpeakerLists(value, mapping);
  const items = [value].flat().filter((item) => item !== null);
  checkCount(items.length, "entries in one list");
  if (items.every((item) => typeof item === "string")) {
    const text = items.join("\n");
    if (!isNamed && !(text.includes("\n") && /[:\]]/.test(text))) return null;
    const transcript = labeledTextFormat.parse(text, mapping);
    return transcript && (isNamed || transcript.turns.length > 1) ? transcript : null;
  }
  if (!Array.isArray(value) || (!isNamed && value.length < 2)) return null;
  const transcript = readRecords(createRecords(value, path.at(-1) ?? ""), mapping);
  if (hasSpeakers(transcript))
    return isNamed || !transcript.fields?.isInferred || transcript.turns.length > 3 ? transcript : null;
  // With a field missing, only a list that is evidently a transcript is worth asking about.
  const { selected = {}, available = [] } = transcript.fields ?? {};
  const hasProse = available.some(({ sample }) => isProse(sample));
  const isEvident = selected.speaker !== undefined || (selected.text !== undefined && selected.start !== undefined);
  return (hasProse || transcript.turns.length > 0) &&
    (isEvident || (isNamed && (path.length > 0 || transcript.turns.length > 0)))
    ? transcript
    : null;
}

/** Reads `{ agent: [{ start, text }], caller: [{ start, text }] }`, whose turns are ordered by their times. */
function readSpeakerLists(value: Record<string, unknown>, mapping: TranscriptMapping): RawTranscript | null {
  const lists = Object.entries(value).flatMap(([key, list]) =>
    Array.isArray(list) && isRoleLabel(key) ? [{ key, list }] : [],
  );
  if (lists.length < 2) return null;
  const records = lists.flatMap(({ key, list }) =>
    createRecords(list, key).map(({ values, location }) => ({ values: values.set("speaker", key), location })),
  );
  const transcript = readRecords(records, mapping);
  return hasSpeakers(transcript) && transcript.fields?.selected.start ? transcript : null;
}

function createRecords(items: unknown[], listName: string): TurnRecord[] {
  return items.flatMap((item, index) => {
    if (typeof item !== "object" || item === null) return [];
    const values = new Map<string, string>();
    for (const [key, value] of Object.entries(item)) {
      if (!isRecord(value)) {
        // A list of tool calls has no text, but shows why its record has none either.
        const text = /tool|function/i.test(key) ? "" : toText(value);
        if (text !== undefined) values.set(Array.isArray(item) ? String(Number(key) + 1) : key, text);
        continue;
      }
      for (const [childKey, child] of Object.entries(value)) {
        const text = toText(child);
        // In `{ speaker: { name: "Ava" } }`, the outer key says what the value is.
        const isSpeakerName = childKey === "name" && findKeysByName([key], "speaker").length > 0;
        if (text !== undefined) values.set(isSpeakerName ? key : `${key}.${childKey}`, text);
      }
    }
    return [{ values, location: `${listName || "Record "}[${index}]` }];
  });
}

/** Converts a scalar or a list of content parts to text. */
function toText(value: unknown): string | undefined {
  if (value === null) return "";
  if (!Array.isArray(value)) return typeof value === "object" ? undefined : String(value);
  // A list of turns or of timed words is not one record's text, unless nothing else is.
  if (value.some((part) => isRecord(part) && "role" in part)) return undefined;
  const parts = value.map((part) =>
    isRecord(part) && !part.thought ? (part.text ?? part.transcript ?? part.word) : part,
  );
  return parts.filter((part) => typeof part === "string").join(" ");
}

function readScalarFields(record: Record<string, unknown>): HeaderField[] {
  const nested = Object.entries(record).flatMap(([key, value]) =>
    isRecord(value) && METADATA_KEY.test(normalizeKey(key)) ? Object.entries(value) : [],
  );
  return [...Object.entries(record), ...nested].flatMap(([key, value]): HeaderField[] =>
    typeof value === "string" || typeof value === "number" ? [[key, String(value)]] : [],
  );
}

function hasSpeakers({ turns }: RawTranscript): boolean {
  return turns.some(({ label }) => label !== undefined);
}

function getTextLength({ turns }: RawTranscript): number {
  return turns.reduce((sum, { label = "", text }) => sum + (/^system$/i.test(label) ? 0 : text.length), 0);
}

/** Criteria in order of importance. A file may hold the same call as turns, as words and as a model's context. */
function rankCandidate({ transcript, path }: Candidate): number[] {
  return [
    hasSpeakers(transcript),
    transcript.fields?.isInferred !== true,
    new Set(transcript.turns.map(({ label }) => label)).size > 1,
    TRANSCRIPT_KEY.test(path.at(-1) ?? ""),
    transcript.turns.some(({ start }) => start),
    transcript.fields !== undefined,
    getTextLength(transcript),
  ].map(Number);
}

function compareRanks(a: number[], b: number[]): number {
  return a.map((value, index) => value - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}
