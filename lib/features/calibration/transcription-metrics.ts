import type { ErrorCounts } from "@/lib/eval/text/types";
import { estimateWeightedRatio } from "@/lib/stats/bootstrap";
import type { Estimate } from "@/lib/stats/estimate";
import { estimateWeightedProportion } from "@/lib/stats/proportion";
import { countLabelWordErrors, type ResolvedItem } from "./consensus";
import type { AnsweredItem } from "./types";

type WordErrorCounts = Pick<ErrorCounts, "errors" | "reference_words">;

/** For each transcribed turn, both recognizers' word errors against the consensus and against each other. */
export function scoreTurns<Source extends AnsweredItem>(items: readonly ResolvedItem<Source>[]) {
  return items.flatMap(({ source, weight, consensus }) => {
    if (consensus === null) return [];
    const { label: live, independent } = source.machine;
    return {
      source,
      weight,
      live: countLabelWordErrors(consensus, live),
      independent: independent === undefined ? null : countLabelWordErrors(consensus, independent),
      disagreement: independent === undefined ? null : countLabelWordErrors(independent, live),
    };
  });
}

/** The error rate pooled over words, with an interval bootstrapped by turn. */
function estimatePooledErrorRate<Turn extends { weight: number }>(
  turns: readonly Turn[],
  getErrors: (turn: Turn) => WordErrorCounts | null,
  reason: string,
): Estimate {
  const counted = turns.flatMap((turn) => {
    const counts = getErrors(turn);
    return counts ? [{ weight: turn.weight, errors: counts.errors, words: counts.reference_words }] : [];
  });
  return estimateWeightedRatio(
    counted,
    (turn) => turn.errors,
    (turn) => turn.words,
    reason,
  );
}

export function computeTranscriptionMetrics(items: readonly ResolvedItem[]) {
  const turns = scoreTurns(items);
  const computeRates = (condition: string, subset: typeof turns) => ({
    condition,
    words: subset.reduce((sum, turn) => sum + turn.live.reference_words, 0),
    live_wer: estimatePooledErrorRate(subset, (turn) => turn.live, "No words were transcribed."),
    independent_wer: estimatePooledErrorRate(
      subset,
      (turn) => turn.independent,
      "No second transcription ran on these turns.",
    ),
    disagreement: estimatePooledErrorRate(
      subset,
      (turn) => turn.disagreement,
      "No second transcription ran on these turns.",
    ),
  });
  const conditions = [...Map.groupBy(turns, (turn) => turn.source.condition)].sort(([a], [b]) => (a < b ? -1 : 1));

  const multiplyTranscribed = items.filter((item) => item.labels.size >= 2);
  const noPairsReason = "No turn was transcribed twice.";
  return {
    overall: computeRates("All", turns),
    by_condition: conditions.length > 1 ? conditions.map(([name, subset]) => computeRates(name, subset)) : [],
    identical: estimateWeightedProportion(multiplyTranscribed, (item) => !item.disputed, noPairsReason),
    rater_disagreement: estimatePooledErrorRate(multiplyTranscribed, countInterRaterErrors, noPairsReason),
  };
}

/** The mean error counts over all ordered (reference, hypothesis) pairs of raters. */
function countInterRaterErrors({ labels }: ResolvedItem): WordErrorCounts {
  const texts = [...labels.values()];
  const counts = texts.flatMap((text, index) =>
    texts.toSpliced(index, 1).map((other) => countLabelWordErrors(text, other)),
  );
  const computeMean = (field: keyof WordErrorCounts) =>
    counts.reduce((sum, count) => sum + count[field], 0) / counts.length;
  return { errors: computeMean("errors"), reference_words: computeMean("reference_words") };
}
