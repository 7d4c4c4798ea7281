import {
  computeCohenKappa,
  computeFleissKappa,
  computeKrippendorffAlpha,
  computeRawAgreement,
} from "@/lib/stats/agreement";
import type { Estimate } from "@/lib/stats/estimate";
import { estimateWeightedProportion } from "@/lib/stats/proportion";
import { compareLabels, type RatingLabel } from "@/lib/stats/rated-items";

export interface LabeledItem {
  weight: number;
  /** By rater. */
  labels: Map<string, RatingLabel>;
  machine?: RatingLabel | null;
  /** The consensus label, where it may differ from the majority label. */
  consensus?: RatingLabel | null;
}

export interface InterRaterAgreement {
  raters: number;
  raw_agreement: Estimate;
  fleiss_kappa: Estimate;
  krippendorff_alpha: Estimate;
  /** Null unless every label is a number and there are more than two of them. */
  ordinal_alpha: Estimate | null;
  /** Each pair of raters with an item in common. Null when there are too many raters to list. */
  cohen_kappa: { raters: [string, string]; kappa: Estimate }[] | null;
}

export interface MachineAgreement {
  agreement: Estimate;
  cohen_kappa: Estimate;
  /** Unweighted item counts: `counts[machine][consensus]`, both indexed in the order of `labels`. */
  confusion: { labels: RatingLabel[]; counts: number[][] };
  /** Items left out because their raters are evenly split and nobody has adjudicated. */
  unresolved: number;
}

export const MAX_PAIRED_RATERS = 12;

export function computeInterRaterAgreement(items: readonly LabeledItem[]): InterRaterAgreement {
  const rated = items.map(({ weight, labels }) => ({ weight, labels: [...labels.values()] }));
  const names = new Set<string>();
  const categories = new Set<RatingLabel>();
  for (const item of items) {
    item.labels.forEach((label, rater) => {
      names.add(rater);
      categories.add(label);
    });
  }
  const raters = [...names].sort();
  const ordered = categories.size > 2 && [...categories].every((label) => typeof label === "number");
  return {
    raters: raters.length,
    raw_agreement: computeRawAgreement(rated),
    fleiss_kappa: computeFleissKappa(rated),
    krippendorff_alpha: computeKrippendorffAlpha(rated),
    ordinal_alpha: ordered ? computeKrippendorffAlpha(rated, "ordinal") : null,
    cohen_kappa: raters.length > MAX_PAIRED_RATERS ? null : computePairwiseKappas(items, raters),
  };
}

function computePairwiseKappas(items: readonly LabeledItem[], raters: readonly string[]) {
  const pairs = raters.flatMap((first, index) =>
    raters.slice(index + 1).map((second): [string, string] => [first, second]),
  );
  return pairs.flatMap((pair) => {
    const shared: { weight: number; labels: [RatingLabel, RatingLabel] }[] = [];
    for (const { weight, labels } of items) {
      const first = labels.get(pair[0]);
      const second = labels.get(pair[1]);
      if (first !== undefined && second !== undefined) shared.push({ weight, labels: [first, second] });
    }
    return shared.length === 0 ? [] : [{ raters: pair, kappa: computeCohenKappa(shared) }];
  });
}

/** `item.consensus`, else the majority label. Null if there are no labels or a tie. */
export function getConsensusLabel(item: LabeledItem): RatingLabel | null {
  const [first, second] = [...Map.groupBy(item.labels.values(), (label) => label).values()].sort(
    (a, b) => b.length - a.length,
  );
  return item.consensus ?? (first?.length === second?.length ? null : (first?.[0] ?? null));
}

/** Pairs the machine's answer with the consensus label, for each item that has both. */
export function pairWithConsensus<Item extends LabeledItem>(items: readonly Item[]) {
  return items.flatMap((item) => {
    const consensus = getConsensusLabel(item);
    const machine = item.machine ?? null;
    return consensus === null || machine === null ? [] : [{ item, weight: item.weight, machine, consensus }];
  });
}

/** `order` lists the labels that the confusion matrix shows even when unused. */
export function computeMachineAgreement(
  items: readonly LabeledItem[],
  order: readonly RatingLabel[] = [],
): MachineAgreement {
  const pairs = pairWithConsensus(items);
  const used = pairs.flatMap((pair) => [pair.machine, pair.consensus]);
  const labels = [...new Set([...order, ...[...new Set(used)].sort(compareLabels)])];
  const rows = Map.groupBy(pairs, (pair) => pair.machine);
  const counts = labels.map((machine) => {
    const cells = Map.groupBy(rows.get(machine) ?? [], (pair) => pair.consensus);
    return labels.map((consensus) => cells.get(consensus)?.length ?? 0);
  });
  const reason = "No item has both the machine's answer and a label that people settled on.";
  return {
    agreement: estimateWeightedProportion(pairs, (pair) => pair.machine === pair.consensus, reason),
    cohen_kappa: computeCohenKappa(
      pairs.map(({ weight, machine, consensus }) => ({ weight, labels: [machine, consensus] })),
    ),
    confusion: { labels, counts },
    unresolved: items.filter((item) => item.labels.size > 0 && getConsensusLabel(item) === null).length,
  };
}
