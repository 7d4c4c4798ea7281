import { tz, tzOffset } from "@date-fns/tz";
import { addDays, addMonths, addWeeks, startOfDay, startOfISOWeek, startOfMonth } from "date-fns";
import { LRUCache } from "lru-cache";
import { InputError } from "@/lib/shared/errors";
import { RANGES, type RangeName, STEPS, type Step } from "./params";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** Above this many points a chart is unreadable, so a longer step is used. */
const MAX_POINTS = 400;

/** The default point limit is the call count clamped to this range, so that a few calls still form a line. */
const DEFAULT_POINT_RANGE = { min: 31, max: 100 };

/** The maximum timestamp of a call, in 2096. */
const MAX_TIMESTAMP = 4e12;

const APPROXIMATE_STEP_MS: Record<Step, number> = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS, month: 30 * DAY_MS };

const CALENDAR_FUNCTIONS = {
  day: [startOfDay, addDays],
  week: [startOfISOWeek, addWeeks],
  month: [startOfMonth, addMonths],
} as const;

/** Epoch milliseconds, from inclusive to exclusive. */
export interface TimeSpan {
  from: number;
  to: number;
}

export interface Period extends TimeSpan {
  step: Step;
  /** The shortest step that yields at most `MAX_POINTS` points. */
  finest: Step;
  /** The start timestamp of each point, followed by the end of the last. */
  edges: number[];
  /** The immediately preceding span of equal duration. */
  previous: TimeSpan | null;
}

interface PeriodQuery {
  range: RangeName;
  from?: number | null;
  to?: number | null;
  step?: Step | null;
  tz: string;
}

// Date arithmetic in a time zone uses Intl. Uncached, a year of days costs more than aggregating its calls.
const nextEdgeCache = new LRUCache<string, number>({ max: 50_000 });

/** Returns the start of the `step` after the one that contains `timestamp`. Weeks start on Monday. */
function getNextEdge(timestamp: number, step: Step, zone: string): number {
  if (step === "hour") {
    const offset = tzOffset(zone, new Date(timestamp)) * 60_000;
    return (Math.floor((timestamp + offset) / HOUR_MS) + 1) * HOUR_MS - offset;
  }
  const key = `${timestamp} ${step} ${zone}`;
  const [startOf, add] = CALENDAR_FUNCTIONS[step];
  const zoneOptions = { in: tz(zone) };
  const edge =
    nextEdgeCache.get(key) ?? startOf(add(startOf(timestamp, zoneOptions), 1, zoneOptions), zoneOptions).getTime();
  nextEdgeCache.set(key, edge);
  // If `zone` skipped a whole day, `edge` can equal `timestamp`.
  return edge > timestamp ? edge : timestamp + DAY_MS;
}

function validateTimeZone(timeZone: string): void {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    throw new InputError(`"${timeZone}" is not a time zone. Use a name such as Europe/London.`);
  }
}

function resolveTimeSpan({ range, from, to, tz: zone }: PeriodQuery, now: number, calls: TimeSpan): TimeSpan {
  const zoneOptions = { in: tz(zone) };
  const clampTimestamp = (timestamp: number) => Math.min(MAX_TIMESTAMP, Math.max(0, timestamp));
  if (from != null || to != null || range === "all") {
    const end = clampTimestamp(to ?? getNextEdge(Math.max(calls.to - 1, clampTimestamp(from ?? 0)), "day", zone));
    const start = clampTimestamp(from ?? startOfDay(Math.min(calls.from, end - 1), zoneOptions).getTime());
    if (start >= end) {
      const [startTime, endTime] = [start, end].map((timestamp) => new Date(timestamp).toISOString());
      throw new InputError(`The period must end after it starts: from is ${startTime} and to is ${endTime}.`);
    }
    return { from: start, to: end };
  }
  const end = getNextEdge(now, range === "24h" ? "hour" : "day", zone);
  return { from: range === "24h" ? end - DAY_MS : addDays(end, -RANGES[range].days, zoneOptions).getTime(), to: end };
}

/** Resolves `query` to point boundaries in the time zone `query.tz`. `calls` is the span and count of all calls. */
export function resolvePeriod(query: PeriodQuery, now: number, calls: TimeSpan & { count: number }): Period {
  validateTimeZone(query.tz);
  const { from, to } = resolveTimeSpan(query, now, calls);
  const findFinestStep = (maxPoints: number) =>
    STEPS.find((step) => (to - from) / APPROXIMATE_STEP_MS[step] <= maxPoints) ?? "month";
  const finest = findFinestStep(MAX_POINTS);
  const requestedStep =
    query.step ?? findFinestStep(Math.min(DEFAULT_POINT_RANGE.max, Math.max(DEFAULT_POINT_RANGE.min, calls.count)));
  const step = STEPS.indexOf(requestedStep) < STEPS.indexOf(finest) ? finest : requestedStep;

  const edges = [from];
  for (let timestamp = from; timestamp < to; edges.push(timestamp))
    timestamp = Math.min(to, getNextEdge(timestamp, step, query.tz));
  const isAllTime = query.from == null && (query.to != null || query.range === "all");
  return { from, to, step, finest, edges, previous: isAllTime ? null : { from: from - (to - from), to: from } };
}

/** Returns the index of the point that contains `timestamp`, which must be within `edges`. */
export function findPointIndex(edges: readonly number[], timestamp: number): number {
  let low = 0;
  let high = edges.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (timestamp >= (edges[middle] ?? 0)) low = middle;
    else high = middle;
  }
  return low;
}
