import { z } from "zod";
import { MAX_RECORDING_MS } from "@/lib/eval/audio/types";

/** An omitted field is estimated from the recording and its log. */
export const alignmentSchema = z.object({
  caller_channel: z.int().min(0).max(1).optional(),
  offset_ms: z.int().min(-MAX_RECORDING_MS).max(MAX_RECORDING_MS).optional(),
});

export type UserAlignment = z.infer<typeof alignmentSchema>;
