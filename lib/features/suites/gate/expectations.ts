import { FLAG_KINDS, type Flag } from "@/lib/eval/flags";
import { expandSpan, hasOverlap } from "@/lib/eval/span";
import { formatClock } from "@/lib/shared/format";
import { type GateCall, getKindUncheckedReason } from "./calls";
import type { Expectation } from "./config";
import { createGateCheck, type GateCheck } from "./result";

/** The tolerance for matching a flag's span and a recording's duration. */
const TOLERANCE_MS = 250;

function findMatchingFlags({ kind, subject, at }: Expectation, { report }: GateCall): Flag[] {
  const span =
    at && Math.abs(at.recording_ms - report.duration_ms) <= TOLERANCE_MS ? expandSpan(at, TOLERANCE_MS) : undefined;
  return report.flags.filter(
    (flag) => flag.kind === kind && (!subject || flag.subject === subject) && (!span || hasOverlap(span, flag)),
  );
}

/** A rule or judge that did not run raises no flag, which must not count as a fix. */
function getSubjectUncheckedReason({ subject }: Expectation, { report, metrics }: GateCall): string | undefined {
  const byRule = report.judges.rules.some(({ id }) => id === subject);
  const byJudge = metrics.judged.some(({ judge }) => judge.endsWith(`:${subject}`));
  return !subject || byRule || byJudge ? undefined : `No rule or calibrated judge checked "${subject}".`;
}

function evaluateExpectation(expectation: Expectation, call: GateCall): { actual: string; reasons: string[] } {
  const { kind, must_be } = expectation;
  const flags = findMatchingFlags(expectation, call);
  if (flags.length > 0) {
    const reasons = flags.map(({ start_ms, message }) => `At ${formatClock(start_ms)}: ${message}`);
    return { actual: "flagged", reasons: must_be === "fixed" ? reasons : [] };
  }
  const isJudged = FLAG_KINDS[kind].layer === "judges";
  const uncheckedReason =
    getKindUncheckedReason(call, kind) ?? (isJudged ? getSubjectUncheckedReason(expectation, call) : undefined);
  if (uncheckedReason) return { actual: "not measured", reasons: [uncheckedReason] };
  return { actual: "not flagged", reasons: must_be === "flagged" ? ["This known failure was missed."] : [] };
}

export function runExpectationChecks(calls: GateCall[], expectations: Expectation[]): GateCheck[] {
  return expectations.flatMap((expectation) => {
    const { call: name, kind, must_be } = expectation;
    const outcomes = calls.filter((call) => call.name === name).map((call) => evaluateExpectation(expectation, call));
    const missing = { actual: "no such call", reasons: [`No call here is named ${name}.`] };
    return (outcomes.length > 0 ? outcomes : [missing]).map((outcome) =>
      createGateCheck({ group: "suite", name: `${name}: ${FLAG_KINDS[kind].label}`, expected: must_be, ...outcome }),
    );
  });
}
