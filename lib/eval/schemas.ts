// The parts that the layers' schemas share. They are separate from span.ts, flags.ts and layers.ts, so that a client
// component can import those without zod.
import { z } from "zod";
import type { AudioFormat, FileDamage } from "./audio/types";
import { FLAG_KIND_NAMES, SEVERITIES } from "./flags";
import { LAYERS } from "./layers";
import { SPEAKERS, type Span } from "./span";

export const speakerSchema = z.enum(SPEAKERS);

export function createPerSpeakerSchema<Value extends z.ZodType>(valueSchema: Value) {
  return z.object({ caller: valueSchema, agent: valueSchema });
}

/** Accepts fractional milliseconds, since no release has guaranteed that stored times are integers. */
export const spanSchema = z.object({ start_ms: z.number(), end_ms: z.number() }) satisfies z.ZodType<Span>;

/** For the spans that the public API documents as integers. */
export const integerSpanSchema = z.object({ start_ms: z.int(), end_ms: z.int() }) satisfies z.ZodType<Span>;

/**
 * A model's output may be NaN or infinite, which JSON stores as null. One such value must not make a call unreadable,
 * so null is accepted. The type stays `number`: arithmetic treats null as 0.
 */
export const modelOutputSchema = z.number().nullable() as z.ZodType<number>;

export const audioFormatSchema = z.object({
  codec: z.string(),
  sample_rate: z.number(),
  channels: z.int(),
}) satisfies z.ZodType<AudioFormat>;

export const fileDamageSchema = z.object({
  missing_ms: z.number(),
  undecodable_spans: z.array(spanSchema),
}) satisfies z.ZodType<FileDamage>;

export const notMeasuredSchema = z.object({
  layer: z.enum(LAYERS),
  /** Set when only these checks of the layer are missing, such as timing on a mono recording. */
  checks: z.array(z.string()).optional(),
  reason: z.string(),
});

export const flagSchema = z.object({
  kind: z.enum(FLAG_KIND_NAMES),
  /** The speaker whose channel has the fault. */
  ch: speakerSchema,
  ...integerSpanSchema.shape,
  /** Distinguishes flags of one kind on one span, such as two rules that both failed. */
  subject: z.string().optional(),
  severity: z.enum(SEVERITIES),
  /** From 0 to 1. */
  confidence: z.number(),
  /** One plain sentence that states what was measured. */
  message: z.string(),
  /**
   * The values behind the flag, displayed unchanged. A key's suffix is its unit: `_ms`, `_db`, `_dbfs`, `_hz`, `_ratio`.
   * Entity flags have `logged` and `heard`.
   */
  evidence: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
