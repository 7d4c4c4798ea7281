import { z } from "zod";
import { modelOutputSchema, spanSchema, speakerSchema } from "../schemas";

export const qualityScoresSchema = z.object({
  sig: modelOutputSchema,
  bak: modelOutputSchema,
  ovrl: modelOutputSchema,
});

/** DNSMOS P.835, each from 1 to 5: speech, background and overall. */
export type QualityScores = z.infer<typeof qualityScoresSchema>;

export const qualityMeasurementsSchema = z.object({
  model: z.string(),
  /** Each scored window, with the spans of speech that were packed into it. */
  windows: z.array(qualityScoresSchema.extend({ ch: speakerSchema, spans: z.array(spanSchema) })),
});

export type QualityMeasurements = z.infer<typeof qualityMeasurementsSchema>;
