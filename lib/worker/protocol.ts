import { z } from "zod";
import type { CallLog } from "@/lib/eval/call-log";
import { LAYERS } from "@/lib/eval/layers";
import { type Measurements, measurementsSchema } from "@/lib/eval/measurements";
import type { EvalSettings } from "@/lib/eval/settings";
import type { StatedAlignment } from "@/lib/eval/signal/types";

export const LEASE_MS = 30_000;
export const LEASE_RENEWAL_INTERVAL_MS = 5000;

/** The response status when a lease has expired or was released. The worker then abandons the job. */
export const LEASE_ENDED_STATUS = 409;

/** The response status for a worker of another release, whose measurements may have another format. */
export const WRONG_RELEASE_STATUS = 426;

/** Sent with every check-in and claim. */
export const workerIdentitySchema = z.object({
  name: z.string().min(1).max(200),
  release: z.string().max(50),
  /** The number of calls that it evaluates concurrently, and the thread count for each. */
  slots: z.int().min(1),
  threads: z.int().min(1),
  dispatch: z.enum(["polling", "bullmq"]),
});

export type WorkerIdentity = z.infer<typeof workerIdentitySchema>;

export interface RegistrationResponse {
  /** The name of the BullMQ queue that the server publishes to; null if the server has no Redis URL. */
  queue: string | null;
}

/** A BullMQ message. Redis stores no other data about a call. */
export interface JobMessage {
  job: number;
}

/** A call's uploaded files, and the files that a worker derives from them. */
export const ORIGINAL_FILES = ["audio", "caller", "agent"] as const;
export const DERIVED_FILES = ["playback.wav", "peaks.bin"] as const;

export type OriginalFile = (typeof ORIGINAL_FILES)[number];
export type DerivedFile = (typeof DERIVED_FILES)[number];

export interface Assignment {
  lease: string;
  call_id: string;
  file_per_speaker: boolean;
  log: CallLog | null;
  alignment: StatedAlignment;
  settings: EvalSettings;
  previous?: Measurements;
}

const evaluationFailureSchema = z.discriminatedUnion("type", [
  // Caused by the call.
  z.object({ type: z.literal("failed"), message: z.string(), retry: z.boolean() }),
  // Caused by the environment: a killed process, a full disk or the network.
  z.object({ type: z.literal("interrupted"), message: z.string() }),
]);

export type EvaluationFailure = z.infer<typeof evaluationFailureSchema>;

const workerReportSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("alive") }),
  z.object({ type: z.literal("progress"), message: z.string() }),
  z.object({ type: z.literal("layer"), layer: z.enum(LAYERS), measurements: measurementsSchema }),
  z.object({ type: z.literal("done"), measurements: measurementsSchema }),
  // The worker is stopping and releases the job.
  z.object({ type: z.literal("returned") }),
  ...evaluationFailureSchema.options,
]);

export type WorkerReport = z.infer<typeof workerReportSchema>;

/** Throws a ZodError if `json` is invalid. Returns `json` itself, because zod's copy omits and reorders keys. */
export function parseWorkerReport(json: unknown): WorkerReport {
  workerReportSchema.parse(json);
  return json as WorkerReport;
}
