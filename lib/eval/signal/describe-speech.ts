import type { Span } from "../span";
import { measureNoiseDb } from "./edges";
import { measureLevelDb, sliceFrames } from "./envelope";
import { computeMeanValue, findPeakDb, roundToDigits } from "./math";
import {
  CUT_OFF_ABRUPT_FALL_DB,
  CUT_OFF_ABRUPT_FALL_FRAMES,
  CUT_OFF_ABRUPT_MIN_DBFS,
  CUT_OFF_ABRUPT_SEARCH_MS,
  CUT_OFF_MAX_ABRUPT_FRACTION,
  CUT_OFF_MAX_TAIL_DROP_DB,
  CUT_OFF_MEDIAN_MARGIN_DB,
  CUT_OFF_RECORDING_END_MARGIN_MS,
  CUT_OFF_SILENCE_DROP_DB,
  CUT_OFF_SILENCE_END_MS,
  CUT_OFF_SILENCE_START_MS,
  CUT_OFF_TAIL_MS,
} from "./parameters";
import type { SignalTrack } from "./track";
import type { SpeechSegment } from "./types";

export function describeSpeech(track: SignalTrack, speech: Span[], medianDb: number): SpeechSegment[] {
  const abruptEnds = speech.map((span) => hasAbruptEnd(track, span));
  const isAbruptEndRare = abruptEnds.filter(Boolean).length - 1 < CUT_OFF_MAX_ABRUPT_FRACTION * (speech.length - 1);
  return speech.map((span, index) => {
    const level_dbfs = measureLevelDb(track, span);
    const isCut =
      isCutAtFullLevel(track, span, Math.max(level_dbfs, medianDb - CUT_OFF_MEDIAN_MARGIN_DB)) ||
      (isAbruptEndRare && abruptEnds[index] === true);
    return {
      ...span,
      level_dbfs,
      noise_dbfs: roundToDigits(measureNoiseDb(track, span), 1),
      clip_ratio: roundToDigits(computeMeanValue(sliceFrames(track.clipped, span)), 5),
      cut_off: isCut && span.end_ms < track.durationMs - CUT_OFF_RECORDING_END_MARGIN_MS,
    };
  });
}

function isCutAtFullLevel(track: SignalTrack, { end_ms }: Span, referenceDb: number): boolean {
  const tailDb = findPeakDb(sliceFrames(track.db, { start_ms: end_ms - CUT_OFF_TAIL_MS, end_ms }));
  return (
    tailDb > referenceDb - CUT_OFF_MAX_TAIL_DROP_DB &&
    measureLevelDb(track, { start_ms: end_ms + CUT_OFF_SILENCE_START_MS, end_ms: end_ms + CUT_OFF_SILENCE_END_MS }) <
      tailDb - CUT_OFF_SILENCE_DROP_DB
  );
}

function hasAbruptEnd(track: SignalTrack, { end_ms }: Span): boolean {
  const tail = sliceFrames(track.db, { start_ms: end_ms - CUT_OFF_TAIL_MS, end_ms: end_ms + CUT_OFF_ABRUPT_SEARCH_MS });
  return tail.some(
    (db, frame) =>
      db > CUT_OFF_ABRUPT_MIN_DBFS && db - (tail[frame + CUT_OFF_ABRUPT_FALL_FRAMES] ?? db) >= CUT_OFF_ABRUPT_FALL_DB,
  );
}
