import type { Span } from "@/lib/eval/span";
import { applyFilters, MIX_SAMPLE_RATE } from "./media";

const FRAME_MS = 10;
const SPEECH_RANGE_DB = 32;
const MAX_PAUSE_MS = 240;

export const TELEPHONE_BAND = ["highpass=f=250", "highpass=f=250", "aresample=8000", `aresample=${MIX_SAMPLE_RATE}`];

export function toSampleCount(ms: number): number {
  return Math.round((ms * MIX_SAMPLE_RATE) / 1000);
}

export function getSoundDurationMs(samples: Float32Array): number {
  return Math.round((samples.length * 1000) / MIX_SAMPLE_RATE);
}

/** The sounds in order, with silence between them. */
export function joinSounds(sounds: Float32Array[], pauseMs: number): Float32Array {
  const pause = new Array<number>(toSampleCount(pauseMs)).fill(0);
  return Float32Array.from(sounds.flatMap((sound, index) => (index ? [...pause, ...sound] : [...sound])));
}

function computeMeanPower(samples: Float32Array): number {
  return samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
}

/** The frames that come within `rangeDb` of the loudest. */
function findLoudFrames(samples: Float32Array, rangeDb: number): { start: number; end: number; power: number }[] {
  const size = toSampleCount(FRAME_MS);
  const frames = Array.from({ length: Math.floor(samples.length / size) }, (_, index) => {
    const [start, end] = [index * size, (index + 1) * size];
    return { start, end, power: computeMeanPower(samples.subarray(start, end)) };
  });
  const floor = Math.max(...frames.map((frame) => frame.power)) / 10 ** (rangeDb / 10);
  return frames.filter((frame) => frame.power >= floor);
}

function applyFades(samples: Float32Array): Float32Array {
  const ramp = toSampleCount(FRAME_MS);
  return samples.map((sample, index) => sample * Math.min(1, index / ramp, (samples.length - index) / ramp));
}

/** Trims the silence around a sentence, and shortens its pauses to `MAX_PAUSE_MS`. */
export function trimSilence(samples: Float32Array): Float32Array {
  const frames = findLoudFrames(samples, SPEECH_RANGE_DB);
  const margin = toSampleCount(MAX_PAUSE_MS / 2);
  const nearSpeech = new Uint8Array(samples.length);
  for (const { start, end } of frames) nearSpeech.fill(1, Math.max(0, start - margin), end + margin);
  nearSpeech.fill(0, 0, frames[0]?.start).fill(0, frames.at(-1)?.end);
  return applyFades(samples.filter((_, index) => nearSpeech[index]));
}

/** Truncates within the last word, as an interruption stops playback. */
export function truncateLastWord(samples: Float32Array): Float32Array {
  return applyFades(samples.subarray(0, findLoudFrames(samples, 18).at(-1)?.end));
}

/** Scaled so that its RMS level, pauses aside, is `dbfs`. */
export function normalizeLevel(samples: Float32Array, dbfs: number): Float32Array {
  const frames = findLoudFrames(samples, SPEECH_RANGE_DB);
  const power = frames.reduce((sum, frame) => sum + frame.power, 0) / frames.length;
  const gain = 10 ** (dbfs / 20) / Math.sqrt(power);
  return samples.map((sample) => sample * gain);
}

/** Zeroes three spans within words, as packet loss does, and returns the span from the first to the last. */
export function insertDropouts(samples: Float32Array): Span {
  const loud = findLoudFrames(samples, 6);
  const dropouts = [
    { position: 0.25, ms: 120 },
    { position: 0.45, ms: 180 },
    { position: 0.65, ms: 100 },
  ].map(({ position, ms }) => {
    const start_ms = getSoundDurationMs(samples.subarray(0, loud[Math.floor(loud.length * position)]?.start));
    return { start_ms, end_ms: start_ms + ms };
  });
  for (const dropout of dropouts) samples.fill(0, toSampleCount(dropout.start_ms), toSampleCount(dropout.end_ms));
  return {
    start_ms: Math.min(...dropouts.map((dropout) => dropout.start_ms)),
    end_ms: Math.max(...dropouts.map((dropout) => dropout.end_ms)),
  };
}

/** Low-pass noise with slow amplitude modulation, limited to the telephone band. */
export function generateRoomNoise(durationMs: number, dbfs: number, random: () => number): Float32Array {
  const white = Float32Array.from({ length: toSampleCount(durationMs) }, () => random() - 0.5);
  return normalizeLevel(
    applyFilters(white, MIX_SAMPLE_RATE, ["lowpass=f=700:p=1", "tremolo=f=0.13:d=0.2", ...TELEPHONE_BAND]),
    dbfs,
  );
}

export function mixInto(track: Float32Array, sound: Float32Array, startMs: number): void {
  const destination = track.subarray(toSampleCount(startMs));
  destination.set(sound.map((sample, index) => sample + (destination[index] ?? 0)));
}
