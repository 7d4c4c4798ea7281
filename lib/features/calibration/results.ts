import { computeInterRaterAgreement, computeMachineAgreement } from "./agreement-metrics";
import { TASK_LABELS } from "./answers";
import { listUnlabeledStrata, type ResolvedItem } from "./consensus";
import { computeDetectionMetrics, computePairwiseMetrics, computeScoreMetrics } from "./machine-metrics";
import { computeTranscriptionMetrics } from "./transcription-metrics";
import type { LabelingTask } from "./types";

/** Computes every metric of a closed session. */
export function computeSessionResults(task: LabelingTask, items: readonly ResolvedItem[]) {
  const labeled = items.filter((item) => item.labels.size > 0);
  const disputed = items.filter((item) => item.disputed);
  const counts = {
    items: items.length,
    labeled: labeled.length,
    labels: labeled.reduce((sum, item) => sum + item.labels.size, 0),
    cant_tell: items.reduce((sum, item) => sum + item.source.answers.size - item.labels.size, 0),
    disputed: disputed.length,
    to_adjudicate: disputed.filter((item) => item.source.ruling === undefined).length,
    unlabeled_strata: listUnlabeledStrata(items),
  };
  if (task === "type") return { task, counts, transcription: computeTranscriptionMetrics(items) };

  const weighted = labeled.some((item) => item.weight !== labeled[0]?.weight);
  return {
    task,
    counts,
    people: computeInterRaterAgreement(labeled),
    /** For a rare failure, unflagged clips dominate the weighted metrics, so unweighted ones are shown too. */
    people_unweighted: weighted ? computeInterRaterAgreement(labeled.map((item) => ({ ...item, weight: 1 }))) : null,
    machine: computeMachineAgreement(labeled, TASK_LABELS[task]),
    detection: task === "yes-no" ? computeDetectionMetrics(items) : null,
    pair: task === "pair" ? computePairwiseMetrics(items) : null,
    score: task === "score" ? computeScoreMetrics(items) : null,
  };
}

export type CalibrationResults = ReturnType<typeof computeSessionResults>;
