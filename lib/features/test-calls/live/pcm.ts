import type { Speaker } from "@/lib/eval/span";

/** The Live API's fixed rates. Both sides are 16-bit mono. */
export const SAMPLE_RATES: Record<Speaker, number> = { caller: 16_000, agent: 24_000 };

/** The caller's audio is sent in frames of this length. */
export const FRAME_MS = 20;

/** Gemini ends an audio session at this length. */
export const MAX_LIVE_CALL_MS = 15 * 60_000;

export function toPcmSampleCount(ms: number, speaker: Speaker): number {
  return Math.round((ms * SAMPLE_RATES[speaker]) / 1000);
}

export function getPcmDurationMs(samples: Int16Array, speaker: Speaker): number {
  return (samples.length * 1000) / SAMPLE_RATES[speaker];
}

export function toPcmBytes(samples: Int16Array): Uint8Array {
  return new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength);
}

/** Copies `bytes`, since an Int16Array view needs an even byte offset. */
export function toPcmSamples(bytes: Uint8Array): Int16Array {
  return new Int16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1);
}

export function encodePcmBase64(samples: Int16Array): string {
  return toPcmBytes(samples).toBase64();
}

/** Accepts the standard and the URL-safe alphabet, as protobuf's JSON mapping does. */
export function decodePcmBase64(data: string): Int16Array {
  return toPcmSamples(Uint8Array.fromBase64(data, { alphabet: /[-_]/.test(data) ? "base64url" : "base64" }));
}

/** Root mean square, where full scale is 1. */
export function computePcmRms(samples: Int16Array): number {
  let energy = 0;
  for (const sample of samples) energy += sample * sample;
  return Math.sqrt(energy / Math.max(1, samples.length)) / 32_768;
}
