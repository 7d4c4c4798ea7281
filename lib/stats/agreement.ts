import { bootstrapInterval, chooseResampleCount, MIN_BOOTSTRAP_ITEMS, resampleGroupCounts } from "./bootstrap";
import { computeEffectiveSampleSize, createUndefinedEstimate, type Estimate } from "./estimate";
import { computeWilsonInterval, estimateWeightedProportion } from "./proportion";
import {
  computeDisagreementRate,
  findPatterns,
  type LabelPattern,
  type RatedItem,
  type RatingLabel,
} from "./rated-items";

/** Nominal labels are equal or not. Ordinal distance is by rank, and interval distance by value. */
type Scale = "nominal" | "ordinal" | "interval";

/** Each coefficient is 1 - observed / expected. */
interface Disagreement {
  observed: number;
  expected: number;
}

type DisagreementFunction = (
  patterns: readonly LabelPattern[],
  copies: readonly number[],
  categories: readonly RatingLabel[],
) => Disagreement;

const NO_PAIRS_REASON = "No item has two labels.";

const filterPairableItems = (items: readonly RatedItem[]) => items.filter((item) => item.labels.length >= 2);

/** The probability that two raters of one item give it the same label. */
export function computeRawAgreement(items: readonly RatedItem[]): Estimate {
  return estimateWeightedProportion(
    filterPairableItems(items),
    (item) => 1 - computeDisagreementRate(item.labels),
    NO_PAIRS_REASON,
  );
}

/** Cohen's kappa between two raters. Each item holds the first one's label, then the second's. */
export function computeCohenKappa(
  items: readonly (RatedItem & { labels: readonly [RatingLabel, RatingLabel] })[],
): Estimate {
  return estimateCoefficient(items, "by-rater", (patterns, copies, categories) => {
    const getRaterFractions = (rater: number) => toFractions(sumCategoryWeights(patterns, copies, categories, rater));
    const second = getRaterFractions(1);
    const expectedAgreement = getRaterFractions(0).reduce(
      (sum, fraction, category) => sum + fraction * (second[category] ?? 0),
      0,
    );
    return { observed: computeMeanDisagreement(patterns, copies), expected: 1 - expectedAgreement };
  });
}

/** Fleiss' kappa, which needs the same number of labels on every item. */
export function computeFleissKappa(items: readonly RatedItem[]): Estimate {
  const labeledItems = items.filter((item) => item.labels.length > 0);
  const sizes = [...new Set(labeledItems.map((item) => item.labels.length))].sort((a, b) => a - b);
  if (sizes.length > 1) {
    const reason = `Items have from ${sizes[0]} to ${sizes.at(-1)} labels, and Fleiss' kappa needs the same number on each.`;
    return createUndefinedEstimate(reason, labeledItems.length);
  }
  return estimateCoefficient(filterPairableItems(labeledItems), "unordered", (patterns, copies, categories) => ({
    observed: computeMeanDisagreement(patterns, copies),
    expected: computeNominalDispersion(toFractions(sumCategoryWeights(patterns, copies, categories))),
  }));
}

/** Krippendorff's alpha. Items may have any number of labels; the ordered scales need numbers. */
export function computeKrippendorffAlpha(items: readonly RatedItem[], scale: Scale = "nominal"): Estimate {
  const usable = filterPairableItems(items);
  const stringLabel =
    scale === "nominal" ? undefined : usable.flatMap((item) => item.labels).find((label) => typeof label === "string");
  if (stringLabel !== undefined) {
    return createUndefinedEstimate(`An ${scale} scale needs numbers, and "${stringLabel}" is not one.`, usable.length);
  }
  return estimateCoefficient(usable, "unordered", (patterns, copies, categories) => {
    const fractions = toFractions(sumCategoryWeights(patterns, copies, categories));
    const scaleValues = scale === "ordinal" ? computeMidRanks(fractions) : categories.map(Number);
    let observed = 0;
    let weighted = 0;
    let labelCount = 0;
    patterns.forEach(({ labels, weight, disagreementRate }, index) => {
      const values = (copies[index] ?? 0) * labels.length;
      observed +=
        values * weight * (scale === "nominal" ? disagreementRate : computeMeanSquaredDifference(labels, scaleValues));
      weighted += values * weight;
      labelCount += values;
    });
    const dispersion =
      scale === "nominal" ? computeNominalDispersion(fractions) : 2 * computeVariance(scaleValues, fractions);
    // The small-sample correction uses the unweighted `labelCount`.
    return { observed: observed / weighted, expected: (dispersion * labelCount) / (labelCount - 1) };
  });
}

function estimateCoefficient(
  items: readonly RatedItem[],
  order: "by-rater" | "unordered",
  measure: DisagreementFunction,
): Estimate {
  if (items.length === 0) return createUndefinedEstimate(NO_PAIRS_REASON);
  const { categories, patterns, copies } = findPatterns(items, order);
  if (categories.length === 1) {
    return createUndefinedEstimate(
      "Every label is the same, so agreement cannot be told apart from chance.",
      items.length,
    );
  }
  const computeValue = (counts: readonly number[]) => {
    const { observed, expected } = measure(patterns, counts, categories);
    return expected > 1e-12 ? 1 - observed / expected : null;
  };
  const value = computeValue(copies);
  if (value === null) return createUndefinedEstimate("The labels barely vary.", items.length);
  if (items.length < MIN_BOOTSTRAP_ITEMS) return { value, count: items.length, interval: null };

  if (patterns.every((pattern) => pattern.disagreementRate === 0)) {
    // Every resample of perfect agreement is perfect too, so the bound comes from Wilson's upper limit on the
    // disagreement rate.
    const maxDisagreementRate = computeWilsonInterval(0, computeEffectiveSampleSize(items)).high;
    const expectedDisagreement = computeNominalDispersion(
      toFractions(sumCategoryWeights(patterns, copies, categories)),
    );
    return {
      value,
      count: items.length,
      interval: { low: Math.max(-1, 1 - maxDisagreementRate / expectedDisagreement), high: 1 },
    };
  }
  const resamples = chooseResampleCount(patterns.reduce((steps, pattern) => steps + pattern.labels.length, 0));
  const interval = bootstrapInterval((random) => computeValue(resampleGroupCounts(copies, random)), { resamples });
  return { value, count: items.length, interval: interval && interval.high - interval.low > 1e-9 ? interval : null };
}

function computeMeanDisagreement(patterns: readonly LabelPattern[], copies: readonly number[]): number {
  let disagreementRate = 0;
  let total = 0;
  patterns.forEach((pattern, index) => {
    const weight = pattern.weight * (copies[index] ?? 0);
    disagreementRate += weight * pattern.disagreementRate;
    total += weight;
  });
  return disagreementRate / total;
}

/** The weight of the labels in each category, from one rater or from all. */
function sumCategoryWeights(
  patterns: readonly LabelPattern[],
  copies: readonly number[],
  categories: readonly RatingLabel[],
  rater?: number,
) {
  const sums = categories.map(() => 0);
  patterns.forEach(({ labels, weight }, index) => {
    for (const label of rater === undefined ? labels : labels.slice(rater, rater + 1)) {
      sums[label] = (sums[label] ?? 0) + weight * (copies[index] ?? 0);
    }
  });
  return sums;
}

function toFractions(amounts: readonly number[]): number[] {
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  return amounts.map((amount) => amount / total);
}

function computeNominalDispersion(categoryFractions: readonly number[]): number {
  return 1 - categoryFractions.reduce((sum, fraction) => sum + fraction ** 2, 0);
}

/** Krippendorff's ordinal distance is the interval distance between these. */
function computeMidRanks(categoryFractions: readonly number[]): number[] {
  let cumulative = 0;
  return categoryFractions.map((fraction) => {
    cumulative += fraction;
    return cumulative - fraction / 2;
  });
}

function computeVariance(values: readonly number[], valueFractions: readonly number[]): number {
  const computeExpectation = (transform: (value: number) => number) =>
    values.reduce((sum, value, index) => sum + transform(value) * (valueFractions[index] ?? 0), 0);
  const mean = computeExpectation((value) => value);
  return computeExpectation((value) => (value - mean) ** 2);
}

/** The mean squared difference over all pairs of one item's `labels`, which is twice their sample variance. */
function computeMeanSquaredDifference(labels: readonly number[], scaleValues: readonly number[]): number {
  const mean = labels.reduce((sum, label) => sum + (scaleValues[label] ?? 0), 0) / labels.length;
  return (2 * labels.reduce((sum, label) => sum + ((scaleValues[label] ?? 0) - mean) ** 2, 0)) / (labels.length - 1);
}
