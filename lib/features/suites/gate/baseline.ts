import { z } from "zod";
import { MetricAggregator } from "@/lib/eval/metrics/aggregator";
import { type CallMetrics, callMetricsSchema, withTrustedJudges } from "@/lib/eval/metrics/call-metrics";
import {
  COMPARISON_OUTCOME_LABELS,
  compareMetrics,
  type MetricChange,
  MIN_CALLS,
  MIN_PAIRS,
} from "@/lib/eval/metrics/compare";
import { formatDifference, formatMetricInterval, formatWithUnit } from "@/lib/eval/metrics/format";
import { METRIC_NAMES, METRICS } from "@/lib/eval/metrics/metrics";
import type { GateCall } from "./calls";
import { createJudgePredicate, type GateConfig, toEvalSettings } from "./config";
import { getMissingMetricReason, listUnmeasuredReasons } from "./limits";
import { createGateCheck, type GateCheck } from "./result";

/** Below this fraction, shared names are likely coincidental, and pairing would discard the other calls. */
const MIN_PAIRED_FRACTION = 0.8;

/** Excludes the caller's audio quality, which a release does not affect. */
const GATED_METRICS = METRIC_NAMES.filter(
  (name) => METRICS[name].margin !== undefined && name !== "dnsmos_caller" && name !== "flags.noisy-caller",
);

/** The baseline file format, whose keys are public. It holds only numbers and call names, so it can be committed. */
export const baselineSchema = z.object({
  hearsay_baseline: z.literal(1),
  thresholds: z.record(z.string(), z.number()),
  calls: z.array(z.object({ name: z.string(), figures: callMetricsSchema })).min(1),
});

export type GateBaseline = z.infer<typeof baselineSchema>;

export function createBaseline(calls: GateCall[], config: GateConfig): GateBaseline {
  const { thresholds } = toEvalSettings(config);
  return { hearsay_baseline: 1, thresholds, calls: calls.map(({ name, metrics }) => ({ name, figures: metrics })) };
}

type NamedMetrics = Pick<GateCall, "name" | "metrics">;

function listBaselineCalls(baseline: GateBaseline): NamedMetrics[] {
  return baseline.calls.map((call) => ({ name: call.name, metrics: call.figures }));
}

/** Pairs calls by name. Returns no pairs unless they cover `MIN_PAIRED_FRACTION` of the larger side. */
function pairCallsByName(before: NamedMetrics[], after: NamedMetrics[]): [CallMetrics, CallMetrics][] {
  const beforeByName = Map.groupBy(before, ({ name }) => name);
  const pairs = after.flatMap(({ name, metrics }): [CallMetrics, CallMetrics][] => {
    const match = beforeByName.get(name)?.shift();
    return match ? [[match.metrics, metrics]] : [];
  });
  return pairs.length >= MIN_PAIRED_FRACTION * Math.max(before.length, after.length) ? pairs : [];
}

function createChangeChecks(
  { metric, before, after, difference, interval, verdict }: MetricChange,
  unmeasuredReasons: string[],
): GateCheck[] {
  // Omit the check if there is no baseline value, or no occurrence on either side.
  if (!before || (!after && METRICS[metric].occasional && unmeasuredReasons.length === 0)) return [];
  if (before.value === 0 && after?.value === 0 && unmeasuredReasons.length === 0) return [];
  const change = difference === null ? "" : formatDifference(metric, difference);
  const reasons = [...unmeasuredReasons];
  if (!after && reasons.length === 0) reasons.push(getMissingMetricReason(metric));
  if (verdict === "worse" && interval) {
    reasons.unshift(
      `Worse than the baseline by ${change} (${formatMetricInterval(metric, interval, formatDifference)}).`,
    );
  }
  const check = createGateCheck({
    group: "baseline",
    name: METRICS[metric].label,
    actual:
      after && verdict
        ? `${formatWithUnit(metric, after.value)} (${change}, ${COMPARISON_OUTCOME_LABELS[verdict].toLowerCase()})`
        : "not measured",
    expected: `no worse than ${formatWithUnit(metric, before.value)}`,
    value: after?.value ?? null,
    reasons,
  });
  return [verdict === "unclear" && check.outcome === "pass" ? { ...check, outcome: "undecided" } : check];
}

export function runBaselineChecks(
  calls: GateCall[],
  aggregator: MetricAggregator,
  baseline: GateBaseline,
  config: GateConfig,
): GateCheck[] {
  const isTrusted = createJudgePredicate(config);
  const baselineCalls = listBaselineCalls(baseline).map(({ name, metrics }) => ({
    name,
    metrics: withTrustedJudges(metrics, isTrusted),
  }));
  const changes = compareMetrics(MetricAggregator.of(baselineCalls.map(({ metrics }) => metrics)), aggregator, {
    metrics: GATED_METRICS,
    pairs: pairCallsByName(baselineCalls, calls),
  });
  const checks = changes.flatMap((change) => {
    // The fraction of calls that was also unmeasured in the baseline is not a regression.
    const baselineUnmeasuredFraction = 1 - (change.before?.calls ?? 0) / baselineCalls.length;
    return createChangeChecks(
      change,
      listUnmeasuredReasons(change.metric, calls, baselineUnmeasuredFraction + config.allow_unmeasured + 1e-9),
    );
  });
  if (changes.some(({ interval }) => interval)) return checks;
  const sampleSizeCheck = createGateCheck({
    group: "baseline",
    name: "Enough calls to compare",
    actual: `${baselineCalls.length} then, ${calls.length} now`,
    expected: `${MIN_CALLS} on each side, or ${MIN_PAIRS} of the same names`,
    reasons: ["There are too few calls for any change to show."],
  });
  return [sampleSizeCheck, ...checks];
}

/** Lists the differences in models and thresholds between `calls` and `baseline`. */
export function listBaselineNotes(calls: GateCall[], baseline: GateBaseline, config: GateConfig): string[] {
  const collectModels = (side: NamedMetrics[]) => new Set(side.flatMap(({ metrics }) => Object.values(metrics.models)));
  const baselineModels = collectModels(listBaselineCalls(baseline));
  const models = [...collectModels(calls)].filter((model) => !baselineModels.has(model));
  const thresholds = Object.entries(toEvalSettings(config).thresholds)
    .filter(([name, value]) => baseline.thresholds[name] !== value)
    .map(([name]) => name);
  return [
    ...(models.length > 0 ? [`The baseline was not measured with ${models.join(", ")}.`] : []),
    ...(thresholds.length > 0 ? [`The baseline had other thresholds: ${thresholds.join(", ")}.`] : []),
  ];
}
