import { type Envelope, measureEnvelope } from "./envelope";
import { computeMeanValue, toDb } from "./math";
import { BACKGROUND_BLOCK_FRAMES, BACKGROUND_RADIUS_BLOCKS, FRAME_MS, SMOOTH_FLOOR_DBFS } from "./parameters";
import type { Waveform } from "./waveform";

/** One channel, with the cheap measurements that every later step reads. */
export interface SignalTrack extends Waveform, Envelope {
  background: Float32Array;
  /** The level over 30 ms, which is insensitive to frame alignment. */
  smoothDb: Float32Array;
  durationMs: number;
}

export function createSignalTrack(samples: Int16Array, sampleRate: number): SignalTrack {
  const envelope = measureEnvelope(samples, sampleRate);
  const { power } = envelope;
  const smoothDb = new Float32Array(power.length).fill(SMOOTH_FLOOR_DBFS);
  const floor = 10 ** (SMOOTH_FLOOR_DBFS / 10);
  for (let frame = 1; frame < power.length - 1; frame++) {
    const mean = ((power[frame - 1] ?? 0) + (power[frame] ?? 0) + (power[frame + 1] ?? 0)) / 3;
    if (mean > floor) smoothDb[frame] = toDb(mean);
  }
  return {
    ...envelope,
    samples,
    samplesPerMs: sampleRate / 1000,
    background: measureBackground(envelope),
    smoothDb,
    durationMs: power.length * FRAME_MS,
  };
}

/** For each frame, the level in dB of the quietest block within `BACKGROUND_RADIUS_BLOCKS` of it. */
function measureBackground({ power }: Envelope): Float32Array {
  const blocks = Float32Array.from({ length: Math.ceil(power.length / BACKGROUND_BLOCK_FRAMES) }, (_, block) =>
    toDb(computeMeanValue(power.subarray(block * BACKGROUND_BLOCK_FRAMES, (block + 1) * BACKGROUND_BLOCK_FRAMES))),
  );
  const background = new Float32Array(power.length);
  for (let block = 0; block < blocks.length; block++) {
    let minDb = 0;
    const last = Math.min(blocks.length - 1, block + BACKGROUND_RADIUS_BLOCKS);
    for (let neighbor = Math.max(0, block - BACKGROUND_RADIUS_BLOCKS); neighbor <= last; neighbor++) {
      minDb = Math.min(minDb, blocks[neighbor] ?? 0);
    }
    background.fill(minDb, block * BACKGROUND_BLOCK_FRAMES, (block + 1) * BACKGROUND_BLOCK_FRAMES);
  }
  return background;
}
