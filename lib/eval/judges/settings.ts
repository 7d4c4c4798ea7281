import { z } from "zod";
import { SEVERITIES } from "../flags";
import { criterionSchema, DEFAULT_CRITERIA } from "./criteria";
import { DIMENSION_NAMES } from "./dimensions";

const phraseSchema = z
  .string()
  .trim()
  .max(500)
  .regex(/[\p{L}\p{N}]/u, "A phrase needs at least one word.");

const phraseRuleSchema = z.object({
  id: z.string().regex(/^[\w-]{1,40}$/),
  name: z.string().trim().min(1, "Give each rule a name.").max(60),
  kind: z.enum(["required", "forbidden"]),
  /** Any one of them satisfies a required rule or violates a forbidden one. */
  phrases: z.array(phraseSchema).min(1, "Give each rule at least one phrase.").max(50),
  /** For a required phrase: how soon after the start of the call it must begin. */
  within_s: z.number().positive().max(36_000).nullable().default(null),
  severity: z.enum(SEVERITIES).default("major"),
});

const hasUniqueIds = (items: { id: string }[]) => new Set(items.map(({ id }) => id)).size === items.length;

/** A null limit turns its rule off. */
export const rulesSchema = z.object({
  phrases: z.array(phraseRuleSchema).max(100).refine(hasUniqueIds, "Two rules share an id.").default([]),
  tool_errors: z.boolean().default(true),
  slow_tool_ms: z.int().min(100).max(600_000).nullable().default(8000),
  loop_repeats: z.int().min(2).max(20).nullable().default(3),
});

/** The judging requests to make when a provider is enabled. */
export const judgePlanSchema = z.object({
  text: z.boolean().default(true),
  criteria: z
    .array(criterionSchema)
    .max(30)
    .refine(hasUniqueIds, "Two criteria share an id.")
    .default(DEFAULT_CRITERIA),
  /** The team's policies and facts, for the text judge. */
  notes: z.string().trim().max(20_000).default(""),
  pairwise: z.boolean().default(true),
  dimensions: z.array(z.enum(DIMENSION_NAMES)).default(DIMENSION_NAMES),
  clips_per_call: z.int().min(1).max(10).default(2),
  unflagged_share: z.number().min(0).max(1).default(0.03),
  voice_audit: z.boolean().default(true),
});

export const judgeSettingsSchema = z.object({ rules: rulesSchema.prefault({}), plan: judgePlanSchema.prefault({}) });

export type PhraseRule = z.infer<typeof phraseRuleSchema>;
export type Rules = z.infer<typeof rulesSchema>;
export type JudgePlan = z.infer<typeof judgePlanSchema>;
export type JudgeSettings = z.infer<typeof judgeSettingsSchema>;
