import type { Interval } from "@/lib/stats/estimate";
import { computeCriticalValue } from "@/lib/stats/student";
import { type MetricAggregate, MetricAggregator, type MetricEstimate, toMetricEstimate } from "./aggregator";
import type { MetricInputs } from "./call-metrics";
import { METRIC_NAMES, METRICS, type Metric, type MetricName } from "./metrics";

/** The probability of reporting a difference in any metric when there is none. */
const FAMILY_WISE_ERROR_RATE = 0.05;

export const MIN_CALLS = 5;
export const MIN_PAIRS = 3;

/** The minimum number of turns above a percentile for it to be tested. */
const MIN_TAIL_TURNS = 5;

/** "same" means a difference below the metric's `margin`; "unclear" means insufficient data. */
export type ComparisonOutcome = "better" | "worse" | "same" | "unclear";

export const COMPARISON_OUTCOME_LABELS: Record<ComparisonOutcome, string> = {
  better: "Better",
  worse: "Worse",
  same: "No real change",
  unclear: "Not enough data",
};

export interface MetricChange {
  metric: MetricName;
  before: MetricEstimate | null;
  after: MetricEstimate | null;
  difference: number | null;
  /** The confidence interval of `difference`, Bonferroni-corrected for the number of metrics tested. */
  interval: Interval | null;
  /** Null unless both sides measured the metric and it has a `margin`. */
  verdict: ComparisonOutcome | null;
}

interface CompareOptions {
  metrics?: readonly MetricName[];
  /** Pairs of runs of the same call. Percentile metrics then use a paired test, which needs far fewer calls. */
  pairs?: [before: MetricInputs, after: MetricInputs][];
}

/** Returns the interval of a difference at the level `confidence`. */
type DifferenceTest = (confidence: number) => Interval;

/** Computes each metric's change from `earlier` to `later`, with Bonferroni correction. */
export function compareMetrics(
  earlier: MetricAggregator,
  later: MetricAggregator,
  options: CompareOptions = {},
): MetricChange[] {
  const { metrics = METRIC_NAMES, pairs = [] } = options;
  const pairedAggregators = pairs.map(
    ([before, after]) => [MetricAggregator.of([before]), MetricAggregator.of([after])] as const,
  );
  const comparisons = metrics.map((name) => {
    const [before, after] = [earlier.aggregate(name), later.aggregate(name)];
    const comparable = before && after && METRICS[name].margin !== undefined;
    const test =
      comparable && (createPairedTest(name, pairedAggregators) ?? createUnpairedTest(METRICS[name], before, after));
    return { name, before, after, comparable, test };
  });
  // A metric that is 0 on both sides cannot be a false positive, so it is not counted as a test.
  const testCount = comparisons.filter(({ test, before, after }) => test && (before?.value || after?.value)).length;
  const confidence = 1 - FAMILY_WISE_ERROR_RATE / Math.max(1, testCount);

  return comparisons.map(({ name, before, after, comparable, test }) => {
    const difference = before && after && after.value - before.value;
    const interval = test ? test(confidence) : null;
    return {
      metric: name,
      before: before && toMetricEstimate(before, false),
      after: after && toMetricEstimate(after, false),
      difference,
      interval,
      verdict: comparable ? classifyDifference(METRICS[name], difference ?? 0, interval) : null,
    };
  });
}

function classifyDifference(
  { margin = 0, higherIsBetter = false }: Metric,
  difference: number,
  interval: Interval | null,
) {
  if (!interval) return "unclear";
  const isSignificant = difference > 0 ? interval.low > 0 : interval.high < 0;
  if (isSignificant && Math.abs(difference) >= margin) return difference > 0 === higherIsBetter ? "better" : "worse";
  return isSignificant || (interval.low > -margin && interval.high < margin) ? "same" : "unclear";
}

/** Derives the difference's interval from each side's interval (Zou and Donner's MOVER), preserving skew. */
function createUnpairedTest(
  metric: Metric,
  before: MetricAggregate,
  after: MetricAggregate,
): DifferenceTest | undefined {
  const hasEnoughData = ({ calls, count }: MetricAggregate) =>
    calls >= MIN_CALLS && (metric.pooling !== "percentile" || count * (1 - metric.quantile) >= MIN_TAIL_TURNS);
  const [getIntervalBefore, getIntervalAfter] = [before.getInterval, after.getInterval];
  if (!getIntervalBefore || !getIntervalAfter || !hasEnoughData(before) || !hasEnoughData(after)) return undefined;

  // Welch-Satterthwaite degrees of freedom, assuming equal per-call variance on both sides.
  const getVarianceTerm = ({ calls }: MetricAggregate) => 1 / (calls ** 2 * (calls - 1));
  const degreesOfFreedom =
    (1 / before.calls + 1 / after.calls) ** 2 / (getVarianceTerm(before) + getVarianceTerm(after));
  return (confidence) => {
    const standardErrors = computeCriticalValue(degreesOfFreedom, confidence);
    const [beforeInterval, afterInterval] = [getIntervalBefore(standardErrors), getIntervalAfter(standardErrors)];
    const difference = after.value - before.value;
    return {
      low: difference - Math.hypot(after.value - afterInterval.low, beforeInterval.high - before.value),
      high: difference + Math.hypot(afterInterval.high - after.value, before.value - beforeInterval.low),
    };
  };
}

/** Student's t interval for the mean per-pair difference. Undefined with fewer than `MIN_PAIRS` pairs. */
function createPairedTest(
  name: MetricName,
  pairs: (readonly [MetricAggregator, MetricAggregator])[],
): DifferenceTest | undefined {
  if (METRICS[name].pooling !== "percentile") return undefined;
  const differences = pairs.flatMap(([earlier, later]) => {
    const [before, after] = [earlier.aggregate(name), later.aggregate(name)];
    return before && after ? after.value - before.value : [];
  });
  const count = differences.length;
  if (count < MIN_PAIRS) return undefined;
  const mean = differences.reduce((sum, pairDifference) => sum + pairDifference) / count;
  const standardError = Math.sqrt(
    differences.reduce((sum, pairDifference) => sum + (pairDifference - mean) ** 2, 0) / (count - 1) / count,
  );
  return (confidence) => {
    const halfWidth = standardError * computeCriticalValue(count - 1, confidence);
    return { low: mean - halfWidth, high: mean + halfWidth };
  };
}
