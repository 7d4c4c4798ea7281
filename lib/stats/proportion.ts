import {
  computeEffectiveSampleSize,
  createUndefinedEstimate,
  type Estimate,
  type Interval,
  sumWeighted,
  type Weighted,
  Z_95,
} from "./estimate";

/** Wilson's score interval for a `fraction` observed in `trials` trials. Its width is nonzero even at 0 and 1. */
export function computeWilsonInterval(fraction: number, trials: number): Interval {
  const zSquaredPerTrial = Z_95 ** 2 / trials;
  const center = (fraction + zSquaredPerTrial / 2) / (1 + zSquaredPerTrial);
  const halfWidth =
    Math.sqrt(zSquaredPerTrial * fraction * (1 - fraction) + zSquaredPerTrial ** 2 / 4) / (1 + zSquaredPerTrial);
  return { low: fraction === 0 ? 0 : center - halfWidth, high: fraction === 1 ? 1 : center + halfWidth };
}

export function estimateProportion(successes: number, trials: number, reasonIfNone: string): Estimate {
  if (trials === 0) return createUndefinedEstimate(reasonIfNone);
  return { value: successes / trials, count: trials, interval: computeWilsonInterval(successes / trials, trials) };
}

/**
 * Estimates a population proportion. `getOutcome` may return a fraction from 0 to 1. Unequal weights widen the
 * interval.
 */
export function estimateWeightedProportion<Item extends Weighted>(
  items: readonly Item[],
  getOutcome: (item: Item) => boolean | number,
  reasonIfNone: string,
): Estimate {
  if (items.length === 0) return createUndefinedEstimate(reasonIfNone);
  const value = sumWeighted(items, (item) => Number(getOutcome(item))) / sumWeighted(items, () => 1);
  return { value, count: items.length, interval: computeWilsonInterval(value, computeEffectiveSampleSize(items)) };
}

interface ProportionEstimate extends Interval {
  value: number;
}

/**
 * The interval of the ratio of two independent proportions, recovered from their own intervals
 * (Donner and Zou's MOVER). It is valid when either is 0, where a bootstrap interval would have zero width.
 */
export function computeRatioInterval(numerator: ProportionEstimate, denominator: ProportionEstimate): Interval {
  const product = numerator.value * denominator.value;
  const computeLimitTerm = (fraction: ProportionEstimate, limit: number) => limit * (2 * fraction.value - limit);
  const computeRoot = (numeratorLimit: number, denominatorLimit: number) =>
    product +
    Math.sqrt(
      Math.max(
        0,
        product ** 2 - computeLimitTerm(numerator, numeratorLimit) * computeLimitTerm(denominator, denominatorLimit),
      ),
    );
  return {
    low:
      numerator.value === 0
        ? 0
        : computeLimitTerm(numerator, numerator.low) / computeRoot(numerator.low, denominator.high),
    high:
      denominator.value === 0
        ? Number.POSITIVE_INFINITY
        : computeRoot(numerator.high, denominator.low) / computeLimitTerm(denominator, denominator.low),
  };
}

/** The sample size that estimates a proportion near `expected` to within ±`margin`, at 95% confidence. */
export function computeSampleSize(expected: number, margin: number): number {
  return Math.ceil((Z_95 ** 2 * expected * (1 - expected)) / margin ** 2);
}

/** The margin of error for `sampleSize` items; the inverse of `computeSampleSize`. */
export function computeMarginOfError(expected: number, items: number): number {
  return Z_95 * Math.sqrt((expected * (1 - expected)) / items);
}

/** The number of random calls that includes, with `probability`, at least one failure that occurs at `rate`. */
export function computeDetectionSampleSize(rate: number, probability = 0.95): number {
  return Math.max(1, Math.ceil(Math.log1p(-probability) / Math.log1p(-rate)));
}
