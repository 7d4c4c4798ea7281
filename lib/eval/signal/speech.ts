import { computeQuantile } from "@/lib/stats/quantile";
import { expandSpan, getDurationMs, type Span } from "../span";
import { describeSpeech } from "./describe-speech";
import { refineEdges } from "./edges";
import { findFrameRuns, measureLevelDb, sliceFrames } from "./envelope";
import {
  CANDIDATE_MAX_DROP_DB,
  CANDIDATE_PITCH_CORRELATION,
  CANDIDATE_PROBABLE_PITCH_CORRELATION,
  CANDIDATE_QUIET_DROP_DB,
  CANDIDATE_QUIET_PITCH_CORRELATION,
  FRAME_MS,
  SPEECH_DEFAULT_LEVEL_DBFS,
  SPEECH_FAINT_DROP_DB,
  SPEECH_FAINT_MAX_MS,
  SPEECH_FAINT_NEIGHBOR_RADIUS_MS,
  SPEECH_LEVEL_WINDOW_MS,
  SPEECH_MIN_MS,
  SPEECH_MIN_PAUSE_MS,
  VAD_CANDIDATE_PROBABILITY,
  VAD_MIN_CANDIDATE_MS,
  VAD_MIN_ONSET_MS,
  VAD_OFFSET_PROBABILITY,
  VAD_ONSET_PROBABILITY,
  VOWEL_HOP_MS,
  VOWEL_MAX_DROP_DB,
  VOWEL_MAX_WINDOW_COUNT,
  VOWEL_MIN_WINDOW_COUNT,
  VOWEL_WINDOW_MS,
  WORD_CONTEXT_MS,
  WORD_MIN_CONTRAST_DB,
} from "./parameters";
import { findOverlappingSpans, findUncoveredSpans, joinSpans, splitIntoWindows } from "./spans";
import type { SignalTrack } from "./track";
import type { SpeechSegment } from "./types";
import { measurePitchStrength } from "./waveform";

/** Segments a channel's speech from the VAD's `probabilities`, which are set to 0 within `excluded`. */
export function findSpeech(track: SignalTrack, probabilities: Float32Array, excluded: Span[]): SpeechSegment[] {
  for (const span of excluded) sliceFrames(probabilities, span).fill(0);
  const findRunsAbove = (probability: number) =>
    findFrameRuns(probabilities.length, (frame) => (probabilities[frame] ?? 0) >= probability);
  const reachesOnset = (span: Span) =>
    sliceFrames(probabilities, span).filter((probability) => probability >= VAD_ONSET_PROBABILITY).length * FRAME_MS >=
    VAD_MIN_ONSET_MS;
  const refineSpan = (vadSpan: Span) =>
    refineEdges(track, vadSpan).flatMap((span) => findUncoveredSpans(excluded, span));

  const vadSpans = findRunsAbove(VAD_OFFSET_PROBABILITY).filter(reachesOnset);
  const accepted = joinSpans(vadSpans.flatMap(refineSpan), SPEECH_MIN_PAUSE_MS);
  const medianDb = measureMedianLevelDb(track, accepted);
  const isFaint = (span: Span, dropDb: number) => measureLevelDb(track, span) < medianDb - dropDb;

  // The VAD often scores an isolated "yes" or "mhm" as low as a knock. Pitch and level separate the two.
  const candidates = findRunsAbove(VAD_CANDIDATE_PROBABILITY)
    .flatMap((span) => findUncoveredSpans(vadSpans, span))
    .filter((span) => getDurationMs(span) >= VAD_MIN_CANDIDATE_MS);
  // A creaky voice has little pitch, but at full level it has more than a knock or a breath.
  const getMinPitchStrength = (span: Span) => {
    if (isFaint(span, CANDIDATE_QUIET_DROP_DB)) return CANDIDATE_QUIET_PITCH_CORRELATION;
    return sliceFrames(probabilities, span).some((probability) => probability >= VAD_OFFSET_PROBABILITY)
      ? CANDIDATE_PROBABLE_PITCH_CORRELATION
      : CANDIDATE_PITCH_CORRELATION;
  };
  const confirmed = joinSpans(candidates.flatMap(refineSpan), SPEECH_MIN_PAUSE_MS)
    .flatMap((span) => findUncoveredSpans(accepted, span))
    .filter(
      (span) => !isFaint(span, CANDIDATE_MAX_DROP_DB) && isWord(track, span, accepted, getMinPitchStrength(span)),
    );

  const speech = joinSpans([...accepted, ...confirmed], SPEECH_MIN_PAUSE_MS)
    .filter((span) => getDurationMs(span) >= SPEECH_MIN_MS)
    .filter(
      (span) =>
        getDurationMs(span) >= SPEECH_FAINT_MAX_MS ||
        !isFaint(span, SPEECH_FAINT_DROP_DB) ||
        findOverlappingSpans(accepted, expandSpan(span, SPEECH_FAINT_NEIGHBOR_RADIUS_MS)).length > 1,
    );
  return describeSpeech(track, speech, medianDb);
}

/** The median level of `speech`, or `SPEECH_DEFAULT_LEVEL_DBFS` if there is too little of it. */
function measureMedianLevelDb(track: SignalTrack, speech: Span[]): number {
  const levels = speech
    .flatMap((span) => splitIntoWindows(span, SPEECH_LEVEL_WINDOW_MS))
    .map((window) => measureLevelDb(track, window));
  return computeQuantile(levels, 0.5) ?? SPEECH_DEFAULT_LEVEL_DBFS;
}

/** Whether `span` is voiced, and is either isolated or next to `accepted` speech. A note of music is neither. */
function isWord(track: SignalTrack, span: Span, accepted: Span[], minPitchStrength: number): boolean {
  const level = measureLevelDb(track, span);
  const sides = findUncoveredSpans([span], expandSpan(span, WORD_CONTEXT_MS, track.durationMs));
  const isIsolated = sides.every((side) => measureLevelDb(track, side) < level - WORD_MIN_CONTRAST_DB);
  if (!isIsolated && findOverlappingSpans(accepted, expandSpan(span, SPEECH_MIN_PAUSE_MS)).length === 0) return false;
  const voicedWindows = splitIntoWindows(span, VOWEL_WINDOW_MS, VOWEL_HOP_MS)
    .slice(0, VOWEL_MAX_WINDOW_COUNT)
    .filter(
      (window) =>
        measureLevelDb(track, window) > level - VOWEL_MAX_DROP_DB &&
        measurePitchStrength(track, window.start_ms) > minPitchStrength,
    );
  return voicedWindows.length >= VOWEL_MIN_WINDOW_COUNT;
}
