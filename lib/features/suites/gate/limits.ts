import type { MetricAggregator } from "@/lib/eval/metrics/aggregator";
import { getUncheckedReason } from "@/lib/eval/metrics/call-metrics";
import { formatLimit, formatSampleSize, formatWithUnit } from "@/lib/eval/metrics/format";
import { isPastLimit, METRICS, type MetricName } from "@/lib/eval/metrics/metrics";
import { formatPlural } from "@/lib/shared/format";
import { type GateCall, NO_JUDGE_REASON } from "./calls";
import type { GateConfig } from "./config";
import { createGateCheck, type GateCheck } from "./result";

/** Lists the reasons why `metric` was not measured, if the fraction of such calls exceeds `allowedFraction`. */
export function listUnmeasuredReasons(metric: MetricName, calls: GateCall[], allowedFraction: number): string[] {
  const { check } = METRICS[metric];
  const unmeasuredCalls = calls.flatMap(({ name, report }) => {
    const reason = check && getUncheckedReason(report, check);
    return reason ? { name, reason } : [];
  });
  if (unmeasuredCalls.length <= allowedFraction * calls.length) return [];
  return [...Map.groupBy(unmeasuredCalls, ({ reason }) => reason)].map(([reason, group]) => {
    const others = group.length > 1 ? ` and ${formatPlural(group.length - 1, "other call")}` : "";
    return `Not measured in ${group[0]?.name}${others}. ${reason}`;
  });
}

export function getMissingMetricReason(metric: MetricName): string {
  if (metric === "wer") return "No call has both a reference transcript and a live one.";
  if (metric === "backlog" || metric.startsWith("confirmed")) return "Only the dashboard has reviewers' verdicts.";
  return METRICS[metric].judged ? NO_JUDGE_REASON : "No call had anything to measure it on.";
}

export function runLimitChecks(
  calls: GateCall[],
  aggregator: MetricAggregator,
  { limits, allow_unmeasured }: GateConfig,
): GateCheck[] {
  return limits.map(({ metric, limit }) => {
    const aggregate = metric.startsWith("confirmed") ? null : aggregator.aggregate(metric);
    const reasons = listUnmeasuredReasons(metric, calls, allow_unmeasured);
    if (!aggregate && reasons.length === 0) reasons.push(getMissingMetricReason(metric));
    if (aggregate && isPastLimit(metric, aggregate.value, limit)) {
      reasons.unshift(`Past its limit, over ${formatSampleSize(metric, aggregate)}.`);
    }
    return createGateCheck({
      group: "limits",
      name: METRICS[metric].label,
      actual: aggregate ? formatWithUnit(metric, aggregate.value) : "not measured",
      expected: formatLimit(metric, limit),
      value: aggregate?.value ?? null,
      reasons,
    });
  });
}
