import { FLAG_KINDS, type FlagKind } from "@/lib/eval/flags";
import { MetricAggregator } from "@/lib/eval/metrics/aggregator";
import { listFailureReasons } from "@/lib/features/test-calls/live/failure-reasons";
import { formatPlural } from "@/lib/shared/format";
import { type GateBaseline, listBaselineNotes, runBaselineChecks } from "./baseline";
import { type GateCall, getFlagKindFailure, listExcludedFlagNotes } from "./calls";
import type { GateConfig } from "./config";
import { runExpectationChecks } from "./expectations";
import { runLimitChecks } from "./limits";
import { createGateCheck, type GateCheck, type GateResult } from "./result";

function runFlagCheck(calls: GateCall[], kind: FlagKind): GateCheck {
  const reasons = calls.flatMap((call) => {
    const failure = getFlagKindFailure(call, kind);
    return failure ? `${call.name}: ${failure}` : [];
  });
  const actual = reasons.length > 0 ? `fails in ${formatPlural(reasons.length, "call")}` : "none";
  return createGateCheck({
    group: "flags",
    name: `${FLAG_KINDS[kind].label} flags`,
    actual,
    expected: "none",
    reasons,
  });
}

function runCleanCallCheck({ name, report }: GateCall): GateCheck {
  const reasons = listFailureReasons(report);
  return createGateCheck({
    group: "calls",
    name,
    actual: formatPlural(reasons.length, "fault"),
    expected: "no faults",
    reasons,
  });
}

export function hasConfiguredChecks({ limits, fail_on, expect, every_call_clean }: GateConfig): boolean {
  return limits.length + fail_on.length + expect.length > 0 || every_call_clean;
}

/** Runs every check that `config` and `baseline` define. */
export function runGate(calls: GateCall[], config: GateConfig, baseline?: GateBaseline): GateResult {
  const aggregator = MetricAggregator.of(calls.map(({ metrics }) => metrics));
  const checks = [
    ...runLimitChecks(calls, aggregator, config),
    ...(baseline ? runBaselineChecks(calls, aggregator, baseline, config) : []),
    ...config.fail_on.map((kind) => runFlagCheck(calls, kind)),
    ...runExpectationChecks(calls, config.expect),
    ...(config.every_call_clean ? calls.map(runCleanCallCheck) : []),
  ];
  return {
    passed: calls.length > 0 && checks.every(({ outcome }) => outcome !== "fail"),
    calls: calls.length,
    checks,
    notes: [...(baseline ? listBaselineNotes(calls, baseline, config) : []), ...listExcludedFlagNotes(calls)],
  };
}
