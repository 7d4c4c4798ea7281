import { setImmediate } from "node:timers/promises";
import { type MetricEstimate, toMetricEstimate } from "@/lib/eval/metrics/aggregator";
import { compareMetrics } from "@/lib/eval/metrics/compare";
import type { MetricName } from "@/lib/eval/metrics/metrics";
import { listTrendMarkers } from "./markers";
import type { TrendsQuery } from "./params";
import { DAY_MS, findPointIndex, resolvePeriod, type TimeSpan } from "./period";
import {
  type CachedCall,
  createAggregator,
  getTagValue,
  loadMetricStore,
  type MetricStore,
  resolveOrigins,
  selectCalls,
} from "./store";

/** The number of distinguishable series colors. */
export const MAX_SERIES = 6;

/** A point includes its confidence interval only if it has fewer calls than this. */
const INTERVAL_CALL_LIMIT = 100;

export interface TrendSeries {
  /** The value of the `split` tag, or "" for calls without it. Null if there is no split. */
  name: string | null;
  /** One estimate per point; null where there is no data. */
  points: Partial<Record<MetricName, (MetricEstimate | null)[]>>;
}

function computeTimeSpan(calls: readonly CachedCall[], now: number): TimeSpan {
  const span = { from: calls[0]?.at ?? now, to: (calls[0]?.at ?? now) + 1 };
  for (const { at } of calls) {
    span.from = Math.min(span.from, at);
    span.to = Math.max(span.to, at + 1);
  }
  return span;
}

function computePoints(
  store: MetricStore,
  calls: CachedCall[],
  edges: number[],
  metrics: MetricName[],
): TrendSeries["points"] {
  const byPoint = Map.groupBy(calls, ({ at }) => findPointIndex(edges, at));
  const aggregators = edges.slice(1).map((_, point) => createAggregator(store, byPoint.get(point) ?? []));
  const computeEstimates = (metric: MetricName) =>
    aggregators.map((aggregator) => {
      const aggregate = aggregator.aggregate(metric);
      return aggregate && toMetricEstimate(aggregate, aggregate.calls < INTERVAL_CALL_LIMIT);
    });
  return Object.fromEntries(metrics.map((metric) => [metric, computeEstimates(metric)]));
}

/** Computes the Trends page's data. Yields to the event loop between steps. */
export async function computeTrends(query: TrendsQuery, now = Date.now()) {
  const store = await loadMetricStore();
  const origin = resolveOrigins(store, query.origin);
  const allTimeCalls = selectCalls(store.calls.values(), { origin, tag: query.tag });
  const coveredSpan = computeTimeSpan(allTimeCalls, now);
  // Default to 30 days only if there are over 30 calls, and they are neither all older nor all from the last week.
  const fillsMonth =
    allTimeCalls.length > 30 && coveredSpan.to > now - 29 * DAY_MS && coveredSpan.from < now - 7 * DAY_MS;
  const range = query.range ?? (fillsMonth ? "30d" : "all");
  const period = resolvePeriod({ ...query, range }, now, { ...coveredSpan, count: allTimeCalls.length });
  const filterCallsInSpan = ({ from, to }: TimeSpan) => allTimeCalls.filter(({ at }) => at >= from && at < to);
  const calls = filterCallsInSpan(period);
  const { markers, release } = listTrendMarkers(period, allTimeCalls);

  await setImmediate();
  const changes = compareMetrics(
    createAggregator(store, period.previous ? filterCallsInSpan(period.previous) : []),
    createAggregator(store, calls),
  );

  const { split } = query;
  const groups: [string | null, CachedCall[]][] = split
    ? [...Map.groupBy(calls, (call) => getTagValue(call, split))].sort((a, b) => b[1].length - a[1].length)
    : [[null, calls]];
  const compareByName = ([a]: [string | null, unknown], [b]: [string | null, unknown]) =>
    String(a).localeCompare(String(b), "en", { numeric: true });
  const series: TrendSeries[] = [];
  for (const [name, groupCalls] of groups.slice(0, MAX_SERIES).sort(compareByName)) {
    await setImmediate();
    series.push({ name, points: computePoints(store, groupCalls, period.edges, [...new Set(query.metrics)]) });
  }

  return {
    /** True if no call has been evaluated, regardless of the filter. */
    empty: store.calls.size === 0,
    origin,
    range,
    period,
    calls: calls.length,
    /** Every metric over the period, against the period before. */
    changes,
    split,
    series,
    /** The number of `split` values omitted because of `MAX_SERIES`. */
    left_out: groups.length - series.length,
    markers,
    release,
  };
}

export type Trends = Awaited<ReturnType<typeof computeTrends>>;
