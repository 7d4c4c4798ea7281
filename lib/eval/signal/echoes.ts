import { computeQuantile } from "@/lib/stats/quantile";
import { getDurationMs, type Span } from "../span";
import { findFrameRuns, findLoudestWindow, measureLevelDb, sliceFrames } from "./envelope";
import { findPeakDb, roundToDigits } from "./math";
import {
  DOUBLE_TALK_JOIN_GAP_MS,
  DOUBLE_TALK_MIN_EXCESS_DB,
  DOUBLE_TALK_MIN_MS,
  DOUBLE_TALK_MIN_RUN_MS,
  ECHO_BACKGROUND_MARGIN_DB,
  ECHO_CANDIDATE_ENVELOPE_CORRELATION,
  ECHO_DECAY_DB_PER_FRAME,
  ECHO_DELAY_TOLERANCE_FRAMES,
  ECHO_ENVELOPE_RANGE_DB,
  ECHO_ENVELOPE_WINDOW_MS,
  ECHO_HOP_MS,
  ECHO_LOSS_RANGE_DB,
  ECHO_MAX_DELAY_MS,
  ECHO_MIN_ENVELOPE_CORRELATION,
  ECHO_MIN_LOSS_DB,
  ECHO_MIN_SOURCE_MS,
  ECHO_MIN_WAVEFORM_CORRELATION,
  ECHO_PROBE_MS,
  ECHO_SOURCE_PEAK_FRAMES,
  ECHO_TAIL_MS,
  ECHO_WINDOW_MS,
  ECHO_WINDOW_TO_SOUND_MAX_RATIO,
  FRAME_MS,
} from "./parameters";
import { computeCoveredMs, findUncoveredSpans, joinSpans, shiftSpan, splitIntoWindows } from "./spans";
import type { SignalTrack } from "./track";
import type { NonSpeechOf } from "./types";
import { correlateAtLag, findBestLag } from "./waveform";

interface EchoPath {
  delay_ms: number;
  loss_db: number;
  similarity: number;
}

/** The spans in which `track` holds only an echo of `source`. Double talk is excluded. */
export function findEchoes(
  track: SignalTrack,
  sounds: Span[],
  source: SignalTrack,
  sourceSounds: Span[],
): NonSpeechOf<"echo">[] {
  let searchedUntilMs = 0;
  return sourceSounds.flatMap((sound) => {
    const path = findEchoPath(track, sounds, source, sound);
    if (!path) return [];
    const delayed = shiftSpan(sound, Math.round(path.delay_ms / FRAME_MS) * FRAME_MS);
    const searchSpan = {
      start_ms: Math.max(searchedUntilMs, delayed.start_ms - ECHO_DELAY_TOLERANCE_FRAMES * FRAME_MS),
      end_ms: Math.min(track.durationMs, delayed.end_ms + ECHO_TAIL_MS),
    };
    searchedUntilMs = searchSpan.end_ms;
    return findEchoOnlySpans(track, source, searchSpan, path)
      .filter((span) => computeCoveredMs(sounds, span) > 0)
      .map((span) => ({ kind: "echo" as const, ...span, level_dbfs: measureLevelDb(track, span), ...path }));
  });
}

function findEchoPath(track: SignalTrack, sounds: Span[], source: SignalTrack, sound: Span): EchoPath | null {
  if (getDurationMs(sound) < ECHO_MIN_SOURCE_MS) return null;
  for (const window of splitIntoWindows(sound, Math.min(ECHO_WINDOW_MS, getDurationMs(sound)), ECHO_HOP_MS)) {
    if (
      computeCoveredMs(sounds, { ...window, end_ms: window.end_ms + ECHO_MAX_DELAY_MS }) <
      getDurationMs(window) / ECHO_WINDOW_TO_SOUND_MAX_RATIO
    )
      continue;
    const { delayMs, correlation } = findBestDelay(track, source, window);
    if (correlation < ECHO_CANDIDATE_ENVELOPE_CORRELATION) continue;
    const loss_db = measureLossDb(track, source, window, delayMs);
    if (loss_db < ECHO_MIN_LOSS_DB) continue;

    const probe = shiftSpan(findLoudestWindow(source, window, ECHO_PROBE_MS), delayMs);
    const { lag } = findBestLag(
      track,
      source,
      probe,
      [delayMs - ECHO_DELAY_TOLERANCE_FRAMES * FRAME_MS, delayMs + FRAME_MS],
      true,
    );
    const similarity = Math.abs(correlateAtLag(track, source, shiftSpan(window, delayMs), lag));
    // The shorter the window, the better two voices at one pitch can match by chance.
    if (similarity >= ECHO_MIN_WAVEFORM_CORRELATION * Math.sqrt(ECHO_WINDOW_MS / getDurationMs(window))) {
      return {
        delay_ms: Math.max(0, Math.round(lag / track.samplesPerMs)),
        loss_db,
        similarity: roundToDigits(similarity, 2),
      };
    }
    const longWindow = { start_ms: window.start_ms, end_ms: window.start_ms + ECHO_ENVELOPE_WINDOW_MS };
    const envelopeCorrelation =
      longWindow.end_ms <= sound.end_ms ? correlateEnvelopes(track, source, longWindow, delayMs) : 0;
    if (envelopeCorrelation >= ECHO_MIN_ENVELOPE_CORRELATION) {
      return {
        delay_ms: delayMs,
        loss_db: measureLossDb(track, source, longWindow, delayMs),
        similarity: roundToDigits(envelopeCorrelation, 2),
      };
    }
  }
  return null;
}

function findBestDelay(track: SignalTrack, source: SignalTrack, window: Span) {
  let best = { delayMs: 0, correlation: 0 };
  for (let delayMs = 0; delayMs <= ECHO_MAX_DELAY_MS; delayMs += FRAME_MS) {
    const correlation = correlateEnvelopes(track, source, window, delayMs);
    if (correlation > best.correlation) best = { delayMs, correlation };
  }
  return best;
}

/** Pearson's correlation of the two levels, each floored, since an echo's quiet parts are lost in the line's noise. */
function correlateEnvelopes(track: SignalTrack, source: SignalTrack, window: Span, delayMs: number): number {
  const sourceDb = sliceFrames(source.smoothDb, window);
  const echoDb = sliceFrames(track.smoothDb, shiftSpan(window, delayMs));
  if (echoDb.length < sourceDb.length) return 0;
  const sourceFloorDb = findPeakDb(sourceDb) - ECHO_ENVELOPE_RANGE_DB;
  const echoFloorDb = findPeakDb(echoDb) - ECHO_ENVELOPE_RANGE_DB;
  let sumX = 0;
  let sumY = 0;
  let squaresX = 0;
  let squaresY = 0;
  let products = 0;
  for (let i = 0; i < sourceDb.length; i++) {
    const x = Math.max(0, (sourceDb[i] ?? 0) - sourceFloorDb);
    const y = Math.max(0, (echoDb[i] ?? 0) - echoFloorDb);
    sumX += x;
    sumY += y;
    squaresX += x * x;
    squaresY += y * y;
    products += x * y;
  }
  const varianceProduct = (squaresX - sumX ** 2 / sourceDb.length) * (squaresY - sumY ** 2 / sourceDb.length);
  return varianceProduct > 0 ? (products - (sumX * sumY) / sourceDb.length) / Math.sqrt(varianceProduct) : 0;
}

/** The median drop in level, over the frames where the source is loud. */
function measureLossDb(track: SignalTrack, source: SignalTrack, window: Span, delayMs: number): number {
  const sourceDb = sliceFrames(source.smoothDb, window);
  const echoDb = sliceFrames(track.smoothDb, shiftSpan(window, delayMs));
  const loudDb = findPeakDb(sourceDb) - ECHO_LOSS_RANGE_DB;
  const drops = [...sourceDb].flatMap((db, i) => (db > loudDb ? db - (echoDb[i] ?? 0) : []));
  return roundToDigits(computeQuantile(drops, 0.5) ?? 0, 1);
}

function findEchoOnlySpans(
  track: SignalTrack,
  source: SignalTrack,
  searchSpan: Span,
  { delay_ms, loss_db }: EchoPath,
): Span[] {
  const firstFrame = searchSpan.start_ms / FRAME_MS;
  const count = Math.max(0, getDurationMs(searchSpan) / FRAME_MS);
  const delayFrames = Math.round(delay_ms / FRAME_MS);
  let predictedDb = Number.NEGATIVE_INFINITY;
  const excessDb = Float32Array.from({ length: count }, (_, i) => {
    const sourceDb = findPeakDb(
      source.smoothDb.subarray(
        Math.max(0, firstFrame + i - delayFrames),
        Math.max(0, firstFrame + i - delayFrames + ECHO_SOURCE_PEAK_FRAMES),
      ),
    );
    predictedDb = Math.max(sourceDb - loss_db, predictedDb - ECHO_DECAY_DB_PER_FRAME);
    return (
      (track.smoothDb[firstFrame + i] ?? 0) -
      Math.max(predictedDb, (track.background[firstFrame + i] ?? 0) + ECHO_BACKGROUND_MARGIN_DB)
    );
  });
  const doubleTalk = findFrameRuns(
    count,
    (i) => (excessDb[i] ?? 0) > DOUBLE_TALK_MIN_EXCESS_DB,
    searchSpan.start_ms,
  ).filter((run) => getDurationMs(run) >= DOUBLE_TALK_MIN_RUN_MS);
  return findUncoveredSpans(
    joinSpans(doubleTalk, DOUBLE_TALK_JOIN_GAP_MS).filter((run) => getDurationMs(run) >= DOUBLE_TALK_MIN_MS),
    searchSpan,
  );
}
