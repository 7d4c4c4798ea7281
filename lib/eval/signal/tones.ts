import { computeQuantile } from "@/lib/stats/quantile";
import { getDurationMs, type Span } from "../span";
import { findFrameRuns, measureLevelDb, sliceFrames } from "./envelope";
import { computeMeanValue, toDb } from "./math";
import {
  FRAME_MS,
  TONE_BLOCK_MS,
  TONE_FLOOR_MARGIN_DB,
  TONE_FLOOR_QUANTILE,
  TONE_FREQUENCY_WINDOW_MS,
  TONE_JOIN_GAP_STEPS,
  TONE_LAG_RANGE_MS,
  TONE_MAX_LEVEL_CHANGE_DB,
  TONE_MAX_THRESHOLD_DBFS,
  TONE_MIN_CORRELATION,
  TONE_MIN_MS,
  TONE_MIN_THRESHOLD_DBFS,
  TONE_PROBE_MS,
  TONE_STEP_FRAMES,
} from "./parameters";
import { joinSpans, splitIntoWindows } from "./spans";
import type { SignalTrack } from "./track";
import type { NonSpeechOf } from "./types";
import { correlateAtLag, findBestLag, findDominantFrequencyHz } from "./waveform";

/** Sustained tones and buzzes: sound with a steady level and a periodic waveform. */
export function findTones(track: SignalTrack): NonSpeechOf<"tone">[] {
  const blocks = Float32Array.from(
    splitIntoWindows({ start_ms: 0, end_ms: track.durationMs }, TONE_BLOCK_MS),
    (block) => toDb(computeMeanValue(sliceFrames(track.power, block))),
  );
  const thresholdDb = Math.max(
    TONE_MIN_THRESHOLD_DBFS,
    Math.min(TONE_MAX_THRESHOLD_DBFS, (computeQuantile(blocks, TONE_FLOOR_QUANTILE) ?? 0) + TONE_FLOOR_MARGIN_DB),
  );
  const isSteady = (block: number) =>
    (blocks[block] ?? 0) > thresholdDb &&
    Math.abs((blocks[block] ?? 0) - (blocks[block + 1] ?? 0)) < TONE_MAX_LEVEL_CHANGE_DB;

  const periodicSpans = findFrameRuns(blocks.length - 1, isSteady, 0, TONE_BLOCK_MS)
    .map((run) => ({ start_ms: run.start_ms, end_ms: run.end_ms + TONE_BLOCK_MS }))
    .filter((run) => getDurationMs(run) >= TONE_MIN_MS)
    .flatMap((run) => findPeriodicSpans(track, run));
  return joinSpans(periodicSpans, TONE_BLOCK_MS).map((span) => ({
    kind: "tone",
    ...span,
    level_dbfs: measureLevelDb(track, span),
    frequency_hz: findDominantFrequencyHz(track, {
      start_ms: span.start_ms + TONE_BLOCK_MS,
      end_ms: span.start_ms + TONE_BLOCK_MS + TONE_FREQUENCY_WINDOW_MS,
    }),
  }));
}

function findPeriodicSpans(track: SignalTrack, run: Span): Span[] {
  const middleMs = Math.max(run.start_ms + TONE_LAG_RANGE_MS[1], Math.round((run.start_ms + run.end_ms) / 2));
  const { lag, similarity } = findBestLag(
    track,
    track,
    { start_ms: middleMs, end_ms: middleMs + TONE_PROBE_MS },
    TONE_LAG_RANGE_MS,
  );
  if (similarity < TONE_MIN_CORRELATION) return [];

  const stepMs = TONE_STEP_FRAMES * FRAME_MS;
  const steps = splitIntoWindows(
    { start_ms: run.start_ms, end_ms: Math.min(track.durationMs, run.end_ms + TONE_BLOCK_MS) },
    stepMs,
  );
  const matches = steps.map((step) => correlateAtLag(track, track, step, lag) > TONE_MIN_CORRELATION);
  const lagMs = Math.round(lag / track.samplesPerMs / FRAME_MS) * FRAME_MS;
  return joinSpans(
    findFrameRuns(steps.length, (step) => matches[step] === true, run.start_ms, stepMs),
    TONE_JOIN_GAP_STEPS * stepMs,
  )
    .filter((part) => getDurationMs(part) >= lagMs)
    .map((part) => ({ start_ms: Math.max(0, part.start_ms - lagMs), end_ms: part.end_ms }));
}
