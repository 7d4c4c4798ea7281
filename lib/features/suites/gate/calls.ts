import type { CallLog } from "@/lib/eval/call-log";
import { FLAG_KINDS, type Flag, type FlagKind } from "@/lib/eval/flags";
import { MetricAggregator } from "@/lib/eval/metrics/aggregator";
import {
  type CallMetrics,
  computeCallMetrics,
  getFlagJudge,
  getUncheckedReason,
  type JudgePredicate,
  withTrustedJudges,
} from "@/lib/eval/metrics/call-metrics";
import { METRICS } from "@/lib/eval/metrics/metrics";
import type { Report } from "@/lib/eval/report";
import { formatPlural } from "@/lib/shared/format";

/** An evaluated call without the flags and results of untrusted judges. */
export interface GateCall {
  /** Stable across runs: the call's `scenario` tag, else its id. */
  name: string;
  report: Report;
  metrics: CallMetrics;
  /** The judge and version of each excluded flag. */
  set_aside: string[];
}

export function createGateCall(report: Report, log: CallLog | null, isTrusted: JudgePredicate): GateCall {
  const getUntrustedJudge = (flag: Flag) => {
    const flagJudge = getFlagJudge(flag);
    return flagJudge && !isTrusted(flagJudge.judge, flagJudge.version)
      ? `${flagJudge.judge} (${flagJudge.version})`
      : undefined;
  };
  return {
    name: log?.tags.scenario ?? report.call_id,
    report: { ...report, flags: report.flags.filter((flag) => !getUntrustedJudge(flag)) },
    metrics: withTrustedJudges(computeCallMetrics(report, log), isTrusted),
    set_aside: report.flags.flatMap((flag) => getUntrustedJudge(flag) ?? []),
  };
}

export function listExcludedFlagNotes(calls: GateCall[]): string[] {
  const excludedJudges = calls.flatMap(({ set_aside }) => set_aside);
  if (excludedJudges.length === 0) return [];
  return [
    `${formatPlural(excludedJudges.length, "flag")} from uncalibrated judges did not count: ${[...new Set(excludedJudges)].join(", ")}.`,
  ];
}

export const NO_JUDGE_REASON = "No rule or calibrated judge gave an answer.";

/** Returns the reason why the call was not checked for `kind`, or undefined if it was. */
export function getKindUncheckedReason({ report, metrics }: GateCall, kind: FlagKind): string | undefined {
  const reason = getUncheckedReason(report, { layer: FLAG_KINDS[kind].layer, name: kind });
  if (reason || !METRICS[`flags.${kind}`].judged) return reason;
  return MetricAggregator.of([metrics]).aggregate(`flags.${kind}`) ? undefined : NO_JUDGE_REASON;
}

/** Returns a failure reason if `call` has a flag of `kind` or was not checked for it. */
export function getFlagKindFailure(call: GateCall, kind: FlagKind): string | undefined {
  const flagCount = call.report.flags.filter((flag) => flag.kind === kind).length;
  if (flagCount > 0) return formatPlural(flagCount, `${kind} flag`);
  const reason = getKindUncheckedReason(call, kind);
  return reason && `${kind} was not measured. ${reason}`;
}
