import { eq, lt } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { liveRecordingChunks, liveRecordings } from "../schema";

export type LiveRecording = typeof liveRecordings.$inferSelect;

export function findLiveRecording(id: string): LiveRecording | undefined {
  return getDatabase().select().from(liveRecordings).where(eq(liveRecordings.id, id)).get();
}

export function listIdleLiveRecordings(touchedBefore: number): LiveRecording[] {
  return getDatabase().select().from(liveRecordings).where(lt(liveRecordings.touchedAt, touchedBefore)).all();
}

/** For an existing `recording.id`, updates only `touchedAt`, `savedMs` and `events`. */
export function upsertLiveRecording(recording: LiveRecording): LiveRecording {
  const { touchedAt, savedMs, events } = recording;
  return getDatabase()
    .insert(liveRecordings)
    .values(recording)
    .onConflictDoUpdate({ target: liveRecordings.id, set: { touchedAt, savedMs, events } })
    .returning()
    .get();
}

export function deleteLiveRecording(id: string): void {
  getDatabase().delete(liveRecordings).where(eq(liveRecordings.id, id)).run();
}

export function insertRecordingChunk(chunk: typeof liveRecordingChunks.$inferInsert): void {
  getDatabase().insert(liveRecordingChunks).values(chunk).run();
}

export function listRecordingChunks(recordingId: string) {
  const rows = getDatabase().select().from(liveRecordingChunks).where(eq(liveRecordingChunks.recordingId, recordingId));
  return rows.orderBy(liveRecordingChunks.fromMs).all();
}
