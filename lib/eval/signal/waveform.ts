import type { Span } from "../span";
import {
  CORRELATION_SAMPLES_PER_MS,
  PITCH_MIN_PERIOD_MARGIN_MS,
  PITCH_PERIOD_RANGE_MS,
  PITCH_WINDOW_MS,
  TONE_FREQUENCY_STEP_HZ,
  TONE_MAX_FREQUENCY_HZ,
  TONE_MIN_FREQUENCY_HZ,
} from "./parameters";

/** One channel's samples. */
export interface Waveform {
  samples: Int16Array;
  samplesPerMs: number;
}

export interface LagMatch {
  /** In samples. */
  lag: number;
  similarity: number;
}

/** The correlation, from -1 to 1, of a span of one waveform with another as it was `lag` samples earlier. */
export function correlateAtLag(later: Waveform, earlier: Waveform, span: Span, lag: number): number {
  const a = later.samples;
  const b = earlier.samples;
  const stride = later.samplesPerMs / CORRELATION_SAMPLES_PER_MS;
  const from = Math.max(0, lag, span.start_ms * later.samplesPerMs);
  const to = Math.min(a.length, b.length + lag, span.end_ms * later.samplesPerMs);
  let sumA = 0;
  let sumB = 0;
  let squaresA = 0;
  let squaresB = 0;
  let products = 0;
  for (let i = from; i < to; i += stride) {
    const x = a[i] ?? 0;
    const y = b[i - lag] ?? 0;
    sumA += x;
    sumB += y;
    squaresA += x * x;
    squaresB += y * y;
    products += x * y;
  }
  const count = Math.ceil((to - from) / stride);
  const varianceProduct = (squaresA - sumA ** 2 / count) * (squaresB - sumB ** 2 / count);
  return varianceProduct > 0 ? (products - (sumA * sumB) / count) / Math.sqrt(varianceProduct) : 0;
}

/** The lag in `lagRangeMs` with the highest correlation, or with `ignoreSign` the highest absolute correlation. */
export function findBestLag(
  later: Waveform,
  earlier: Waveform,
  span: Span,
  lagRangeMs: readonly [number, number],
  ignoreSign = false,
): LagMatch {
  const best = { lag: 0, similarity: 0 };
  for (let lag = Math.round(lagRangeMs[0] * later.samplesPerMs); lag <= lagRangeMs[1] * later.samplesPerMs; lag++) {
    const signed = correlateAtLag(later, earlier, span, lag);
    const similarity = ignoreSign ? Math.abs(signed) : signed;
    if (similarity > best.similarity) Object.assign(best, { lag, similarity });
  }
  return best;
}

/**
 * The autocorrelation peak, from 0 to 1, of the `PITCH_WINDOW_MS` from `startMs`. It is high for voiced speech and
 * notes.
 */
export function measurePitchStrength(waveform: Waveform, startMs: number): number {
  const window = { start_ms: startMs, end_ms: startMs + PITCH_WINDOW_MS };
  const { lag, similarity } = findBestLag(waveform, waveform, window, PITCH_PERIOD_RANGE_MS);
  // Low-frequency noise correlates best at the shortest lag searched.
  return lag > (PITCH_PERIOD_RANGE_MS[0] + PITCH_MIN_PERIOD_MARGIN_MS) * waveform.samplesPerMs ? similarity : 0;
}

/** The strongest frequency in the telephone band over a short `span`, by the Goertzel algorithm. */
export function findDominantFrequencyHz({ samples, samplesPerMs }: Waveform, span: Span): number {
  const window = samples.subarray(span.start_ms * samplesPerMs, span.end_ms * samplesPerMs);
  const best = { hz: 0, power: 0 };
  for (let hz = TONE_MIN_FREQUENCY_HZ; hz < TONE_MAX_FREQUENCY_HZ; hz += TONE_FREQUENCY_STEP_HZ) {
    const coefficient = 2 * Math.cos((2 * Math.PI * hz) / (1000 * samplesPerMs));
    let previous = 0;
    let secondPrevious = 0;
    for (let i = 0; i < window.length; i++) {
      const next = (window[i] ?? 0) + coefficient * previous - secondPrevious;
      secondPrevious = previous;
      previous = next;
    }
    const power = previous ** 2 + secondPrevious ** 2 - coefficient * previous * secondPrevious;
    if (power > best.power) Object.assign(best, { hz, power });
  }
  return best.hz;
}
