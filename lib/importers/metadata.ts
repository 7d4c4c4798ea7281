import { isInputError } from "@/lib/shared/errors";
import { isRecord, toSnakeCase } from "./fields";
import { getFileKind } from "./file-kinds";
import { isLikelyJson, parseJson } from "./json";
import { parseInstant, toUtc } from "./times";

/** What is read from a JSON file that describes a call. Only `callId`, `startedAt` and `language` are stored. */
export interface CallMetadata {
  callId?: string;
  startedAt?: string;
  language?: string;
  /** Its ids and the file names that it refers to. */
  pairingKeys: string[];
  /** Whether it holds a list of records or a transcript, and so may be a log that cannot be read. */
  mayHoldTurns: boolean;
}

// Each list is in order of preference.
const ID_KEYS = ["call_id", "call_sid", "call_uuid", "conversation_id", "session_id", "interaction_id"];
const OTHER_ID_KEYS = ["id", "sid", "uuid", "recording_id", "recording_sid", "recording_uuid", "transcript_id"];
const START_KEYS = `recording_started_at recording_start_time t0_utc started_at start_time start_timestamp start_date
  call_started_at call_start_time call_start started start recorded_at call_date`.split(/\s+/);
const OTHER_TIME_KEYS = ["created_at", "date_created", "timestamp", "datetime", "date"];
const LANGUAGE_KEYS = ["language", "language_code", "lang", "locale"];
/** Objects whose fields describe the call itself, unlike those under `agent` or `scenario`. */
const WRAPPER_KEYS = ["call", "metadata", "meta", "session", "data", "recording", "files", "artifacts"];

const EARLIEST_START_MS = Date.UTC(2000, 0);
const MAX_KEY_LENGTH = 200;

/** Returns undefined unless `text` is a JSON object that states a call's id, start time or recording. */
export function parseMetadata(text: string): CallMetadata | undefined {
  const content = isLikelyJson(text) ? parseJson(text) : undefined;
  if (!isRecord(content)) return undefined;
  const wrapped = Object.entries(content).flatMap(([key, value]) =>
    WRAPPER_KEYS.includes(toSnakeCase(key)) && isRecord(value) ? [value] : [],
  );
  const entries = [content, ...wrapped]
    .flatMap((record) => Object.entries(record))
    .flatMap(([key, value]) =>
      typeof value === "string" || typeof value === "number"
        ? [{ key: toSnakeCase(key), value: String(value).trim() }]
        : [],
    )
    .filter(({ value }) => value !== "" && value.length <= MAX_KEY_LENGTH);
  const getValues = (keys: string[]) =>
    keys.flatMap((key) => entries.filter((entry) => entry.key === key).map(({ value }) => value));
  const getTime = (keys: string[]) => getValues(keys).map(parseStartTime).find(Boolean);

  const fileNames = entries.map(({ value }) => value.replace(/\?.*/, "")).filter((value) => getFileKind(value));
  const namesRecording = fileNames.some((name) => getFileKind(name) === "audio");
  // A scenario or a configuration has an `id` and a `created_at` too.
  if (getValues(ID_KEYS).length === 0 && !getTime(START_KEYS) && !namesRecording && !getTime(["timestamp", "date"]))
    return undefined;
  return {
    callId: getValues([...ID_KEYS, "id", "sid"])[0],
    startedAt: getTime([...START_KEYS, ...OTHER_TIME_KEYS]),
    language: getValues(LANGUAGE_KEYS)
      .find((value) => /^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i.test(value))
      ?.replaceAll("_", "-"),
    pairingKeys: [...getValues([...ID_KEYS, ...OTHER_ID_KEYS]), ...fileNames],
    mayHoldTurns: hasPossibleTurns(content),
  };
}

/** Skips a value that is no date, such as an offset in seconds. */
function parseStartTime(value: string): string | undefined {
  try {
    const epochMs = parseInstant(value);
    return epochMs >= EARLIEST_START_MS ? toUtc(epochMs) : undefined;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

function hasPossibleTurns(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isRecord);
  if (!isRecord(value)) return typeof value === "string" && /\n[^\n:]{1,30}: /.test(value);
  return Object.values(value).some(hasPossibleTurns);
}
