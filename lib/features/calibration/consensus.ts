import { compareTexts } from "@/lib/eval/text/compare";
import { computeQuantile } from "@/lib/stats/quantile";
import type { RatingLabel } from "@/lib/stats/rated-items";
import { getConsensusLabel, type LabeledItem } from "./agreement-metrics";
import type { AnsweredItem, LabelingTask } from "./types";

/** Scores that differ by less than this are normal variation and need no adjudication. */
const DISPUTED_SCORE_GAP = 2;

export interface ResolvedItem<Source extends AnsweredItem = AnsweredItem> extends LabeledItem {
  source: Source;
  /** Whether its raters disagree. */
  disputed: boolean;
  /** Null when it has no label, or an even split that nobody has adjudicated. */
  consensus: RatingLabel | null;
}

export const countLabelWordErrors = (reference: RatingLabel, hypothesis: RatingLabel) =>
  compareTexts(String(reference), String(hypothesis)).counts;

const computeWordDistance = (a: RatingLabel, b: RatingLabel) => (a === b ? 0 : countLabelWordErrors(a, b).errors);

/** Computes each item's sampling weight and consensus label. */
export function resolveConsensus<Source extends AnsweredItem>(
  task: LabelingTask,
  items: readonly Source[],
): ResolvedItem<Source>[] {
  const scales = computeNonresponseScales(items);
  return items.map((source) => {
    const labels = new Map([...source.answers].filter((entry): entry is [string, RatingLabel] => entry[1] !== null));
    const raterLabels = [...labels.values()];
    const item = { labels, weight: (scales.get(source.stratum) ?? 1) / source.probability };
    const machine = task === "score" ? Math.round(Number(source.machine.label)) : source.machine.label;
    const consensus = source.ruling ?? (raterLabels.length === 0 ? null : computeRaterConsensus(task, item));
    return { ...item, source, machine, consensus, disputed: isDisputed(task, raterLabels) };
  });
}

/** A weight multiplier per stratum that redistributes the weight of unlabeled items (nonresponse adjustment). */
function computeNonresponseScales(items: readonly AnsweredItem[]): Map<string, number> {
  const sumWeights = (subset: AnsweredItem[]) => subset.reduce((sum, item) => sum + 1 / item.probability, 0);
  const isLabeled = (item: AnsweredItem) => [...item.answers.values()].some((label) => label !== null);
  return new Map(
    [...Map.groupBy(items, (item) => item.stratum)].map(([stratum, drawn]) => [
      stratum,
      sumWeights(drawn) / (sumWeights(drawn.filter(isLabeled)) || sumWeights(drawn)),
    ]),
  );
}

function isDisputed(task: LabelingTask, [first, ...others]: RatingLabel[]): boolean {
  if (first === undefined) return false;
  if (task === "type") return others.some((other) => computeWordDistance(first, other) > 0);
  if (task !== "score") return others.some((other) => other !== first);
  const scores = [first, ...others].map(Number);
  return Math.max(...scores) - Math.min(...scores) >= DISPUTED_SCORE_GAP;
}

function computeRaterConsensus(task: LabelingTask, item: LabeledItem): RatingLabel | null {
  const raterLabels = [...item.labels.values()];
  if (task === "score") {
    // Rounds half to even, to avoid an upward bias.
    const median = computeQuantile(raterLabels.map(Number), 0.5) ?? 0;
    return Number.isInteger(median) ? median : 2 * Math.round(median / 2);
  }
  if (task !== "type") return getConsensusLabel(item);
  // Uses the medoid transcript. Excluding disputed turns would drop the hardest ones and underestimate WER.
  const distances = raterLabels.map((text) =>
    raterLabels.reduce<number>((sum, other) => sum + computeWordDistance(text, other), 0),
  );
  return raterLabels[distances.indexOf(Math.min(...distances))] ?? null;
}

/** Strata without any label, which the metrics do not cover. */
export function listUnlabeledStrata(items: readonly ResolvedItem[]): string[] {
  const strata = [...Map.groupBy(items, (item) => item.source.stratum)];
  return strata.filter(([, members]) => members.every((item) => item.labels.size === 0)).map(([name]) => name);
}
