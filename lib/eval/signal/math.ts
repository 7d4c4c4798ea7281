/** The level assigned to digital silence, in place of minus infinity. */
export const SILENCE_DB = -100;

export function toDb(power: number): number {
  return Math.max(SILENCE_DB, 10 * Math.log10(power));
}

/** The variance of `samples` in [`from`, `to`), so that a DC offset adds nothing. Full scale is 1. */
export function computePower(samples: Int16Array, from: number, to: number): number {
  let sum = 0;
  let squares = 0;
  for (let i = from; i < to; i++) {
    const sample = samples[i] ?? 0;
    sum += sample;
    squares += sample * sample;
  }
  const count = Math.max(1, to - from);
  return Math.max(0, squares / count - (sum / count) ** 2) / 32_768 ** 2;
}

export function computeMeanValue(values: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] ?? 0;
  return values.length === 0 ? 0 : sum / values.length;
}

export function findPeakDb(db: Float32Array): number {
  let peak = SILENCE_DB;
  for (let i = 0; i < db.length; i++) peak = Math.max(peak, db[i] ?? SILENCE_DB);
  return peak;
}

/** Rounds to `digits` decimal places. Adding 0 turns -0 into 0. */
export function roundToDigits(value: number, digits: number): number {
  return Number(value.toFixed(digits)) + 0;
}
