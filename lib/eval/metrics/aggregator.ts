import { type Interval, Z_95 } from "@/lib/stats/estimate";
import { computeWilsonInterval } from "@/lib/stats/proportion";
import { computeSortedQuantile } from "@/lib/stats/quantile";
import { computeCriticalValue } from "@/lib/stats/student";
import type { MetricInputs } from "./call-metrics";
import {
  getUnitScale,
  METRICS,
  type MetricName,
  type TallyMetric,
  TURN_LISTS,
  TURN_RANGES,
  type TurnRange,
} from "./metrics";
import { sortTimes } from "./sort-times";
import { appendMetricRow, createMetricTable, type MetricTable, TALLY_METRICS } from "./table";

/** One metric aggregated over a set of calls. */
export interface MetricAggregate {
  value: number;
  /** The number of calls in which the metric was measured. */
  calls: number;
  /** The sample size, in the items that `Metric.counts` names. */
  count: number;
  /** Returns the interval of ±`standardErrors`. Absent for a total and for a single call. */
  getInterval?: (standardErrors: number) => Interval;
}

/** The serializable form of a `MetricAggregate`, with its 95% confidence interval. */
export interface MetricEstimate extends Omit<MetricAggregate, "getInterval"> {
  interval: Interval | null;
}

export function toMetricEstimate(
  { value, calls, count, getInterval }: MetricAggregate,
  withInterval = true,
): MetricEstimate {
  return {
    value,
    calls,
    count,
    interval: withInterval && getInterval ? getInterval(computeCriticalValue(calls - 1)) : null,
  };
}

const COLUMN_INDEX_BY_METRIC = new Map(TALLY_METRICS.map(({ name }, index) => [name, index]));

/** Aggregates metrics over the `rows` of `table`. */
export class MetricAggregator {
  readonly #sortedTimesCache = new Map<TurnRange, { times: Uint32Array; calls: number }>();

  constructor(
    readonly table: MetricTable,
    readonly rows: ArrayLike<number>,
  ) {}

  static of(calls: readonly MetricInputs[]): MetricAggregator {
    const table = createMetricTable();
    return new MetricAggregator(
      table,
      calls.map((call) => appendMetricRow(table, call)),
    );
  }

  /** Returns null if none of the calls measured the metric `name`. */
  aggregate(name: MetricName): MetricAggregate | null {
    const metric = METRICS[name];
    if (metric.pooling === "percentile") return this.#computePercentile(metric.turns, metric.quantile);
    const column = this.table.tallies[COLUMN_INDEX_BY_METRIC.get(name) ?? -1];
    return column ? aggregateTallies(metric, column, this.rows) : null;
  }

  /** Returns the turn durations in `range` in ascending order, and the number of calls that have any. */
  getSortedTimes(range: TurnRange): { times: Uint32Array; calls: number } {
    const sortedTimes = this.#sortedTimesCache.get(range) ?? collectSortedTimes(this.table, this.rows, range);
    this.#sortedTimesCache.set(range, sortedTimes);
    return sortedTimes;
  }

  /** Uses Woodruff's interval: the interval of the fraction of turns below the quantile, mapped back to durations. */
  #computePercentile(range: TurnRange, q: number): MetricAggregate | null {
    const { times, calls } = this.getSortedTimes(range);
    const value = computeSortedQuantile(times, q);
    if (value === null) return null;
    const getInterval = (standardErrors: number) => {
      const effectiveTurnCount = computeEffectiveTurnCount(this.table, this.rows, range, q, value);
      const { low, high } = computeWilsonInterval(q, effectiveTurnCount * (Z_95 / standardErrors) ** 2);
      return { low: computeSortedQuantile(times, low) ?? value, high: computeSortedQuantile(times, high) ?? value };
    };
    return { value, calls, count: times.length, getInterval: calls > 1 ? getInterval : undefined };
  }
}

/** Returns one value per call, for ranking: its longest turn duration, or its numerator over its denominator. */
export function computePerCallValues({ table, rows }: MetricAggregator, name: MetricName): (number | undefined)[] {
  const metric = METRICS[name];
  const column = table.tallies[COLUMN_INDEX_BY_METRIC.get(name) ?? -1];
  return Array.from(rows, (row) => {
    if (metric.pooling !== "percentile") {
      const denominator = column?.[row * 2 + 1];
      return denominator ? (column[row * 2] ?? 0) / denominator : undefined;
    }
    const [start, end] = TURN_RANGES[metric.turns].map((list) => table.starts[row * TURN_LISTS.length + list]);
    return start === end ? undefined : Math.max(...table.times.subarray(start, end));
  });
}

function collectSortedTimes({ times, starts }: MetricTable, rows: ArrayLike<number>, range: TurnRange) {
  const [first, last] = TURN_RANGES[range];
  let [calls, total] = [0, 0];
  for (let index = 0; index < rows.length; index++) {
    const offset = (rows[index] ?? 0) * TURN_LISTS.length;
    const count = (starts[offset + last] ?? 0) - (starts[offset + first] ?? 0);
    total += count;
    if (count > 0) calls++;
  }
  const collectedTimes = new Uint32Array(total);
  for (let index = 0, writeIndex = 0; index < rows.length; index++) {
    const offset = (rows[index] ?? 0) * TURN_LISTS.length;
    const end = starts[offset + last] ?? 0;
    for (let turn = starts[offset + first] ?? 0; turn < end; turn++) collectedTimes[writeIndex++] = times[turn] ?? 0;
  }
  return { times: sortTimes(collectedTimes), calls };
}

/** Returns the effective sample size for the quantile `q`. It is below the turn count, as a call's turns correlate. */
function computeEffectiveTurnCount(
  { times, starts }: MetricTable,
  rows: ArrayLike<number>,
  range: TurnRange,
  q: number,
  value: number,
) {
  const [first, last] = TURN_RANGES[range];
  const belowTallies = new Float32Array(rows.length * 2);
  const allRows = new Int32Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const offset = (rows[index] ?? 0) * TURN_LISTS.length;
    const start = starts[offset + first] ?? 0;
    const end = starts[offset + last] ?? 0;
    let count = 0;
    for (let turn = start; turn < end; turn++) count += Number((times[turn] ?? 0) <= value);
    belowTallies[index * 2] = count;
    belowTallies[index * 2 + 1] = end - start;
    allRows[index] = index;
  }
  const sums = sumColumn(belowTallies, allRows);
  const fraction = sums.numerator / sums.denominator;
  // An upper tail can depend on rare, uniformly slow calls that a small sample lacks. Add the variance of one such
  // call.
  const unseenCallVariance = q > 0.5 ? (q / sums.calls) ** 2 : 0;
  const variance = computeJackknifeVariance(belowTallies, allRows, sums) + unseenCallVariance;
  return variance > 0 ? Math.min(sums.denominator, (fraction * (1 - fraction)) / variance) : sums.denominator;
}

function sumColumn(column: Float32Array, rows: ArrayLike<number>) {
  let [numerator, denominator, calls] = [0, 0, 0];
  for (let index = 0; index < rows.length; index++) {
    const offset = (rows[index] ?? 0) * 2;
    const callDenominator = column[offset + 1] ?? 0;
    if (callDenominator === 0) continue;
    numerator += column[offset] ?? 0;
    denominator += callDenominator;
    calls++;
  }
  return { numerator, denominator, calls };
}

/** Estimates the variance of the aggregated ratio by the leave-one-call-out jackknife. */
function computeJackknifeVariance(
  column: Float32Array,
  rows: ArrayLike<number>,
  sums: ReturnType<typeof sumColumn>,
): number {
  const { numerator, denominator, calls } = sums;
  const ratio = numerator / denominator;
  let sumOfSquares = 0;
  for (let index = 0; index < rows.length; index++) {
    const offset = (rows[index] ?? 0) * 2;
    const callDenominator = column[offset + 1] ?? 0;
    const deviation = ((column[offset] ?? 0) - ratio * callDenominator) / (denominator - callDenominator);
    sumOfSquares += deviation * deviation;
  }
  return (sumOfSquares * (calls - 1)) / calls;
}

function aggregateTallies(metric: TallyMetric, column: Float32Array, rows: ArrayLike<number>): MetricAggregate | null {
  const sums = sumColumn(column, rows);
  const { numerator, denominator, calls } = sums;
  if (calls === 0) return null;
  if (metric.pooling === "total") return { value: numerator, calls, count: calls };

  const [ratio, scale] = [numerator / denominator, getUnitScale(metric)];
  const getInterval = (standardErrors: number) => {
    const variance = computeJackknifeVariance(column, rows, sums);
    const { low, high } =
      metric.pooling === "mean"
        ? computeMeanScoreInterval(ratio, standardErrors * Math.sqrt(variance))
        : computeRateInterval(
            ratio,
            variance > 0 ? Math.min(denominator, ratio / variance) : denominator,
            standardErrors,
          );
    return { low: low * scale, high: metric.unit === "share" ? Math.min(high, Math.max(1, ratio)) : high * scale };
  };
  return {
    value: ratio * scale,
    calls,
    count: Math.round(denominator),
    getInterval: calls > 1 ? getInterval : undefined,
  };
}

function computeMeanScoreInterval(mean: number, halfWidth: number): Interval {
  return { low: Math.max(Math.min(1, mean), mean - halfWidth), high: Math.min(Math.max(5, mean), mean + halfWidth) };
}

/** The score interval of a Poisson rate, which has nonzero width even when `rate` is 0. */
function computeRateInterval(rate: number, exposure: number, standardErrors: number): Interval {
  const centerShift = standardErrors ** 2 / (2 * exposure);
  const halfWidth = Math.sqrt(centerShift * (2 * rate + centerShift));
  return { low: Math.max(0, rate + centerShift - halfWidth), high: rate + centerShift + halfWidth };
}
