import { z } from "zod";
import { type Flag, SEVERITIES } from "../flags";
import type { NotMeasured } from "../layers";
import { spanSchema } from "../schemas";
import { DIMENSION_NAMES } from "./dimensions";
import { JUDGE_NAMES } from "./names";

export type JudgeName = (typeof JUDGE_NAMES)[number];

const outcomeSchema = z.enum(["pass", "fail", "cant_tell"]);

export type JudgeOutcome = z.infer<typeof outcomeSchema>;

const ruleResultSchema = z.object({
  /** Also the `subject` of its flags. */
  id: z.string(),
  name: z.string(),
  outcome: outcomeSchema,
  /** Why the rule could not be decided. */
  reason: z.string().optional(),
});

export type RuleResult = z.infer<typeof ruleResultSchema>;

export type RuleViolation = Pick<Flag, "start_ms" | "end_ms" | "severity" | "confidence" | "message" | "evidence">;

/** A rule with no violation passes, unless `undecided` gives a reason why it could not be decided. */
export interface RuleCheck extends Pick<RuleResult, "id" | "name"> {
  breaches: RuleViolation[];
  undecided?: string;
}

const citationSchema = spanSchema.extend({ event_id: z.string() });

export type Citation = z.infer<typeof citationSchema>;

const criterionResultSchema = z.object({
  /** The criterion's id, and the `subject` of its flag. */
  id: z.string(),
  name: z.string(),
  severity: z.enum(SEVERITIES),
  outcome: outcomeSchema,
  rationale: z.string(),
  /** The cited events that exist, the decisive one first. */
  citations: z.array(citationSchema),
  /** Why the judge's "pass" or "fail" was replaced with "cant_tell". */
  set_aside: z.string().optional(),
  /** Prompt and model, such as "text-1/gemini-3.8-flash". */
  version: z.string(),
});

export type CriterionResult = z.infer<typeof criterionResultSchema>;

const agentClipSchema = spanSchema.extend({ spans: z.array(spanSchema) });

/** Concatenated `spans` of one call's agent channel. `start_ms` and `end_ms` enclose all of them. */
export type AgentClip = z.infer<typeof agentClipSchema>;

const referenceClipSchema = agentClipSchema.extend({
  origin: z.enum(["marked", "previous-release", "file"]),
  /** The id of the stored call that it is cut from, or a file name. */
  call_id: z.string(),
});

export type ReferenceClip = z.infer<typeof referenceClipSchema>;

const orderAnswerSchema = z.object({ better: z.enum(["clip", "reference", "neither"]), rationale: z.string() });

/** Which clip the judge preferred, independent of its position in the prompt. */
export type OrderAnswer = z.infer<typeof orderAnswerSchema>;

const pairwiseComparisonSchema = z.object({
  /** Unique in the call, and the same when the call is judged again. */
  id: z.string(),
  dimension: z.enum(DIMENSION_NAMES),
  /** The agent's speech that the clip was cut around. */
  focus: spanSchema,
  chosen_by: z.enum(["flag", "random"]),
  clip: agentClipSchema,
  reference: referenceClipSchema,
  /** Dice's coefficient of the two clips' sets of words; null when either set is empty. */
  shared_words_ratio: z.number().nullable(),
  clip_first: orderAnswerSchema,
  reference_first: orderAnswerSchema,
  /** The clip relative to the reference, or "order_bias" if `clip_first` and `reference_first` disagree. */
  outcome: z.enum(["worse", "better", "tie", "order_bias"]),
  version: z.string(),
});

export type PairwiseComparison = z.infer<typeof pairwiseComparisonSchema>;

const voiceFaultSchema = z.object({
  phrase: z.string(),
  problem: z.string(),
  /** Null when the phrase is not among the agent's words. */
  span: spanSchema.nullable(),
});

const voiceAuditSchema = z.object({
  mos: z.number(),
  rationale: z.string(),
  faults: z.array(voiceFaultSchema),
  /** The audio that was sent to the judge. */
  clip: agentClipSchema,
  version: z.string(),
});

export type VoiceAudit = z.infer<typeof voiceAuditSchema>;

const notJudgedSchema = z.object({
  judge: z.enum(JUDGE_NAMES),
  /** A retry can resolve "failed" and "budget". The others need a change to the call or the settings. */
  cause: z.enum(["failed", "budget", "no-reference", "not-possible"]),
  reason: z.string(),
});

export type NotJudged = z.infer<typeof notJudgedSchema>;

const usageSchema = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  /** Null when a model has no price. */
  cost_usd: z.number().nullable(),
});

export type JudgeUsage = z.infer<typeof usageSchema>;

export const judgeMeasurementsSchema = usageSchema.extend({
  verdicts: z.array(criterionResultSchema),
  comparisons: z.array(pairwiseComparisonSchema),
  voice_audit: voiceAuditSchema.nullable(),
  not_judged: z.array(notJudgedSchema),
});

/** The providers' answers. A cached answer counts at the cost of its original request. */
export type JudgeMeasurements = z.infer<typeof judgeMeasurementsSchema>;

export const judgeSummarySchema = judgeMeasurementsSchema.extend({
  rules: z.array(ruleResultSchema),
  /** False when only the rules ran. */
  provider_ran: z.boolean(),
  /** Comparisons whose answer changed with the order of the clips. */
  order_bias: z.object({ disagreed: z.int(), compared: z.int(), rate: z.number() }).nullable(),
});

export type JudgeSummary = z.infer<typeof judgeSummarySchema>;

export interface JudgeFindings {
  not_measured: NotMeasured[];
  summary: JudgeSummary;
  flags: Flag[];
}
