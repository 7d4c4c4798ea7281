import type { Flag } from "../flags";
import type { NotMeasured } from "../layers";
import type { Measurements } from "../measurements";
import type { EvalSettings } from "../settings";
import type { TimelineEvent } from "../timeline/types";
import { DIMENSIONS } from "./dimensions";
import { JUDGE_LABELS } from "./names";
import {
  DIFFERENT_WORDS_DELIVERY_CONFIDENCE,
  FAILED_CRITERION_CONFIDENCE,
  SAME_WORDS_DELIVERY_CONFIDENCE,
  SAME_WORDS_RATIO,
} from "./parameters";
import { runRules } from "./rules/run";
import type { CriterionResult, JudgeFindings, JudgeMeasurements, JudgeName, PairwiseComparison } from "./types";

interface JudgesInput {
  measurements: Measurements;
  events: TimelineEvent[];
  /** Part of the call is missing from the recording. */
  isTruncated: boolean;
  settings: EvalSettings;
}

const EMPTY_JUDGE_MEASUREMENTS: JudgeMeasurements = {
  verdicts: [],
  comparisons: [],
  voice_audit: null,
  not_judged: [],
  input_tokens: 0,
  output_tokens: 0,
  cost_usd: 0,
};

/**
 * The check to list as not measured. It is the judge's flag kind, if any, so that a gate on that kind cannot pass
 * unchecked.
 */
const CHECK_BY_JUDGE: Record<JudgeName, string> = { text: "content", pairwise: "delivery", voice_audit: "voice-audit" };

const NO_PROVIDER: NotMeasured = {
  layer: "judges",
  checks: ["delivery", "text-judge", "voice-audit"],
  reason: "No model has judged this call; only the rules ran.",
};

function createContentFlags({ id, name, severity, outcome, rationale, citations, version }: CriterionResult): Flag[] {
  const [citation] = citations;
  if (outcome !== "fail" || !citation) return [];
  return [
    {
      kind: "content",
      ch: "agent",
      subject: id,
      start_ms: citation.start_ms,
      end_ms: citation.end_ms,
      severity,
      confidence: FAILED_CRITERION_CONFIDENCE,
      message: `The text judge failed this call on “${name}”.`,
      evidence: { criterion: name, rationale, judge: version },
    },
  ];
}

function createDeliveryFlag({
  id,
  dimension,
  focus,
  shared_words_ratio,
  clip_first,
  version,
}: PairwiseComparison): Flag {
  const hasSameWords = (shared_words_ratio ?? 0) >= SAME_WORDS_RATIO;
  return {
    kind: "delivery",
    ch: "agent",
    subject: dimension,
    ...focus,
    severity: "minor",
    confidence: hasSameWords ? SAME_WORDS_DELIVERY_CONFIDENCE : DIFFERENT_WORDS_DELIVERY_CONFIDENCE,
    message: `The audio judge found this worse than the reference for ${DIMENSIONS[dimension].label.toLowerCase()}, in both orders.`,
    evidence: { dimension, rationale: clip_first.rationale, comparison: id, judge: version },
  };
}

/** Runs the rules, and turns the providers' stored answers into flags. */
export function interpretJudges({ measurements, events, isTruncated, settings }: JudgesInput): JudgeFindings {
  const rules = runRules(events, measurements, settings.judges.rules, isTruncated);
  const answers = measurements.judges ?? EMPTY_JUDGE_MEASUREMENTS;
  const compared = answers.comparisons.length;
  const disagreed = answers.comparisons.filter(({ outcome }) => outcome === "order_bias").length;

  return {
    flags: [
      ...rules.flags,
      ...answers.verdicts.flatMap(createContentFlags),
      ...answers.comparisons.filter(({ outcome }) => outcome === "worse").map(createDeliveryFlag),
    ],
    not_measured: [
      ...rules.results.flatMap(({ id, reason }): NotMeasured[] =>
        reason ? [{ layer: "judges", checks: [id === "slow-tool" ? id : "content"], reason }] : [],
      ),
      ...answers.not_judged.map(
        ({ judge, reason }): NotMeasured => ({
          layer: "judges",
          checks: [CHECK_BY_JUDGE[judge]],
          reason: `${JUDGE_LABELS[judge]}: not judged. ${reason}`,
        }),
      ),
      ...(measurements.judges ? [] : [NO_PROVIDER]),
    ],
    summary: {
      ...answers,
      rules: rules.results,
      provider_ran: measurements.judges !== undefined,
      order_bias: compared > 0 ? { disagreed, compared, rate: disagreed / compared } : null,
    },
  };
}
