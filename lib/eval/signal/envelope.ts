import type { Span } from "../span";
import { computeMeanValue, computePower, roundToDigits, toDb } from "./math";
import {
  CLIPPED_FRAME_MIN_POWER_FRACTION,
  CLIPPED_SAMPLE_MIN_LSB,
  FRAME_MS,
  LOUDEST_WINDOW_HOP_FRAMES,
} from "./parameters";

/** One channel in 10 ms frames. */
export interface Envelope {
  power: Float32Array;
  db: Float32Array;
  /** The fraction of the frame's samples at full scale. */
  clipped: Float32Array;
}

export function measureEnvelope(samples: Int16Array, sampleRate: number): Envelope {
  const samplesPerFrame = (sampleRate * FRAME_MS) / 1000;
  const count = Math.floor(samples.length / samplesPerFrame);
  const power = new Float32Array(count);
  const db = new Float32Array(count);
  const clipped = new Float32Array(count);
  for (let frame = 0; frame < count; frame++) {
    const end = (frame + 1) * samplesPerFrame;
    const variance = computePower(samples, end - samplesPerFrame, end);
    power[frame] = variance;
    db[frame] = toDb(variance);
    if (variance < CLIPPED_FRAME_MIN_POWER_FRACTION) continue;
    let clippedCount = 0;
    for (let i = end - samplesPerFrame; i < end; i++)
      if (Math.abs(samples[i] ?? 0) >= CLIPPED_SAMPLE_MIN_LSB) clippedCount++;
    clipped[frame] = clippedCount / samplesPerFrame;
  }
  return { power, db, clipped };
}

/** A view of the frames that a span covers. */
export function sliceFrames(values: Float32Array, span: Span): Float32Array {
  const toFrameIndex = (ms: number) => Math.max(0, Math.round(ms / FRAME_MS));
  return values.subarray(toFrameIndex(span.start_ms), toFrameIndex(span.end_ms));
}

/** The runs of consecutive frames, of `count`, that satisfy `predicate`. Frame 0 starts at `fromMs`. */
export function findFrameRuns(
  count: number,
  predicate: (frame: number) => boolean,
  fromMs = 0,
  stepMs = FRAME_MS,
): Span[] {
  const runs: Span[] = [];
  let start = -1;
  for (let frame = 0; frame <= count; frame++) {
    if (frame < count && predicate(frame)) {
      if (start < 0) start = frame;
    } else if (start >= 0) {
      runs.push({ start_ms: fromMs + start * stepMs, end_ms: fromMs + frame * stepMs });
      start = -1;
    }
  }
  return runs;
}

export function measureLevelDb({ power }: Envelope, span: Span): number {
  return roundToDigits(toDb(computeMeanValue(sliceFrames(power, span))), 1);
}

/** The window of `lengthMs` within `span` that has the highest mean power. */
export function findLoudestWindow({ power }: Envelope, span: Span, lengthMs: number): Span {
  let best = { start_ms: span.start_ms, power: -1 };
  for (
    let start_ms = span.start_ms;
    start_ms + lengthMs <= span.end_ms;
    start_ms += LOUDEST_WINDOW_HOP_FRAMES * FRAME_MS
  ) {
    const mean = computeMeanValue(sliceFrames(power, { start_ms, end_ms: start_ms + lengthMs }));
    if (mean > best.power) best = { start_ms, power: mean };
  }
  return { start_ms: best.start_ms, end_ms: best.start_ms + lengthMs };
}
