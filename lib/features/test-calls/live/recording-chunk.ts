import { z } from "zod";
import { logEventSchema } from "@/lib/eval/call-log";
import { MAX_LIVE_CALL_MS } from "./pcm";

export const MAX_RECORDING_CHUNK_MS = 10_000;

/** A chunk of a call in progress, uploaded by the browser. Uploads are idempotent. */
export const recordingChunkSchema = z.object({
  release_id: z.int(),
  from_ms: z
    .int()
    .min(0)
    .max(MAX_LIVE_CALL_MS + MAX_RECORDING_CHUNK_MS),
  caller: z.base64(),
  agent: z.base64(),
  /** The whole log so far. */
  events: z.array(logEventSchema).optional(),
  /** True for the final chunk, after which the call is ingested. */
  last: z.boolean(),
});

export type RecordingChunk = z.infer<typeof recordingChunkSchema>;

export interface RecordingChunkResponse {
  /** The `from_ms` of the next chunk. */
  saved_ms: number;
  /** Set for the last chunk: the ingested call's id, or null if the call was too short to store. */
  call_id?: number | null;
}
