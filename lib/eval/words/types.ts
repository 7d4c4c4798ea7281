import { z } from "zod";
import type { Flag } from "../flags";
import type { NotMeasured } from "../layers";
import { modelOutputSchema, spanSchema, speakerSchema } from "../schemas";
import type { HealthFinding } from "../signal/types";
import type { TimelineEvent } from "../timeline/types";

export const timedWordSchema = spanSchema.extend({ text: z.string() });

export type TimedWord = z.infer<typeof timedWordSchema>;

const utteranceSchema = spanSchema.extend({ words: z.array(timedWordSchema) });

/** Speech with no long pause in it. `words` is empty if the recognizer returned none. */
export type Utterance = z.infer<typeof utteranceSchema>;

const rescoringResultSchema = z.object({
  /** The best alternative hypothesis to the logged text. Empty for the hypothesis that nothing was spoken. */
  heard: z.string(),
  /** The natural log of the odds of the alternative hypothesis. Below 0, the logged text is more likely. */
  margin: modelOutputSchema,
});

/** The result of rescoring one discrepancy between the log and the transcript against the audio. */
export type RescoringResult = z.infer<typeof rescoringResultSchema>;

export const quantizationSchema = z.enum(["int8", "float32"]);

export type Quantization = z.infer<typeof quantizationSchema>;

export const wordsMeasurementsSchema = z.object({
  model: z.string(),
  /** The local model's arithmetic, which depends on the CPU. Absent in version 1, or if the local model did not run. */
  quantization: quantizationSchema.optional(),
  /** The language that the recognizer was set to. */
  language: z.string(),
  /** The independent transcript, made without the log. A channel that was not transcribed is absent. */
  transcript: z.partialRecord(speakerSchema, z.array(utteranceSchema)),
  /** The reason for each channel that is absent from `transcript`. */
  untranscribed: z.partialRecord(speakerSchema, z.string()),
  /** Rescoring results by discrepancy key. */
  verdicts: z.record(z.string(), rescoringResultSchema),
  /** The keys of lines for which the signal layer detected no speech, but which the recognizer finds in the audio. */
  faint_lines: z.array(z.string()),
  /** By line key, the language of each line that is not in the call's language. */
  foreign_lines: z.record(z.string(), z.string()),
  cost_usd: z.number(),
});

/** The transcript and the rescoring results, with no threshold applied. */
export type WordsMeasurements = z.infer<typeof wordsMeasurementsSchema>;

const errorRateSchema = z.object({ errors: z.int(), reference_words: z.int(), rate: z.number() });

export type ErrorRate = z.infer<typeof errorRateSchema>;

export const wordsSummarySchema = z.object({
  live_wer: errorRateSchema.nullable(),
  independent_wer: errorRateSchema.nullable(),
  disagreement: errorRateSchema.nullable(),
  /** Entities in the live transcript that were checked against the audio, and how many it contradicts. */
  entities: z.object({ checked: z.int(), mismatched: z.int() }).nullable(),
  /** What a remote recognizer charged. */
  cost_usd: z.number(),
});

/** Covers the caller's speech only. */
export type WordsSummary = z.infer<typeof wordsSummarySchema>;

export interface WordsFindings {
  health: HealthFinding[];
  not_measured: NotMeasured[];
  summary: WordsSummary;
  /** The log's events and the independent transcript, in recording time. Present even when no recognizer ran. */
  events: TimelineEvent[];
  flags: Flag[];
}
