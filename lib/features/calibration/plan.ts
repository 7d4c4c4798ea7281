import { z } from "zod";
import { computeEffectiveSampleSize } from "@/lib/stats/estimate";
import { allocateSample, drawStratifiedSample, shuffleBySeed } from "@/lib/stats/sampling";

export const MAX_SESSION_ITEMS = 1000;
export const MAX_RATERS = 12;

/** Beyond this many conditions, the rarest are merged into "others", so that each stratum gets enough items. */
const MAX_CONDITIONS = 6;

/** Defines the sampling frame. */
export const populationSchema = z.object({
  target: z.string().max(100),
  /** The judge version. Null selects the version of the latest answer. */
  version: z.string().max(200).nullable().default(null),
  /** Stratification: "noise" separates quiet and noisy callers, and "tag:KEY" separates the values of a tag. */
  condition: z.string().regex(/^(none|noise|tag:.{1,64})$/),
  /** Only calls from the last `days` days. */
  days: z.int().min(1).max(3650).nullable(),
  /** Only calls with these tags, each `key:value`. */
  tags: z.array(z.string().max(300)).max(50),
  with_samples: z.boolean(),
  seed: z.string().trim().min(1, "The seed cannot be empty.").max(60),
});

export type Population = z.infer<typeof populationSchema>;

export const sessionNameSchema = z.string().trim().min(1, "Give the session a name.").max(80);

export const calibrationPlanSchema = populationSchema
  .extend({
    name: sessionNameSchema,
    size: z.int().min(1).max(MAX_SESSION_ITEMS, "A session can have 1,000 items at most."),
    raters: z.array(z.string()).min(1, "Choose at least one rater.").max(MAX_RATERS, "Choose twelve raters at most."),
    labels_per_item: z.int().min(1),
  })
  .refine((plan) => plan.labels_per_item <= new Set(plan.raters).size, "There are fewer raters than labels per item.");

export type CalibrationPlan = z.infer<typeof calibrationPlanSchema>;

export interface SamplingUnit {
  key: string;
  condition: string;
  flagged?: boolean;
  /** The inclusion probability of its call in the first sampling stage. */
  callProbability: number;
}

export interface StratumSize {
  name: string;
  available: number;
  /** The estimated item count in all matching calls. Exceeds `available` when the calls were sampled. */
  population: number;
}

function assignStrata<Item extends SamplingUnit>(items: readonly Item[]) {
  const byFrequency = [...Map.groupBy(items, (item) => item.condition)].sort(
    ([nameA, a], [nameB, b]) => b.length - a.length || (nameA < nameB ? -1 : 1),
  );
  return byFrequency.flatMap(([name, members], rank) => {
    const condition = byFrequency.length > MAX_CONDITIONS && rank >= MAX_CONDITIONS - 1 ? "others" : name;
    return members.map((item) => {
      const suffix = item.flagged === undefined ? "" : item.flagged ? ", flagged" : ", not flagged";
      return { ...item, condition, stratum: condition + suffix };
    });
  });
}

export function computeStratumSizes(items: readonly SamplingUnit[]): StratumSize[] {
  return [...Map.groupBy(assignStrata(items), (item) => item.stratum)].map(([name, members]) => ({
    name,
    available: members.length,
    population: members.reduce((sum, item) => sum + 1 / item.callProbability, 0),
  }));
}

/** The allocation of `size` items to `strata`, and its effective sample size. */
export function previewDraw(strata: readonly StratumSize[], size: number) {
  const rows = allocateSample(strata, size).sort((a, b) => (a.name < b.name ? -1 : 1));
  const weights = rows.flatMap(({ count, population }) =>
    Array.from({ length: count }, () => ({ weight: population / count })),
  );
  return { rows, count: weights.length, effective: computeEffectiveSampleSize(weights) };
}

/** Draws the sample in labeling order, with strata shuffled. Deterministic for the same `items` and `plan`. */
export function drawItems<Item extends SamplingUnit>(
  items: readonly Item[],
  plan: Pick<CalibrationPlan, "size" | "seed" | "raters" | "labels_per_item">,
) {
  const drawn = shuffleBySeed(
    drawStratifiedSample(assignStrata(items), plan.size, plan.seed),
    (item) => item.key,
    `order ${plan.seed}`,
  );
  const loads = new Map(plan.raters.map((rater) => [rater, 0]));
  return drawn.map((item) => {
    // Least-loaded raters first, with ties shuffled per item, so that every pair of raters shares some items.
    const chosen = shuffleBySeed([...loads], ([rater]) => rater, `${item.key} ${plan.seed}`)
      .sort(([, a], [, b]) => a - b)
      .slice(0, plan.labels_per_item);
    for (const [rater, load] of chosen) loads.set(rater, load + 1);
    return { ...item, probability: item.probability * item.callProbability, raters: chosen.map(([rater]) => rater) };
  });
}
