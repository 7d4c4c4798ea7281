import { createHash } from "node:crypto";
import { MAX_RECORDING_BYTES } from "@/lib/eval/audio/types";
import type { CallLog } from "@/lib/eval/call-log";
import type { Speaker } from "@/lib/eval/span";
import { ingestCall } from "@/lib/features/ingestion/ingest";
import { runInTransaction } from "@/lib/server/db/transaction";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { stageFile } from "@/lib/server/staging";
import { InputError } from "@/lib/shared/errors";
import { encodeTestCallWav } from "./live/audio-files";
import { decodePcmBase64, getPcmDurationMs, toPcmBytes, toPcmSampleCount, toPcmSamples } from "./live/pcm";
import type { RecordingChunk, RecordingChunkResponse } from "./live/recording-chunk";
import { buildTestCallLog } from "./live/test-log";
import {
  deleteLiveRecording,
  findLiveRecording,
  insertRecordingChunk,
  type LiveRecording,
  listIdleLiveRecordings,
  listRecordingChunks,
  upsertLiveRecording,
} from "./queries/recordings";
import { requireRelease } from "./queries/releases";

/** A recording that receives no chunk for this long counts as abandoned. */
const IDLE_TIMEOUT_MS = 60_000;
const MIN_CALL_DURATION_MS = 1000;

/**
 * Appends the unsaved part of `chunk` to recording `id`. A chunk that starts after the saved audio ends is ignored,
 * and the response's `saved_ms` gives the offset to resume from.
 */
export async function saveRecordingChunk(
  id: string,
  chunk: RecordingChunk,
  userId: string,
): Promise<RecordingChunkResponse> {
  const audio = { caller: decodePcmBase64(chunk.caller), agent: decodePcmBase64(chunk.agent) };
  const [callerMs, agentMs] = [getPcmDurationMs(audio.caller, "caller"), getPcmDurationMs(audio.agent, "agent")];
  if (!Number.isInteger(callerMs) || callerMs !== agentMs) {
    throw new InputError(
      `The two sides of a chunk must be the same whole number of milliseconds: caller is ${callerMs} and agent is ${agentMs}.`,
    );
  }
  const existing = findLiveRecording(id);
  if (existing && existing.userId !== userId) throw new InputError(`Recording ${id} is someone else's.`, 403);
  const savedMs = existing?.savedMs ?? 0;
  if (chunk.from_ms > savedMs) return { saved_ms: savedMs };

  const toMs = chunk.from_ms + callerMs;
  const getUnsavedBytes = (speaker: Speaker) =>
    Buffer.from(toPcmBytes(audio[speaker].subarray(toPcmSampleCount(savedMs - chunk.from_ms, speaker))));
  const recording = runInTransaction(() => {
    const row = upsertLiveRecording({
      id,
      userId,
      releaseId: requireRelease(chunk.release_id).id,
      startedAt: Date.now() - toMs,
      touchedAt: Date.now(),
      savedMs: Math.max(savedMs, toMs),
      events: (toMs >= savedMs ? chunk.events : undefined) ?? existing?.events ?? [],
    });
    if (toMs > savedMs) {
      insertRecordingChunk({
        recordingId: id,
        fromMs: savedMs,
        caller: getUnsavedBytes("caller"),
        agent: getUnsavedBytes("agent"),
      });
    }
    return row;
  });
  return { saved_ms: recording.savedMs, call_id: chunk.last ? await finalizeRecording(recording) : undefined };
}

/** Ingests the recordings whose browser tab crashed or lost its connection. */
export async function ingestAbandonedRecordings(now = Date.now()): Promise<void> {
  for (const recording of listIdleLiveRecordings(now - IDLE_TIMEOUT_MS)) await finalizeRecording(recording);
}

/** Ingests the recording and deletes its rows. Returns the call's id, or null below `MIN_CALL_DURATION_MS`. */
async function finalizeRecording({ id, releaseId, startedAt, savedMs, events }: LiveRecording): Promise<number | null> {
  const { profile, slug, tag } = requireRelease(releaseId);
  const chunks = listRecordingChunks(id);
  const concatSamples = (speaker: Speaker) => toPcmSamples(Buffer.concat(chunks.map((chunk) => chunk[speaker])));
  // Ingesting the same audio twice is idempotent. A browser that reconnects with more audio gets a new call id.
  const digest = createHash("sha256").update(`${id} ${savedMs}`).digest("hex").slice(0, 8);
  const metadata = { id: `${slug}-${digest}`, startedAt: new Date(startedAt), profile, tags: { release: tag } };
  const callId =
    savedMs < MIN_CALL_DURATION_MS
      ? null
      : await ingestTestCall(
          { caller: concatSamples("caller"), agent: concatSamples("agent") },
          buildTestCallLog(metadata, events),
        );
  deleteLiveRecording(id);
  return callId;
}

/** Stores a test call, queues its evaluation and returns its id. */
export async function ingestTestCall(channels: Record<Speaker, Int16Array>, log: CallLog): Promise<number> {
  const audio = await stageFile([encodeTestCallWav(channels)], MAX_RECORDING_BYTES);
  return (await ingestCall({ name: "Test call", audio: { audio }, log, origin: "test", priority: PRIORITY.person })).id;
}
