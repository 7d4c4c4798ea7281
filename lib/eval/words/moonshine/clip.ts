import { concatenateSamples } from "../../audio/channels";
import { MODEL_SAMPLE_RATE } from "../../audio/types";
import { findOverlappingSpans } from "../../signal/spans";
import type { Span } from "../../span";
import { CLIP_LEAD_MS, CLIP_TARGET_RMS, CLIP_TRAIL_MS } from "../parameters";
import type { SpeechTrack } from "../recognizer";

const SAMPLES_PER_MS = MODEL_SAMPLE_RATE / 1000;

/** The model's input samples for `spans`, each padded and normalized. */
export function buildModelInput(track: SpeechTrack, spans: Span[]): Float32Array {
  return concatenateSamples(spans.map((span) => readPaddedSpan(track, span)));
}

/** The samples of `span` normalized to `CLIP_TARGET_RMS`, with padding that excludes neighboring speech. */
function readPaddedSpan(track: SpeechTrack, span: Span): Float32Array {
  const padded = { start_ms: span.start_ms - CLIP_LEAD_MS, end_ms: span.end_ms + CLIP_TRAIL_MS };
  const before = findOverlappingSpans(track.speech, { start_ms: padded.start_ms, end_ms: span.start_ms }).at(-1);
  const [after] = findOverlappingSpans(track.speech, { start_ms: span.end_ms, end_ms: padded.end_ms });
  const start_ms = Math.min(span.start_ms, Math.max(0, before?.end_ms ?? padded.start_ms));
  const end_ms = Math.max(span.end_ms, after?.start_ms ?? padded.end_ms);

  const samples = track.read({ start_ms, end_ms });
  const rms = Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
  const gain = rms > 0 ? CLIP_TARGET_RMS / rms : 1;
  const clip = new Float32Array((padded.end_ms - padded.start_ms) * SAMPLES_PER_MS);
  clip.set(
    samples.map((sample) => sample * gain),
    (start_ms - padded.start_ms) * SAMPLES_PER_MS,
  );
  return clip;
}
