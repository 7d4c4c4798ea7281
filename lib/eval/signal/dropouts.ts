import { getDurationMs, type Span } from "../span";
import { findFrameRuns, measureLevelDb, sliceFrames } from "./envelope";
import { computePower, SILENCE_DB, toDb } from "./math";
import {
  DROPOUT_EDGE_INNER_END_MS,
  DROPOUT_EDGE_INNER_START_MS,
  DROPOUT_EDGE_LOOKBACK_FRAMES,
  DROPOUT_EDGE_MIN_RELATIVE_DB,
  DROPOUT_EDGE_OUTER_MS,
  DROPOUT_EDGE_SEARCH_RADIUS_MS,
  DROPOUT_FALL_DB,
  DROPOUT_FALL_DB_PER_DB,
  DROPOUT_FLOOR_DBFS,
  DROPOUT_MAX_MS,
  DROPOUT_MAX_RELATIVE_DB,
  DROPOUT_MIN_FALL_DB,
  DROPOUT_MIN_MS,
  FRAME_MS,
} from "./parameters";
import { joinSpans } from "./spans";
import type { SignalTrack } from "./track";

/**
 * Silences with an abrupt edge at full level on both sides. Articulation takes 20 ms or more; packet loss is instant.
 */
export function findDropouts(track: SignalTrack, speech: Span[]): Span[] {
  return joinSpans(speech, DROPOUT_MAX_MS).flatMap((run) => {
    const levelDb = measureLevelDb(track, run);
    const db = sliceFrames(track.db, run);
    return findFrameRuns(
      db.length,
      (frame) => (db[frame] ?? SILENCE_DB) < levelDb + DROPOUT_MAX_RELATIVE_DB,
      run.start_ms,
    ).flatMap((quietRun) => {
      const isVoiceAt = (ms: number) =>
        (track.smoothDb[ms / FRAME_MS] ?? SILENCE_DB) > levelDb + DROPOUT_EDGE_MIN_RELATIVE_DB;
      if (
        getDurationMs(quietRun) < DROPOUT_MIN_MS ||
        !isVoiceAt(quietRun.start_ms - DROPOUT_EDGE_LOOKBACK_FRAMES * FRAME_MS) ||
        !isVoiceAt(quietRun.end_ms + FRAME_MS)
      )
        return [];
      const startEdge = findSharpestEdge(track, quietRun.start_ms, 1);
      const endEdge = findSharpestEdge(track, quietRun.end_ms, -1);
      const fallDb = Math.min(startEdge.fallDb, endEdge.fallDb);
      const voiceDb = Math.min(startEdge.voiceDb, endEdge.voiceDb) - levelDb;
      const isAbrupt = fallDb >= DROPOUT_MIN_FALL_DB && fallDb + DROPOUT_FALL_DB_PER_DB * voiceDb >= DROPOUT_FALL_DB;
      return isAbrupt && endEdge.ms > startEdge.ms ? { start_ms: startEdge.ms, end_ms: endEdge.ms } : [];
    });
  });
}

/**
 * The millisecond near `nearMs` with the steepest fall into a dropout, which lies after it (`direction` 1) or before it
 * (-1).
 */
function findSharpestEdge(track: SignalTrack, nearMs: number, direction: 1 | -1) {
  let best = { ms: nearMs, fallDb: 0, voiceDb: SILENCE_DB };
  for (let ms = nearMs - DROPOUT_EDGE_SEARCH_RADIUS_MS; ms <= nearMs + DROPOUT_EDGE_SEARCH_RADIUS_MS; ms++) {
    const voiceDb = measureLevelBetween(track, ms, ms - DROPOUT_EDGE_OUTER_MS * direction);
    const fallDb =
      voiceDb -
      measureLevelBetween(
        track,
        ms + DROPOUT_EDGE_INNER_START_MS * direction,
        ms + DROPOUT_EDGE_INNER_END_MS * direction,
      );
    if (fallDb + voiceDb > best.fallDb + best.voiceDb) best = { ms, fallDb, voiceDb };
  }
  return best;
}

function measureLevelBetween({ samples, samplesPerMs }: SignalTrack, aMs: number, bMs: number): number {
  const part = samples.subarray(Math.max(0, Math.min(aMs, bMs) * samplesPerMs), Math.max(aMs, bMs) * samplesPerMs);
  return Math.max(DROPOUT_FLOOR_DBFS, toDb(computePower(part, 0, part.length)));
}
