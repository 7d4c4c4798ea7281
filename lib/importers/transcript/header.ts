import { AGENT_TEXT_ORIGINS, type AgentTextOrigin } from "@/lib/eval/call-log";
import { isInputError } from "@/lib/shared/errors";
import { parseInstant } from "../times";
import { splitWords } from "./labels";
import { isMillisecondKey, parseTimestamp } from "./timestamps";
import type { HeaderField } from "./types";

/** The only facts that are taken from a header, which may also hold phone numbers and prompts. */
export interface CallHeader {
  callId?: string;
  /** In epoch milliseconds. */
  startedAt?: number;
  /** False when `startedAt` is from a date alone. */
  hasTimeOfDay: boolean;
  language?: string;
  agentTextOrigin?: AgentTextOrigin;
  durationMs?: number;
  pairingKeys: string[];
  caveats: string[];
}

// Matched against a key's lower-case words. Each list is in order of preference.
export const CALL_ID_KEYS = [/^(?:\w+ )?call (?:id|sid|uuid)$|^callsid$/, /^(?:conversation|session) (?:id|uuid)$/];
/** These also hold counters and scenario names, which would merge different calls if they were taken as ids. */
const WEAK_ID_KEY = /^(?:call|id|sid|uuid)$/;
const RECORDING_KEY = /^(?:call )?(?:recording|audio)(?: (?:file|filename|file name|path|url|id|sid|uuid))?$/;
const START_KEYS = [
  /^(?:t 0 utc|recording start(?:ed)?(?: at| time)?)$/,
  /^(?:call )?start(?:ed)?(?: (?:at|time|timestamp|date))?(?: (?:utc|iso|ms|unix))?$/,
  /^(?:call )?(?:date|date ?time|date and time|timestamp)(?: utc)?$/,
  /^(?:created|recorded)(?: at| on)?$|^(?:call )?time$/,
];
const DURATION_KEY = /^(?:call |total )?(?:duration|length)(?: (?:s|secs?|seconds|ms))?$/;
const PLACEHOLDER = /^(?:|-+|n\/?a|none|null|unknown|undefined|auto|multi)$/i;
const MAX_VALUE_LENGTH = 300;

export function readHeader(fields: HeaderField[]): CallHeader {
  const entries = fields
    .map(([key, value]) => ({ key, words: splitWords(key).join(" "), value: value.trim() }))
    .filter(({ value }) => value.length <= MAX_VALUE_LENGTH && !PLACEHOLDER.test(value));
  const findAll = (...patterns: RegExp[]) =>
    patterns.flatMap((pattern) => entries.filter(({ words }) => pattern.test(words)));
  const findValues = (...patterns: RegExp[]) => findAll(...patterns).map(({ value }) => value);
  const caveats: string[] = [];

  const ids = findValues(...CALL_ID_KEYS).filter((value) => /^\S+$/.test(value));
  const weakIds = findValues(WEAK_ID_KEY).filter((value) => /^[\w.-]+$/.test(value));
  // A signed URL has a credential in its query.
  const recordings = findValues(RECORDING_KEY).flatMap(
    (value) =>
      value
        .replace(/[?#].*/, "")
        .split(/[/\\]/)
        .at(-1) || [],
  );
  const [duration] = findAll(DURATION_KEY);
  const [origin] = findValues(/^agent text(?: origin)?$/);
  const agentTextOrigin = AGENT_TEXT_ORIGINS.find((name) => name === origin?.toLowerCase());
  if (origin && !agentTextOrigin)
    caveats.push(`The header's "Agent text" is neither generated nor transcribed, and was ignored.`);

  return {
    callId: ids[0] ?? weakIds.find((value) => /[\da-f]{8}/i.test(value) && /[a-z]/i.test(value)),
    ...readStart(findValues(...START_KEYS), caveats),
    language: parseLanguage(findValues(/^(?:language|lang|locale)(?: code)?$/)[0], caveats),
    agentTextOrigin,
    durationMs: duration && parseDurationField(duration.key, duration.value),
    pairingKeys: [...new Set([...ids, ...weakIds, ...recordings])],
    caveats,
  };
}

/** Returns `key: value` pairs from header lines, in plain text, Markdown or a two-column table. */
export function parseHeaderLines(lines: string[]): HeaderField[] {
  return lines.flatMap((line) => {
    const text = line
      .slice(0, MAX_VALUE_LENGTH)
      .replace(/[*`"]/g, "")
      .replace(/^\|([^|:]+):?\s*\|/, "$1:");
    return text.split(/[|·]/).flatMap((part): HeaderField[] => {
      const [, key, value] = /^\P{L}*(\p{L}[^:=,;\t]{0,40})[:=,;\t](.*)/u.exec(part) ?? [];
      return key && value ? [[key, value.replace(/^[\s,;]+|[\s,;=]+$/g, "")]] : [];
    });
  });
}

/** An unreadable date is a caveat, because the transcript is usable without it. */
export function parseCallDate(text: string, caveats: string[]): number | undefined {
  try {
    return parseInstant(text);
  } catch (error) {
    if (!isInputError(error)) throw error;
    caveats.push(`The call's date was not read: ${error.message}`);
    return undefined;
  }
}

function readStart(values: string[], caveats: string[]): Pick<CallHeader, "startedAt" | "hasTimeOfDay"> {
  const isClock = (value: string) => /^\d\d?:\d\d/.test(value);
  // A small number is an offset, such as the "start" of a segment.
  const date = values.find((value) => !isClock(value) && !/^\d{1,7}(?:\.\d+)?$/.test(value));
  if (date === undefined) return { hasTimeOfDay: false };
  const hasTime = (value: string) => /\d:\d\d|\d{9}|\d[T_ -]\d\d-?\d\d-?\d\dZ?$/.test(value);
  const text = hasTime(date) ? date : `${date} ${values.find(isClock) ?? ""}`.trim();
  return { startedAt: parseCallDate(text, caveats), hasTimeOfDay: hasTime(text) };
}

function parseDurationField(key: string, value: string): number | undefined {
  if (/\d{9}|\d-\d/.test(value.replace(/\.\d+/, ""))) return undefined;
  return parseTimestamp(value.replace(/ ?\(.*/, ""), isMillisecondKey(key))?.ms || undefined;
}

/** Accepts a BCP 47 tag, or a language's name in English. */
function parseLanguage(value: string | undefined, caveats: string[]): string | undefined {
  if (value === undefined) return undefined;
  if (/^[a-z]{2,3}(?:[-_][a-z\d]{2,4}){0,2}$/i.test(value))
    return value.replaceAll("_", "-").replace(/^\w+/, (code) => code.toLowerCase());
  const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const code = letters
    .flatMap((first) => letters.map((second) => first + second))
    .find((candidate) => names.of(candidate)?.toLowerCase() === splitWords(value)[0]);
  if (!code) caveats.push(`The language "${value.slice(0, 40)}" is unknown, and was ignored. Write a code such as es.`);
  return code && Intl.getCanonicalLocales(code)[0];
}
