import { computeKrippendorffAlpha } from "@/lib/stats/agreement";
import { estimateWeightedRatio } from "@/lib/stats/bootstrap";
import { createUndefinedEstimate, type Estimate, sumWeighted } from "@/lib/stats/estimate";
import { computeRatioInterval, estimateWeightedProportion } from "@/lib/stats/proportion";
import { pairWithConsensus } from "./agreement-metrics";
import type { ResolvedItem } from "./consensus";

const NO_CONSENSUS_REASON = "No item has a label that people settled on.";

/** Precision, false omission rate (`missed`) and recall of flags against the consensus labels. */
export function computeDetectionMetrics(items: readonly ResolvedItem[]) {
  const pairs = pairWithConsensus(items);
  const estimateConfirmedFraction = (machine: string, reason: string) => {
    const subset = pairs.filter((pair) => pair.machine === machine);
    return estimateWeightedProportion(subset, (pair) => pair.consensus === "yes", reason);
  };
  const precision = estimateConfirmedFraction("yes", "No flagged clip has a settled label.");
  const missed = estimateConfirmedFraction("no", "No unflagged clip has a settled label.");
  const sumPopulationWeight = (machine: string) =>
    sumWeighted(items, (item) => Number(item.machine === machine && item.labels.size > 0));
  // Every stratum is sampled, so no flagged item means no flag in the population, and recall is exactly 0.
  if (missed.value && !items.some((item) => item.machine === "yes")) {
    const recall: Estimate = { value: 0, count: missed.count, interval: { low: 0, high: 0 } };
    return { precision, missed, recall };
  }
  return {
    precision,
    missed,
    recall: estimateRecall(precision, missed, sumPopulationWeight("no") / sumPopulationWeight("yes")),
  };
}

/**
 * Unflagged clips have large weights, so zero observed misses still leaves recall uncertain. The interval is therefore
 * derived from the intervals of `precision` and `missed`, not from the count of failures.
 */
function estimateRecall(precision: Estimate, missed: Estimate, unflaggedPerFlagged: number): Estimate {
  const count = precision.count + missed.count;
  if (missed.value === null) return createUndefinedEstimate(missed.reason, count);
  if (precision.value === null) return createUndefinedEstimate(precision.reason, count);
  if (precision.value + missed.value === 0)
    return createUndefinedEstimate("People found this failure in no clip.", count);
  const recall = (ratio: number) => 1 / (1 + unflaggedPerFlagged * ratio);
  const ratio =
    missed.interval &&
    precision.interval &&
    computeRatioInterval(
      { value: missed.value, ...missed.interval },
      { value: precision.value, ...precision.interval },
    );
  return {
    value: recall(missed.value / precision.value),
    count,
    interval: ratio && { low: recall(ratio.high), high: recall(ratio.low) },
  };
}

/** A pairwise judge's two biases: preferring a clip on ties, and depending on the presentation order. */
export function computePairwiseMetrics(items: readonly ResolvedItem[]) {
  const ties = pairWithConsensus(items).filter((pair) => pair.consensus === "tie");
  const labeled = items.filter((item) => item.labels.size > 0);
  const positions = labeled.flatMap(({ weight, source }) => {
    const [clipFirst, referenceFirst] = source.machine.orders ?? [];
    const first = Number(clipFirst === "clip") + Number(referenceFirst === "reference");
    const second = Number(clipFirst === "reference") + Number(referenceFirst === "clip");
    return first + second === 0 ? [] : [{ weight, first: first / (first + second) }];
  });
  return {
    prefers_on_ties: estimateWeightedProportion(
      ties,
      (pair) => pair.machine === "worse" || pair.machine === "better",
      "People heard no tie.",
    ),
    order_bias: estimateWeightedProportion(labeled, (item) => item.machine === "order_bias", "No pair has a label."),
    prefers_first: estimateWeightedProportion(positions, (pair) => pair.first, "The judge never preferred a clip."),
  };
}

/** Compares the machine's scores with the adjudicated score, else with the raters' mean. */
export function computeScoreMetrics(items: readonly ResolvedItem[]) {
  const pairs = pairWithConsensus(items).map(({ item, weight, machine, consensus }) => {
    const scores = [...item.labels.values()].map(Number);
    const humanScore = Number(item.source.ruling ?? scores.reduce((sum, score) => sum + score, 0) / scores.length);
    return { weight, labels: [machine, consensus], gap: Number(item.source.machine.label) - humanScore };
  });
  const estimateMean = (transform: (gap: number) => number) =>
    estimateWeightedRatio(
      pairs,
      ({ gap }) => transform(gap),
      () => 1,
      NO_CONSENSUS_REASON,
    );
  return {
    within_one: estimateWeightedProportion(pairs, ({ gap }) => Math.abs(gap) <= 1, NO_CONSENSUS_REASON),
    mean_gap: estimateMean(Math.abs),
    bias: estimateMean((gap) => gap),
    ordinal_alpha: computeKrippendorffAlpha(pairs, "ordinal"),
  };
}
