import { expandSpan, getDurationMs, type Span } from "../span";
import { findFrameRuns, findLoudestWindow, measureLevelDb, sliceFrames } from "./envelope";
import { findPeakDb, roundToDigits } from "./math";
import {
  FRAME_MS,
  REPEAT_LONGER_LAG_PENALTY_DB,
  REPEAT_MAX_ENVELOPE_DIFFERENCE_DB,
  REPEAT_MAX_LAG_MS,
  REPEAT_MAX_MISMATCH_COUNT,
  REPEAT_MAX_QUIET_MS,
  REPEAT_MAX_WORD_MS,
  REPEAT_MIN_CORRELATION,
  REPEAT_MIN_LAG_MS,
  REPEAT_MIN_MS,
  REPEAT_PROBE_MS,
  REPEAT_PRUNING_BASE_DB,
  REPEAT_PRUNING_RATIO,
  REPEAT_QUIET_DROP_DB,
  REPEAT_SAME_LAG_FRAMES,
  REPEAT_SAME_LEVEL_DB,
  REPEAT_SAME_LEVEL_MISMATCH_FRACTION,
  REPEAT_STEP_MS,
  REPEAT_WINDOW_MS,
  REPEAT_WORD_BACKGROUND_MARGIN_DB,
  REPEAT_WORD_GAP_MS,
  REPEAT_WORD_MIN_DBFS,
} from "./parameters";
import { findOverlappingSpans, joinSpans, shiftSpan, splitIntoWindows } from "./spans";
import type { SignalTrack } from "./track";
import type { Repeat } from "./types";
import { correlateAtLag, findBestLag } from "./waveform";

/** Speech that is a copy of recent audio. The envelope proposes a lag, and the waveform's correlation confirms it. */
export function findRepeats(track: SignalTrack, speech: Span[]): Repeat[] {
  const repeats: Repeat[] = [];
  for (const window of speech.flatMap((span) => splitIntoWindows(span, REPEAT_WINDOW_MS))) {
    const searchedUntilMs = repeats.at(-1)?.end_ms ?? 0;
    const coarseLagMs = window.start_ms >= searchedUntilMs && findEnvelopeLagMs(track.smoothDb, window);
    if (!coarseLagMs) continue;
    const lagRangeMs: [number, number] = [coarseLagMs - FRAME_MS, coarseLagMs + FRAME_MS];
    const { lag } = findBestLag(track, track, findLoudestWindow(track, window, REPEAT_PROBE_MS), lagRangeMs);
    if (lag === 0 || correlateAtLag(track, track, window, lag) < REPEAT_MIN_CORRELATION) continue;

    const span = {
      start_ms: Math.max(searchedUntilMs, findRepeatEdgeMs(track, window, lag, -REPEAT_STEP_MS)),
      end_ms: findRepeatEdgeMs(track, window, lag, REPEAT_STEP_MS),
    };
    if (getDurationMs(span) < REPEAT_MIN_MS) continue;
    const similarity = roundToDigits(correlateAtLag(track, track, span, lag), 2);
    repeats.push({
      ...span,
      lag_ms: Math.round(lag / track.samplesPerMs),
      similarity,
      word_by_word: isWordByWord(track, span),
    });
  }
  return repeats;
}

function isWordByWord({ db, background }: SignalTrack, span: Span): boolean {
  const searchSpan = expandSpan(span, REPEAT_MAX_WORD_MS);
  const levels = sliceFrames(db, searchSpan);
  const floors = sliceFrames(background, searchSpan);
  const audible = findFrameRuns(
    levels.length,
    (i) => (levels[i] ?? 0) > Math.max(REPEAT_WORD_MIN_DBFS, (floors[i] ?? 0) + REPEAT_WORD_BACKGROUND_MARGIN_DB),
    searchSpan.start_ms,
  );
  return findOverlappingSpans(joinSpans(audible, REPEAT_WORD_GAP_MS), span).every(
    (word) => getDurationMs(word) < REPEAT_MAX_WORD_MS,
  );
}

function findEnvelopeLagMs(db: Float32Array, window: Span): number | null {
  const startFrame = window.start_ms / FRAME_MS;
  const frameCount = REPEAT_WINDOW_MS / FRAME_MS;
  let best = { lag: 0, distance: REPEAT_MAX_ENVELOPE_DIFFERENCE_DB * frameCount };
  for (let lag = REPEAT_MIN_LAG_MS / FRAME_MS; lag <= Math.min(startFrame, REPEAT_MAX_LAG_MS / FRAME_MS); lag++) {
    let distance = 0;
    let i = 0;
    // Nearly every lag is ruled out by its first few frames.
    for (
      ;
      i < frameCount &&
      distance < REPEAT_PRUNING_BASE_DB + REPEAT_PRUNING_RATIO * REPEAT_MAX_ENVELOPE_DIFFERENCE_DB * i;
      i++
    ) {
      distance += Math.abs((db[startFrame + i] ?? 0) - (db[startFrame + i - lag] ?? 0));
    }
    // A loop matches at every multiple of its length, and the first is the one to give.
    const margin =
      best.lag > 0 && lag > best.lag + REPEAT_SAME_LAG_FRAMES ? REPEAT_LONGER_LAG_PENALTY_DB * frameCount : 0;
    if (i === frameCount && distance < best.distance - margin) best = { lag, distance };
  }
  return best.lag * FRAME_MS || null;
}

/** Extends the match at `lag` from `window`, in the direction of `stepMs`, and returns the last time that matches. */
function findRepeatEdgeMs(track: SignalTrack, window: Span, lag: number, stepMs: number): number {
  const quietDb = findPeakDb(sliceFrames(track.db, window)) - REPEAT_QUIET_DROP_DB;
  const lagMs = lag / track.samplesPerMs;
  const middleMs = window.start_ms + REPEAT_WINDOW_MS / 2;
  let edgeMs = middleMs;
  let mismatchCount = 0;
  let quietMs = 0;
  for (
    let timeMs = middleMs;
    timeMs > lagMs &&
    timeMs < track.durationMs &&
    mismatchCount < REPEAT_MAX_MISMATCH_COUNT &&
    quietMs < REPEAT_MAX_QUIET_MS;
    timeMs += stepMs
  ) {
    const step = { start_ms: Math.min(timeMs, timeMs + stepMs), end_ms: Math.max(timeMs, timeMs + stepMs) };
    const levels = [measureLevelDb(track, step), measureLevelDb(track, shiftSpan(step, -lagMs))];
    if (Math.max(...levels) < quietDb) {
      quietMs += REPEAT_STEP_MS;
    } else if (correlateAtLag(track, track, step, lag) > REPEAT_MIN_CORRELATION) {
      edgeMs = timeMs + stepMs;
      mismatchCount = 0;
      quietMs = 0;
    } else {
      // Codecs preserve a fricative's level but not its waveform.
      mismatchCount +=
        Math.max(...levels) - Math.min(...levels) < REPEAT_SAME_LEVEL_DB ? REPEAT_SAME_LEVEL_MISMATCH_FRACTION : 1;
    }
  }
  return edgeMs;
}
