import { formatUsd } from "@/lib/providers/prices";
import { formatCount, formatMs, formatPercent, formatPlural } from "@/lib/shared/format";
import type { Interval } from "@/lib/stats/estimate";
import type { MetricEstimate } from "./aggregator";
import { METRICS, type MetricName, type MetricUnit } from "./metrics";

const UNIT_FORMATTERS: Record<MetricUnit, (value: number) => string> = {
  ms: formatMs,
  share: (value) => formatPercent(value, 1),
  per_100_calls: (value) => (value < 100 ? value.toFixed(1) : formatCount(value)),
  score: (value) => value.toFixed(2),
  flags: formatCount,
  usd: formatUsd,
};

export const UNIT_LABELS: Record<MetricUnit, string> = {
  ms: "ms",
  share: "%",
  per_100_calls: "per 100 calls",
  score: "out of 5",
  flags: "flags",
  usd: "US$",
};

export function formatMetricValue(name: MetricName, value: number): string {
  return UNIT_FORMATTERS[METRICS[name].unit](value);
}

/** Formats `value` for running text, where no column heading states the unit. */
export function formatWithUnit(name: MetricName, value: number): string {
  const { unit } = METRICS[name];
  return unit === "per_100_calls"
    ? `${formatMetricValue(name, value)} ${UNIT_LABELS[unit]}`
    : formatMetricValue(name, value);
}

/** Formats a signed difference, such as "+300 ms". A difference of fractions is in percentage points. */
export function formatDifference(name: MetricName, difference: number): string {
  const magnitude = formatMetricValue(name, Math.abs(difference)).replace("%", " pt");
  return /[1-9]/.test(magnitude) ? `${difference < 0 ? "−" : "+"}${magnitude}` : magnitude;
}

export function formatMetricInterval(name: MetricName, { low, high }: Interval, format = formatMetricValue): string {
  return `${format(name, low).replace(/ (ms|pt)$/, "")} to ${format(name, high)}`;
}

/** Formats a sample size, such as "412 turns in 38 calls". */
export function formatSampleSize(name: MetricName, { count, calls }: Pick<MetricEstimate, "count" | "calls">): string {
  const { counts } = METRICS[name];
  const items = formatPlural(count, counts, counts === "entity" ? "entities" : undefined);
  return counts === "call" ? items : `${items} in ${formatPlural(calls, "call")}`;
}

/** Formats a limit, such as "at most 2,500 ms". */
export function formatLimit(name: MetricName, limit: number): string {
  return `${METRICS[name].higherIsBetter ? "at least" : "at most"} ${formatWithUnit(name, limit)}`;
}
