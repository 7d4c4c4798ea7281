import { type inferParserType, parseAsArrayOf, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { METRIC_NAMES } from "@/lib/eval/metrics/metrics";
import { callFilterParams } from "@/lib/features/calls/filter";
import { splitTag } from "@/lib/features/calls/tags";

export const RANGES = {
  "24h": { label: "24 hours", days: 1 },
  "7d": { label: "7 days", days: 7 },
  "30d": { label: "30 days", days: 30 },
  "90d": { label: "90 days", days: 90 },
  "1y": { label: "365 days", days: 365 },
} as const;

export type RangeName = keyof typeof RANGES | "all";

/** Finest first. */
export const STEPS = ["hour", "day", "week", "month"] as const;

export type Step = (typeof STEPS)[number];

const { tag, origin, from, to } = callFilterParams;
const metric = parseAsStringLiteral(METRIC_NAMES);
const metrics = parseAsArrayOf(metric).withDefault([]);

const viewParams = {
  tag,
  origin,
  /** With either of these, `range` is not used. */
  from,
  to,
  range: parseAsStringLiteral([...(Object.keys(RANGES) as RangeName[]), "all" as const]),
  step: parseAsStringLiteral(STEPS),
  /** A tag's key. */
  split: parseAsString,
};

/** The Trends page's URL parameters. `show` selects the view on charts that have several. */
export const trendsPageParams = { ...viewParams, show: metrics };

export type TrendsView = inferParserType<typeof trendsPageParams>;

export const trendsParams = { ...viewParams, metrics, tz: parseAsString.withDefault("UTC") };

export type TrendsQuery = inferParserType<typeof trendsParams>;

/** Selects the calls aggregated in one chart point. */
export const pointParams = { tag, origin, from, to, metric: metric.withDefault("gap_p95") };

export type PointQuery = inferParserType<typeof pointParams>;

/** Two values, `a` and `b`, of the tag `by`. */
export const compareParams = { tag, origin, by: parseAsString, a: parseAsString, b: parseAsString };

export type CompareQuery = inferParserType<typeof compareParams>;

/** Returns `tags` with the entries for `key` replaced by `key:value`. */
export function withTagValue(tags: string[], key: string, value: string): string[] {
  return [...tags.filter((tag) => splitTag(tag)[0] !== key), `${key}:${value}`];
}
