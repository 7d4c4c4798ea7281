import { GB, strict } from "chrono-node/en";
import { InputError } from "@/lib/shared/errors";

const ISO_DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?$/i;
/** As in file names: 20270115_080000. */
const COMPACT_DATE = /^(\d{4})-?(\d\d)-?(\d\d)[T_ -](\d\d)-?(\d\d)-?(\d\d)Z?$/;
const MAX_DATE_LENGTH = 80;

export const DAY_MS = 24 * 60 * 60 * 1000;

/** Epoch milliseconds from a date, or from an epoch in any unit. A date with no zone is UTC. */
export function parseInstant(value: string | number): number {
  const text = String(value).trim();
  const ms = /^\d+(\.\d+)?$/.test(text) ? parseEpochMs(text) : parseDate(text);
  if (Number.isNaN(new Date(ms).getTime()) || new Date(ms).getUTCFullYear() > 9999) {
    throw new InputError(`"${text.slice(0, MAX_DATE_LENGTH)}" is not a date. Write it like 2027-01-15T08:00:00Z.`);
  }
  return ms;
}

/** Infers the unit (s, ms, µs or ns) from the magnitude, which is unambiguous for any date since 1973. */
function parseEpochMs(digits: string): number {
  if (/^(19|20)\d\d[01]\d[0-3]\d$/.test(digits)) return Date.parse(digits.replace(/(....)(..)(..)/, "$1-$2-$3"));
  let ms = Number(digits);
  if (ms < EARLIEST_EPOCH_MS) return ms * 1000;
  while (ms >= 1e14 && Number.isFinite(ms)) ms /= 1000;
  return ms;
}

function parseDate(text: string): number {
  const [, day, time, zone = "Z"] = ISO_DATE_TIME.exec(text.replace(COMPACT_DATE, "$1-$2-$3T$4:$5:$6")) ?? [];
  if (day && time) return Date.parse(`${day}T${time.replace(",", ".")}${/^[+-]/.test(zone) ? zone : "Z"}`);
  if (text.length > MAX_DATE_LENGTH) return Number.NaN;

  const [monthFirst, dayFirst] = [strict, GB].map((parser) => {
    const start = parser.parse(text, { timezone: 0 })[0]?.start;
    return start?.isCertain("year") && start.isCertain("day") ? start.date().getTime() : undefined;
  });
  if (monthFirst !== undefined && dayFirst !== undefined && monthFirst !== dayFirst) {
    throw new InputError(`"${text}" could have its day or its month first. Write it like 2027-01-15T08:00:00Z.`);
  }
  return monthFirst ?? dayFirst ?? Number.NaN;
}

export function toUtc(epochMs: number | undefined): string | undefined {
  return epochMs === undefined ? undefined : new Date(epochMs).toISOString();
}

export function convertSecondsToMs(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : seconds * 1000;
}

/** Greater than any offset in a recording, and less than the epoch milliseconds of any date since 1973. */
export const EARLIEST_EPOCH_MS = 1e11;

/** Returns `timestamp - origin`, or undefined if either is undefined. */
export function getElapsedMs(origin: number | undefined, timestamp: number | undefined): number | undefined {
  return origin === undefined || timestamp === undefined ? undefined : timestamp - origin;
}

/** An offset written as m:ss or h:mm:ss, with or without a fraction. */
export const CLOCK_OFFSET_PATTERN = /\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?/;
