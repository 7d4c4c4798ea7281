import { CLOCK_OFFSET_PATTERN, EARLIEST_EPOCH_MS, parseInstant } from "../times";

/**
 * - `offset`: from the start of the recording.
 * - `number`: an offset in seconds or milliseconds; `ms` assumes seconds.
 * - `clock`: h:mm:ss, which is an offset or a time of day.
 * - `time-of-day`: since midnight.
 * - `instant`: since the epoch.
 */
export interface Timestamp {
  kind: "offset" | "number" | "clock" | "time-of-day" | "instant";
  ms: number;
}

const DECIMAL = String.raw`\d{1,19}(?:[.,]\d{1,17})?`;
const UNIT = "(?:milliseconds?|ms|seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h)(?![a-z])";
const DURATION = `(?:PT)?${DECIMAL} ?${UNIT}(?:,? ?${DECIMAL} ?${UNIT}){0,3}`;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
const DATE = String.raw`\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(?:[a-z]{3},? )?(?:${MONTH} {1,2}\d\d?|\d\d? ${MONTH})(?:,? \d{4})?`;
const LONG_CLOCK = String.raw`\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,9})?`;
const MERIDIEM = String.raw`\s?[ap]\.?m\b\.?`;
const ZONE = String.raw`Z\b| ?(?:UTC|GMT|[ECMP][SD]T)\b`;

/** Matches any timestamp spelling. The inline `i` flag spares the patterns around it slow Unicode case folding. */
export const TIMESTAMP_PATTERN = String.raw`(?i:(?:${DATE})(?:T|,? (?:at )?)${LONG_CLOCK}(?:${MERIDIEM})?(?:${ZONE}| ?[+-]\d\d:?\d\d(?![:\d]))?|(?:t ?[=+] ?|[+@~] ?)?(?:${LONG_CLOCK}(?:${MERIDIEM}|s\b)?(?:${ZONE})?|${DURATION}|${DECIMAL}))`;

const PLAIN_NUMBER = /^-?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const WHOLE_DURATION = new RegExp(`^${DURATION}$`, "i");
const DURATION_PART = new RegExp(`(${DECIMAL}) ?(${UNIT})`, "gi");
const TIME_OF_DAY = new RegExp(
  `^(?:(${DATE})(?:T|,? (?:at )?))?(${LONG_CLOCK})(?:(${MERIDIEM})|s)?(${ZONE}| ?[+-]\\d\\d:?\\d\\d)?$`,
  "i",
);
const ISO_DATE = new RegExp(
  String.raw`^\d{4}-\d\d-\d\d[T ]${CLOCK_OFFSET_PATTERN.source}\d{0,3} ?(?:Z|UTC|[+-]\d\d:?\d\d)?$`,
  "i",
);
const MAX_TIMESTAMP_LENGTH = 80;

const parseDecimal = (text: string) => Number(text.replace(",", "."));

/** Returns undefined if `text` is not a timestamp. With `isMilliseconds`, a plain number has that unit. */
export function parseTimestamp(text: string, isMilliseconds = false): Timestamp | undefined {
  if (text.length > MAX_TIMESTAMP_LENGTH) return undefined;
  const value = text
    .trim()
    .replace(/^[[(]|[\])]$/g, "")
    .replace(/^(?:t ?[=+]|[+@~]) ?/i, "");
  // Nobody logs thousandths of a millisecond, so three digits after a separator are a group.
  if (isMilliseconds && /^[1-9]\d{0,2}(?:[,.'’\s]\d{3})+(?<!^\d+\.000)$/.test(value)) {
    return { kind: "offset", ms: Number(value.replace(/\D/g, "")) };
  }
  if (PLAIN_NUMBER.test(value)) {
    const number = parseDecimal(value);
    if (number * 1000 >= EARLIEST_EPOCH_MS) return { kind: "instant", ms: parseInstant(number) };
    return isMilliseconds ? { kind: "offset", ms: number } : { kind: "number", ms: number * 1000 };
  }
  if (WHOLE_DURATION.test(value)) return { kind: "offset", ms: parseDuration(value) };
  if (ISO_DATE.test(value)) return { kind: "instant", ms: parseInstant(value) };
  return parseClock(value);
}

function parseDuration(text: string): number {
  return text.matchAll(DURATION_PART).reduce((sum, [, amount = "", unit = ""]) => {
    const secondsPerUnit = /^h/i.test(unit) ? 3600 : /^m/i.test(unit) ? 60 : 1;
    return sum + parseDecimal(amount) * (/^(?:ms|milli)/i.test(unit) ? 1 : secondsPerUnit * 1000);
  }, 0);
}

/** A date that is not ISO may be ambiguous, and its time of day alone is enough to order one call's turns. */
function parseClock(text: string): Timestamp | undefined {
  const [, date, clock, meridiem, zone] = TIME_OF_DAY.exec(text) ?? [];
  if (!clock) return undefined;
  const parts = clock.split(":").map(parseDecimal);
  const toMs = (values: number[]) => values.reduce((total, part) => total * 60 + part, 0) * 1000;
  if (!date && !meridiem && !zone) return { kind: parts.length === 3 ? "clock" : "offset", ms: toMs(parts) };
  const [hours = 0, minutes = 0, seconds = 0] = parts;
  const hours24 = meridiem ? (hours % 12) + (/p/i.test(meridiem) ? 12 : 0) : hours;
  return { kind: "time-of-day", ms: toMs([hours24, minutes, seconds]) };
}

/** Whether a column or key such as "start_ms" or "offsetMillis" states that unit. */
export function isMillisecondKey(key = ""): boolean {
  return /(?:^|[^a-z])(?:ms|millis|milliseconds)\W?$/i.test(key) || /[a-z](?:Ms|Millis|Milliseconds)$/.test(key);
}
