import { InputError, isInputError } from "@/lib/shared/errors";
import { estimateSpeechDurationMs } from "../events";
import { DAY_MS } from "../times";
import { type CallHeader, parseCallDate } from "./header";
import { isMillisecondKey, parseTimestamp, type Timestamp } from "./timestamps";
import type { RawTranscript, RawTurn } from "./types";

/** A first turn that is later than this after the stated start is on another clock. */
const MAX_FIRST_TURN_DELAY_MS = 15 * 60_000;
/** Timestamps that are truncated to seconds can precede a more precise start. */
const START_TOLERANCE_MS = 2000;
/** Turns that are minutes apart on average are really milliseconds apart. */
const MAX_MEAN_TURN_INTERVAL_MS = 200_000;
/** Timestamps that span less than this fraction of the speech's duration are not when it was spoken. */
const MIN_SPAN_FRACTION = 0.1;
const MIN_SPEECH_FOR_SPAN_CHECK_MS = 20_000;

export interface TurnTimes {
  /** One per turn, in milliseconds from the start of the recording. */
  spans: { t_ms?: number; end_ms?: number }[];
  /** The call's start, in epoch milliseconds. */
  startedAt?: number;
  caveats: string[];
}

/** Converts the timestamps of a transcript to offsets. Their unit and origin are decided once for the whole file. */
export function resolveTurnTimes({ turns, fields, hasOffsets }: RawTranscript, header: CallHeader): TurnTimes {
  const starts = turns.map((turn) => readTimestamp(turn, turn.start, fields?.selected.start));
  const ends = turns.map((turn) => readTimestamp(turn, turn.end, fields?.selected.end));
  const timestamps = starts.flatMap((start, index) => [start, ends[index]]).filter((value) => value !== undefined);
  const [first] = timestamps;
  const caveats: string[] = [];
  let { startedAt } = header;
  if (!first) return { spans: turns.map(() => ({})), startedAt, caveats };

  const statesSeconds = /(?:[^a-z]s|secs?|seconds)\W?$/i.test(fields?.selected.start ?? "");
  if (!statesSeconds && convertMillisecondValues(timestamps, turns.length)) {
    caveats.push(
      "The times were too large for seconds, and were read as milliseconds. Name the column or key start_ms to say so.",
    );
  }

  let origin = 0;
  const isTimeOfDay = !hasOffsets && isWallClock(first, header);
  if (isTimeOfDay) unwrapTimesOfDay(timestamps);
  if (isTimeOfDay || first.kind === "instant") {
    const earliest = timestamps.reduce((minimum, { ms }) => Math.min(minimum, ms), Infinity);
    const delayMs = getDelayAfterStart(earliest, header);
    origin = earliest - (delayMs ?? 0);
    if (delayMs === undefined) {
      caveats.push("The log does not say when the recording began, so its times count from its first event.");
      if (first.kind === "instant") startedAt = earliest;
      else if (header.startedAt !== undefined && !header.hasTimeOfDay)
        startedAt = header.startedAt - (header.startedAt % DAY_MS) + earliest;
      else startedAt ??= readTurnDate(turns, caveats);
    }
  }

  const toOffset = (timestamp?: Timestamp) => timestamp && timestamp.ms - origin;
  if (!hasOffsets && isTooCompressed(turns, timestamps)) {
    return {
      spans: turns.map(() => ({})),
      startedAt,
      caveats: ["The timestamps are too close together to be when each turn was spoken, and were ignored."],
    };
  }
  return {
    spans: starts.map((start, index) => ({ t_ms: toOffset(start), end_ms: toOffset(ends[index]) })),
    startedAt,
    caveats,
  };
}

function readTimestamp({ location }: RawTurn, text: string | undefined, key?: string): Timestamp | undefined {
  if (!text?.trim()) return undefined;
  try {
    const timestamp = parseTimestamp(text, isMillisecondKey(key));
    if (timestamp) return timestamp;
    throw new InputError(`"${text.slice(0, 40)}" is not a time. Write seconds like 62.5, or 1:02.5.`);
  } catch (error) {
    throw isInputError(error) ? new InputError(`${location}: ${error.message}`) : error;
  }
}

/** Divides unitless numbers by 1,000 if they can only be milliseconds, and returns whether it did. */
function convertMillisecondValues(timestamps: Timestamp[], turnCount: number): boolean {
  const numbers = timestamps.filter(({ kind }) => kind === "number");
  const meanIntervalMs = numbers.reduce((maximum, { ms }) => Math.max(maximum, ms), 0) / turnCount;
  const hasFractions = numbers.some(({ ms }) => ms % 1000 !== 0);
  if (meanIntervalMs <= MAX_MEAN_TURN_INTERVAL_MS * (hasFractions ? 5 : 1)) return false;
  for (const number of numbers) number.ms /= 1000;
  return true;
}

function isWallClock(first: Timestamp, header: CallHeader): boolean {
  if (first.kind !== "clock") return first.kind === "time-of-day";
  const startTimeOfDay = (header.startedAt ?? 0) % DAY_MS;
  return first.ms > MAX_FIRST_TURN_DELAY_MS || (startTimeOfDay > 0 && first.ms >= startTimeOfDay);
}

/** Continues past midnight, and past 12:59 on a 12-hour clock with no AM or PM. */
function unwrapTimesOfDay(timestamps: Timestamp[]): void {
  const halfDayMs = DAY_MS / 2;
  let previousMs = timestamps[0]?.ms ?? 0;
  for (const timestamp of timestamps) {
    timestamp.ms += Math.round((previousMs - timestamp.ms) / halfDayMs) * halfDayMs;
    previousMs = timestamp.ms;
  }
}

/** How long after the header's start `ms` is, by time of day. Undefined if that start is absent or on another clock. */
function getDelayAfterStart(ms: number, { startedAt, hasTimeOfDay }: CallHeader): number | undefined {
  if (startedAt === undefined || !hasTimeOfDay) return undefined;
  const delayMs = ms - startedAt - Math.round((ms - startedAt) / DAY_MS) * DAY_MS;
  return delayMs >= -START_TOLERANCE_MS && delayMs <= MAX_FIRST_TURN_DELAY_MS ? Math.max(0, delayMs) : undefined;
}

function readTurnDate(turns: RawTurn[], caveats: string[]): number | undefined {
  const start = turns.find((turn) => turn.start)?.start ?? "";
  return /\d{4}\b.*\d:\d\d/.test(start) ? parseCallDate(start, caveats) : undefined;
}

/** True for hh:mm times, and for a log that was timestamped when it was saved. */
function isTooCompressed(turns: RawTurn[], timestamps: Timestamp[]): boolean {
  const timedTurns = turns.filter(({ start }) => start).slice(0, -1);
  const speechMs = timedTurns.reduce((sum, { text }) => sum + estimateSpeechDurationMs(text), 0);
  const times = timestamps.map(({ ms }) => ms).sort((a, b) => a - b);
  const hasOnlyMinutes = timestamps.every(({ kind, ms }) => kind === "time-of-day" && ms % 60_000 === 0);
  const spanMs = (times.at(-1) ?? 0) - (times[0] ?? 0);
  return hasOnlyMinutes || (speechMs >= MIN_SPEECH_FOR_SPAN_CHECK_MS && spanMs < MIN_SPAN_FRACTION * speechMs);
}
