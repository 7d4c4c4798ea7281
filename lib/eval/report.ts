import { z } from "zod";
import { judgeSummarySchema } from "./judges/types";
import { LAYERS } from "./layers";
import { parameterHashesSchema } from "./measurements";
import { qualityScoresSchema } from "./quality/types";
import { audioFormatSchema, createPerSpeakerSchema, flagSchema, notMeasuredSchema } from "./schemas";
import {
  clockSchema,
  healthFindingSchema,
  overlapSchema,
  responseGapSchema,
  signalSummarySchema,
  turnSchema,
} from "./signal/types";
import { THRESHOLD_NAMES } from "./thresholds";
import { timelineEventSchema } from "./timeline/types";
import { quantizationSchema, wordsSummarySchema } from "./words/types";

const reportTurnSchema = turnSchema.extend({ quality: qualityScoresSchema.nullable() });

export type ReportTurn = z.infer<typeof reportTurnSchema>;

const provenanceSchema = z.object({
  models: z.partialRecord(z.enum(LAYERS), z.string()),
  /** The measurements' `parameter_hashes`. Absent for version 1 measurements. */
  parameters: parameterHashesSchema.optional(),
  /** Absent unless the local recognizer ran. */
  quantization: quantizationSchema.optional(),
  thresholds: z.record(z.enum(THRESHOLD_NAMES), z.number()),
});

export const reportSchema = z.object({
  call_id: z.string(),
  /** When the call took place, as an ISO 8601 timestamp; null if its files have none. */
  started_at: z.string().nullable(),
  /** The BCP 47 tag that the call was evaluated in. */
  language: z.string(),
  duration_ms: z.int(),
  audio: audioFormatSchema,
  caller_channel: z.int(),
  separate_speakers: z.boolean(),
  clock: clockSchema,
  health: z.array(healthFindingSchema),
  not_measured: z.array(notMeasuredSchema),
  turns: z.array(reportTurnSchema),
  response_gaps: z.array(responseGapSchema),
  overlaps: z.array(overlapSchema),
  flags: z.array(flagSchema),
  events: z.array(timelineEventSchema),
  signal: signalSummarySchema,
  quality: createPerSpeakerSchema(qualityScoresSchema.nullable()),
  words: wordsSummarySchema,
  judges: judgeSummarySchema,
  provenance: provenanceSchema,
});

export type Report = z.infer<typeof reportSchema>;
