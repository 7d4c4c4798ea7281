import { randomBinomial } from "d3-random";
import { createUndefinedEstimate, type Estimate, type Interval, sumWeighted, type Weighted } from "./estimate";
import { computeSortedQuantile } from "./quantile";
import { createSeededRandom } from "./random";

export interface BootstrapOptions {
  seed?: string | number;
  resamples?: number;
  confidence?: number;
}

/** Below this, resampling mostly returns the sample itself, and its interval is far too narrow. */
export const MIN_BOOTSTRAP_ITEMS = 5;

const MAX_RESAMPLES = 2000;
const MIN_RESAMPLES = 200;
const STEPS_PER_INTERVAL = 2_000_000;

/** Uses fewer resamples for more data, whose interval is narrow and so has a small Monte Carlo error. */
export function chooseResampleCount(stepsPerResample: number): number {
  return Math.min(MAX_RESAMPLES, Math.max(MIN_RESAMPLES, Math.floor(STEPS_PER_INTERVAL / stepsPerResample)));
}

/**
 * A seeded percentile interval. `computeReplicate` resamples its data with `random` and returns the
 * statistic, or null if it is undefined. Returns null if more than half of the replicates are null.
 */
export function bootstrapInterval(
  computeReplicate: (random: () => number) => number | null,
  { seed = "bootstrap", resamples = MAX_RESAMPLES, confidence = 0.95 }: BootstrapOptions = {},
): Interval | null {
  const random = createSeededRandom(seed);
  const values = Array.from({ length: resamples }, () => computeReplicate(random)).filter((value) => value !== null);
  const sorted = Float64Array.from(values).sort();
  const low = computeSortedQuantile(sorted, (1 - confidence) / 2);
  const high = computeSortedQuantile(sorted, (1 + confidence) / 2);
  return low === null || high === null || values.length < resamples / 2 ? null : { low, high };
}

/** Draws `items.length` items with replacement. */
export function resampleItems<Item>(items: readonly Item[], random: () => number): Item[] {
  return items.map(() => items[Math.floor(random() * items.length)] as Item);
}

/**
 * `resampleItems` for groups of identical items, given their counts. Its running time is linear in the number of
 * groups.
 */
export function resampleGroupCounts(copies: readonly number[], random: () => number): number[] {
  const binomial = randomBinomial.source(random);
  let remainingItems = copies.reduce((sum, count) => sum + count, 0);
  let remainingDraws = remainingItems;
  return copies.map((count) => {
    const drawn = binomial(remainingDraws, count / remainingItems)();
    remainingItems -= count;
    remainingDraws -= drawn;
    return drawn;
  });
}

/**
 * Estimates `statistic` and its interval over independent `items`. Turns of one call are correlated, so pass calls as
 * the items.
 */
export function bootstrapEstimate<Item>(
  items: readonly Item[],
  statistic: (sample: readonly Item[]) => number | null,
  reasonIfUndefined: string,
  options: BootstrapOptions = {},
): Estimate {
  const value = items.length === 0 ? null : statistic(items);
  if (value === null) return createUndefinedEstimate(reasonIfUndefined, items.length);
  const interval =
    items.length < MIN_BOOTSTRAP_ITEMS
      ? null
      : bootstrapInterval((random) => statistic(resampleItems(items, random)), {
          resamples: chooseResampleCount(items.length),
          ...options,
        });
  // Identical items give no estimate of the variance, and a zero-width interval would imply certainty.
  return { value, count: items.length, interval: interval && interval.low < interval.high ? interval : null };
}

/**
 * The ratio of two weighted sums, such as errors over words. With `() => 1` as `getDenominator`, it is a weighted mean.
 */
export function estimateWeightedRatio<Item extends Weighted>(
  items: readonly Item[],
  getNumerator: (item: Item) => number,
  getDenominator: (item: Item) => number,
  reasonIfUndefined: string,
): Estimate {
  const computeRatio = (sample: readonly Item[]) => {
    const denominator = sumWeighted(sample, getDenominator);
    return denominator === 0 ? null : sumWeighted(sample, getNumerator) / denominator;
  };
  return bootstrapEstimate(items, computeRatio, reasonIfUndefined);
}
