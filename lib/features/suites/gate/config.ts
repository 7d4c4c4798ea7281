import { z } from "zod";
import { FLAG_KIND_NAMES } from "@/lib/eval/flags";
import { rulesSchema } from "@/lib/eval/judges/settings";
import { LAYERS, LOCAL_LAYERS } from "@/lib/eval/layers";
import type { JudgePredicate } from "@/lib/eval/metrics/call-metrics";
import { getLimitError, METRIC_NAMES, METRICS, type MetricName, type MetricUnit } from "@/lib/eval/metrics/metrics";
import { DEFAULT_SETTINGS, type EvalSettings } from "@/lib/eval/settings";
import { THRESHOLD_NAMES, thresholdChangesSchema } from "@/lib/eval/thresholds";
import { wordsSettingsSchema } from "@/lib/eval/words/settings";

export const GATE_FILE = "hearsay-gate.yaml";

/** For each unit, the accepted suffixes and their multipliers. */
const SUFFIX_MULTIPLIERS: Partial<Record<MetricUnit, Record<string, number>>> = {
  ms: { ms: 1, s: 1000 },
  share: { "%": 0.01 },
};

function parseLimit(name: MetricName, input: number | string): number {
  if (typeof input === "number") return input;
  const [, number, suffix = ""] = /^(\d+(?:\.\d+)?)\s*(ms|s|%)?$/.exec(input.trim()) ?? [];
  return Number(number) * (suffix ? (SUFFIX_MULTIPLIERS[METRICS[name].unit]?.[suffix] ?? Number.NaN) : 1);
}

const limitsSchema = z
  .partialRecord(z.enum(METRIC_NAMES), z.union([z.number(), z.string()], "A limit is a number."))
  .transform((limits, context) =>
    METRIC_NAMES.flatMap((metric) => {
      const input = limits[metric];
      if (input === undefined) return [];
      const limit = parseLimit(metric, input);
      const message = Number.isNaN(limit) ? `"${input}" is no limit for this metric.` : getLimitError(metric, limit);
      if (message) context.addIssue({ code: "custom", message, path: [metric] });
      return { metric, limit };
    }),
  );

/** A failure that one call is known to have had. */
const expectationSchema = z.strictObject({
  call: z.string(),
  kind: z.enum(FLAG_KIND_NAMES),
  subject: z.string().optional(),
  /** "fixed" tests the agent; "flagged" tests the thresholds and rules that detect the failure. */
  must_be: z.enum(["fixed", "flagged"]).default("fixed"),
  /** The failure's span. It applies only to a recording of `recording_ms`; otherwise the whole call is searched. */
  at: z.strictObject({ start_ms: z.number(), end_ms: z.number(), recording_ms: z.number() }).optional(),
  note: z.string().optional(),
});

export type Expectation = z.infer<typeof expectationSchema>;

/** Every object is strict, so that a misspelled key is an error and not a skipped check. */
export const gateConfigSchema = z.strictObject({
  limits: limitsSchema.prefault({}),
  fail_on: z.array(z.enum(FLAG_KIND_NAMES)).default([]),
  expect: z.array(expectationSchema).default([]),
  every_call_clean: z.boolean().default(false),
  /** Relative to this file. */
  baseline: z.string().optional(),
  /** The maximum fraction of calls that may lack a measurement that a limit needs. */
  allow_unmeasured: z.number().min(0).lt(1).default(0),
  layers: z.array(z.enum(LAYERS)).default([...LOCAL_LAYERS]),
  thresholds: z.partialRecord(z.enum(THRESHOLD_NAMES), z.number()).pipe(thresholdChangesSchema).default({}),
  key_terms: wordsSettingsSchema.shape.key_terms,
  rules: rulesSchema.strict().prefault({}),
  calibrated_judges: z.array(z.strictObject({ judge: z.string(), version: z.string() })).default([]),
  count_uncalibrated_judges: z.boolean().default(false),
});

export type GateConfig = z.infer<typeof gateConfigSchema>;

export function toEvalSettings({ thresholds, key_terms, rules }: GateConfig): EvalSettings {
  return {
    thresholds: { ...DEFAULT_SETTINGS.thresholds, ...thresholds },
    words: { ...DEFAULT_SETTINGS.words, key_terms },
    judges: { ...DEFAULT_SETTINGS.judges, rules },
  };
}

export function createJudgePredicate({ calibrated_judges, count_uncalibrated_judges }: GateConfig): JudgePredicate {
  return (judge, version) =>
    count_uncalibrated_judges || calibrated_judges.some((entry) => entry.judge === judge && entry.version === version);
}
