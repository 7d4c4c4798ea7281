import { computeQuantile } from "@/lib/stats/quantile";
import { expandSpan, getDurationMs, hasOverlap, type Span } from "../span";
import { findFrameRuns, measureLevelDb, sliceFrames } from "./envelope";
import { computeMeanValue, findPeakDb, SILENCE_DB, toDb } from "./math";
import {
  EDGE_CLOSURE_MS,
  EDGE_MAX_CLOSURE_MS,
  EDGE_MAX_DROP_DB,
  EDGE_MIN_EXTENSION_MS,
  EDGE_MIN_PEAK_TO_NOISE_DB,
  EDGE_MIN_SOUND_MS,
  EDGE_NOISE_MARGIN_DB,
  EDGE_RELEASE_MARGIN_DB,
  EDGE_SEARCH_RADIUS_MS,
  EDGE_SYLLABLE_MAX_DROP_DB,
  FRAME_MS,
  NOISE_BLOCK_MS,
  NOISE_MAX_QUANTILE,
  NOISE_QUIET_BLOCK_COUNT,
  NOISE_SEARCH_RADIUS_MS,
  NOISY_EDGE_END_INSET_MS,
  NOISY_EDGE_MARGIN_DB,
  NOISY_EDGE_SEARCH_RADIUS_MS,
  NOISY_EDGE_START_INSET_MS,
  NOISY_EDGE_WINDOW_MS,
} from "./parameters";
import { joinSpans, splitIntoWindows } from "./spans";
import type { SignalTrack } from "./track";

/** Moves the edges of `vadSpan`, which are off by 100 ms or more, to where the level crosses a threshold. */
export function refineEdges(track: SignalTrack, vadSpan: Span): Span[] {
  const peakDb = findPeakDb(sliceFrames(track.smoothDb, vadSpan));
  const noiseDb = measureNoiseDb(track, vadSpan);
  if (peakDb - noiseDb < EDGE_MIN_PEAK_TO_NOISE_DB) return refineEdgesInNoise(track, vadSpan, noiseDb);
  const edgeDb = Math.max(peakDb - EDGE_MAX_DROP_DB, noiseDb + EDGE_NOISE_MARGIN_DB);
  const searchSpan = expandSpan(vadSpan, EDGE_SEARCH_RADIUS_MS);
  const db = sliceFrames(track.db, searchSpan);
  const loud = findFrameRuns(db.length, (frame) => (db[frame] ?? SILENCE_DB) >= edgeDb, searchSpan.start_ms);
  const sounds = joinSpans(loud, EDGE_CLOSURE_MS);
  const inside = sounds.filter((sound) => hasOverlap(sound, vadSpan) && getDurationMs(sound) >= EDGE_MIN_SOUND_MS);
  const first = inside[0];
  const last = inside.at(-1);
  if (!first || !last) return [];
  const release = sounds.find((sound) => sound.start_ms > last.end_ms);
  if (release && release.start_ms - last.end_ms < EDGE_MAX_CLOSURE_MS && release.end_ms < searchSpan.end_ms) {
    const isClearRelease =
      getDurationMs(release) >= EDGE_MIN_EXTENSION_MS ||
      findPeakDb(sliceFrames(track.smoothDb, release)) > edgeDb + EDGE_RELEASE_MARGIN_DB;
    if (isClearRelease) last.end_ms = release.end_ms;
  }
  // The VAD has onset latency, and can miss a soft first syllable.
  const leadingSound = sounds.findLast((sound) => sound.end_ms < first.start_ms);
  if (
    leadingSound &&
    first.start_ms - leadingSound.end_ms < EDGE_MAX_CLOSURE_MS &&
    leadingSound.start_ms > searchSpan.start_ms
  ) {
    const isSyllable =
      getDurationMs(leadingSound) >= EDGE_MIN_EXTENSION_MS &&
      findPeakDb(sliceFrames(track.smoothDb, leadingSound)) > peakDb - EDGE_SYLLABLE_MAX_DROP_DB;
    if (isSyllable) first.start_ms = leadingSound.start_ms;
  }
  return inside;
}

/** Single frames of noise are as loud as soft speech, so the level is averaged over `NOISY_EDGE_WINDOW_MS`. */
function refineEdgesInNoise(track: SignalTrack, vadSpan: Span, noiseDb: number): Span[] {
  const windows = splitIntoWindows(
    expandSpan(vadSpan, NOISY_EDGE_SEARCH_RADIUS_MS, track.durationMs),
    NOISY_EDGE_WINDOW_MS,
    FRAME_MS,
  );
  const loud = windows.filter((window) => measureLevelDb(track, window) > noiseDb + NOISY_EDGE_MARGIN_DB);
  const first = loud[0];
  const last = loud.at(-1);
  return first && last
    ? [{ start_ms: first.start_ms + NOISY_EDGE_START_INSET_MS, end_ms: last.end_ms - NOISY_EDGE_END_INSET_MS }]
    : [];
}

/** The level in dB of the quietest blocks within `NOISE_SEARCH_RADIUS_MS` of `span`. */
export function measureNoiseDb({ power, durationMs }: SignalTrack, span: Span): number {
  const blocks = splitIntoWindows(expandSpan(span, NOISE_SEARCH_RADIUS_MS, durationMs), NOISE_BLOCK_MS).map((block) =>
    computeMeanValue(sliceFrames(power, block)),
  );
  return toDb(computeQuantile(blocks, Math.min(NOISE_MAX_QUANTILE, NOISE_QUIET_BLOCK_COUNT / blocks.length)) ?? 0);
}
