import { FLAG_KIND_NAMES, FLAG_KINDS, type FlagKind } from "../flags";
import type { NotMeasured } from "../layers";
import type { Report } from "../report";
import type { HealthFinding } from "../signal/types";

const TIMING_KINDS: FlagKind[] = [
  "slow-response",
  "talk-over",
  "slow-barge-in",
  "false-stop",
  "mid-turn-silence",
  "echo",
];

/** Clipping is a fault whoever speaks. */
const ROLE_DEPENDENT_KINDS = FLAG_KIND_NAMES.filter((kind) => kind !== "clipping");

/** Whether a finding leaves part of the call unchecked. */
export function isWithholdingFinding(finding: HealthFinding): boolean {
  return isRoleQuestion(finding) || ["log-mismatch", "recording-truncated", "channel-offset"].includes(finding.kind);
}

/** The report without the flags and metrics that its health findings invalidate. Those are listed as not measured. */
export function withholdInvalidResults(report: Report): Report {
  if (report.health.some(isRoleQuestion)) {
    const reason = "The caller's channel has not been confirmed.";
    const withheld = withholdTiming(report, ROLE_DEPENDENT_KINDS, reason);
    return {
      ...withheld,
      not_measured: [...withheld.not_measured, { layer: "quality", reason }],
      quality: { caller: null, agent: null },
      words: { ...report.words, independent_wer: null, disagreement: null, entities: null },
      judges: { ...report.judges, rules: [], verdicts: [], comparisons: [], voice_audit: null },
    };
  }
  const hasChannelOffset = report.health.some(({ kind }) => kind === "channel-offset");
  return hasChannelOffset ? withholdTiming(report, TIMING_KINDS, "The two channels are out of step.") : report;
}

/** Removes the timing metrics, and the flags of `kinds`. */
function withholdTiming(report: Report, kinds: FlagKind[], reason: string): Report {
  const notMeasured = [...Map.groupBy(kinds, (kind) => FLAG_KINDS[kind].layer)].map(
    ([layer, checks]): NotMeasured => ({ layer, checks: layer === "signal" ? ["timing", ...checks] : checks, reason }),
  );
  return {
    ...report,
    not_measured: [...notMeasured, ...report.not_measured],
    turns: report.turns.map((turn) => ({ ...turn, response_gap_ms: null, tool_in_gap: false, stop_latency_ms: null })),
    response_gaps: [],
    overlaps: [],
    flags: report.flags.filter(({ kind }) => !kinds.includes(kind)),
    signal: { ...report.signal, response_gap_ms: null, stop_latency_ms: null, pause_ms: null },
  };
}

/** Whether a finding asks a user which channel is the caller's. */
export function isRoleQuestion({ kind, corrected }: HealthFinding): boolean {
  return !corrected && (kind === "unknown-roles" || kind === "swapped-channels");
}
