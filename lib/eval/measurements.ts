import { z } from "zod";
import { judgeMeasurementsSchema } from "./judges/types";
import { qualityMeasurementsSchema } from "./quality/types";
import { audioFormatSchema, fileDamageSchema, notMeasuredSchema } from "./schemas";
import { signalMeasurementsSchema } from "./signal/types";
import { wordsMeasurementsSchema } from "./words/types";

/** Increment when the stored format changes. Every earlier version must still parse. */
export const MEASUREMENTS_VERSION = 2;

const versionSchema = z
  .int()
  .min(1)
  .max(MEASUREMENTS_VERSION, {
    error: ({ input }) =>
      `Measurements version ${input} is from a later release; this release reads up to version ${MEASUREMENTS_VERSION}. Upgrade Hearsay.`,
  });

export const parameterHashesSchema = z.object({ signal: z.string(), quality: z.string(), words: z.string() });

export type ParameterHashes = z.infer<typeof parameterHashesSchema>;

export const measurementsSchema = z.object({
  /** Absent in version 1, which release 0.1.0 wrote. */
  version: versionSchema.optional(),
  /** The hash of each layer's parameters when the call was measured. Absent in version 1. */
  parameter_hashes: parameterHashesSchema.optional(),
  audio: audioFormatSchema,
  duration_ms: z.number(),
  damage: fileDamageSchema.optional(),
  signal: signalMeasurementsSchema,
  quality: qualityMeasurementsSchema.optional(),
  words: wordsMeasurementsSchema.optional(),
  judges: judgeMeasurementsSchema.optional(),
  /** Layers that failed or were not requested. */
  skipped: z.array(notMeasuredSchema),
});

/** The models' results for one call. A report can be rebuilt from them without the audio. */
export type Measurements = z.infer<typeof measurementsSchema>;

/**
 * Validates the stored measurements of `callId`. Returns `json` itself, because zod's copy omits unknown keys and
 * measurements are written back after each reflag. No schema under `measurementsSchema` may therefore have a default
 * or a transform.
 */
export function parseStoredMeasurements(json: unknown, callId: number): Measurements {
  const [issue] = measurementsSchema.safeParse(json).error?.issues ?? [];
  if (!issue) return json as Measurements;
  // Not a ZodError, which a route would report as an error in the request.
  throw new Error(`Cannot read ${["measurements", ...issue.path].join(".")} of call ${callId}. ${issue.message}`);
}
