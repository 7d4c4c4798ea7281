import type { Estimate } from "@/lib/stats/estimate";
import { computeSampleSize } from "@/lib/stats/proportion";
import { computeMachineAgreement } from "./agreement-metrics";
import { listUnlabeledStrata, type ResolvedItem } from "./consensus";
import { computeScoreMetrics } from "./machine-metrics";
import type { LabelingTask } from "./types";

/** Minimums for "calibrated". Raw agreement alone would pass a judge that always gives the majority answer. */
export const CALIBRATION_MINIMUMS = { items: computeSampleSize(0.8, 0.1), agreement: 0.7, kappa: 0.4 };

/** The calibration status of one judge version, from one session. */
export interface CalibrationStatus {
  state: "calibrated" | "unreliable" | "inconclusive";
  reason: string;
  /** Agreement with the consensus label; for scores, to within one point. */
  agreement: Estimate;
  /** Cohen's kappa; for scores, ordinal alpha. */
  beyond_chance: Estimate;
}

export function computeCalibrationStatus(task: LabelingTask, items: readonly ResolvedItem[]): CalibrationStatus {
  const exact = computeMachineAgreement(items);
  const scores = task === "score" ? computeScoreMetrics(items) : null;
  const agreement = scores?.within_one ?? exact.agreement;
  const beyond_chance = scores?.ordinal_alpha ?? exact.cohen_kappa;
  const buildStatus = (state: CalibrationStatus["state"], reason: string) => ({
    state,
    reason,
    agreement,
    beyond_chance,
  });

  if (agreement.value === null || !agreement.interval || agreement.count < CALIBRATION_MINIMUMS.items) {
    return buildStatus("inconclusive", `It takes at least ${CALIBRATION_MINIMUMS.items} settled items to tell.`);
  }
  if (items.some((item) => item.disputed && item.consensus === null && item.source.ruling === undefined)) {
    return buildStatus("inconclusive", "Some evenly split items still need adjudication.");
  }
  if (listUnlabeledStrata(items).length > 0) return buildStatus("inconclusive", "Part of the sample has no labels.");
  if (agreement.value < CALIBRATION_MINIMUMS.agreement)
    return buildStatus("unreliable", "It disagrees with people too often.");
  if (beyond_chance.value === null)
    return buildStatus("inconclusive", "Every answer was the same, so nothing was tested.");
  if (beyond_chance.value < CALIBRATION_MINIMUMS.kappa)
    return buildStatus("unreliable", "It agrees little more than chance would.");
  if (agreement.interval.low < CALIBRATION_MINIMUMS.agreement)
    return buildStatus("inconclusive", "The interval is still too wide to tell.");
  return buildStatus("calibrated", "It agrees with people well beyond chance.");
}
