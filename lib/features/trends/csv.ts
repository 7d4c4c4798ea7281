import { tz } from "@date-fns/tz";
import { formatISO } from "date-fns";
import { COMPARISON_OUTCOME_LABELS, type MetricChange } from "@/lib/eval/metrics/compare";
import { METRICS, type MetricName } from "@/lib/eval/metrics/metrics";
import { getPublicUrl } from "@/lib/server/public-url";
import { type CsvCell, toCsv } from "@/lib/shared/text/csv";
import type { TagComparison, TurnDistribution } from "./comparison";
import type { PointCalls } from "./point";
import type { Trends } from "./trends";

/** Rounds to 6 significant digits, which removes float32 rounding error. */
const roundValue = (value: number | null | undefined) => (value == null ? null : Number(value.toPrecision(6)));

/** Formats one row per point. The value is empty for a point with no data. */
export function formatSeriesCsv(
  { series, period: { edges }, split }: Trends,
  metrics: MetricName[],
  zone: string,
): string {
  const times = edges.map((timestamp) => formatISO(timestamp, { in: tz(zone) }));
  const rows = series.flatMap(({ name, points }) =>
    metrics.flatMap((metric) =>
      (points[metric] ?? []).map((estimate, point): CsvCell[] => [
        ...[times[point], times[point + 1], ...(split ? [name] : []), metric, METRICS[metric].unit],
        ...[estimate?.value, estimate?.interval?.low, estimate?.interval?.high].map(roundValue),
        ...[estimate?.calls ?? 0, estimate?.count ?? 0],
      ]),
    ),
  );
  const header = ["from", "to", ...(split ? [split] : []), "metric", "unit", "value", "low", "high", "calls", "count"];
  return toCsv(header, rows, { unmasked: split === "from" || split === "to" ? [] : ["from", "to"] });
}

export function formatChangesCsv(changes: MetricChange[]): string {
  return toCsv(
    ["metric", "unit", "before", "after", "difference", "low", "high", "verdict", "calls_before", "calls_after"],
    changes.map(({ metric, before, after, difference, interval, verdict }) => [
      ...[metric, METRICS[metric].unit],
      ...[before?.value, after?.value, difference, interval?.low, interval?.high].map(roundValue),
      ...[verdict && COMPARISON_OUTCOME_LABELS[verdict], before?.calls ?? 0, after?.calls ?? 0],
    ]),
  );
}

export function formatPointCsv({ calls }: PointCalls, metric: MetricName): string {
  return toCsv(
    ["call", "time", METRICS[metric].pooling === "percentile" ? "slowest_ms" : "value", "start_ms", "finding", "link"],
    calls.map(({ id, name, at: timestamp, value, excerpt }) => [
      ...[name, new Date(timestamp).toISOString(), roundValue(value)],
      ...[excerpt?.start_ms, excerpt?.message, getPublicUrl(`/calls/${id}`)],
    ]),
    { unmasked: ["link"] },
  );
}

function formatDistributionCsv({ a, b }: TagComparison, { width_ms, turns }: TurnDistribution): string {
  const rows = turns.flatMap((counts, side) =>
    counts.map((count, bin) => [
      side ? b : a,
      bin * width_ms,
      bin + 1 < counts.length ? (bin + 1) * width_ms : null,
      count,
    ]),
  );
  return toCsv(["side", "from_ms", "to_ms", "turns"], rows);
}

export const COMPARISON_CSV_FORMATTERS = {
  changes: (comparison: TagComparison) => formatChangesCsv(comparison.changes),
  gaps: (comparison: TagComparison) => formatDistributionCsv(comparison, comparison.gaps),
  stops: (comparison: TagComparison) => formatDistributionCsv(comparison, comparison.stops),
  confusions: ({ confusions }: TagComparison) =>
    toCsv(
      ["kind", "logged", "heard", "before", "after", "link"],
      confusions.map(({ kind, logged, heard, counts, clips: [clip] }) => [
        ...[kind, logged, heard, ...counts],
        clip && getPublicUrl(`/calls/${clip.callId}?flag=${clip.flagId}`),
      ]),
      { unmasked: ["link"] },
    ),
};
