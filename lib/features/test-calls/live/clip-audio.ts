import type { Span } from "@/lib/eval/span";
import { createSeededRandom } from "@/lib/stats/random";
import { computePcmRms, FRAME_MS, toPcmSampleCount } from "./pcm";

export const FRAME_SAMPLES = toPcmSampleCount(FRAME_MS, "caller");

/** Frames more than 30 dB below a clip's loudest frame count as silence. */
const MIN_SPEECH_LEVEL_RATIO = 10 ** (-30 / 20);

/** Splits `samples` into frames of `FRAME_SAMPLES`, zero-padding the last. */
export function splitIntoFrames(samples: Int16Array): Int16Array[] {
  return Array.from({ length: Math.ceil(samples.length / FRAME_SAMPLES) }, (_, index) => {
    const frame = new Int16Array(FRAME_SAMPLES);
    frame.set(samples.subarray(index * FRAME_SAMPLES, (index + 1) * FRAME_SAMPLES));
    return frame;
  });
}

/** The span from the first to the last speech frame, and the RMS of the speech frames. */
export function findSpeechSpan(frames: readonly Int16Array[]): Span & { level: number } {
  const levels = frames.map(computePcmRms);
  const floor = Math.max(...levels) * MIN_SPEECH_LEVEL_RATIO;
  const isSpeech = (level: number) => level >= floor;
  const speechLevels = levels.filter(isSpeech);
  return {
    start_ms: levels.findIndex(isSpeech) * FRAME_MS,
    end_ms: (levels.findLastIndex(isSpeech) + 1) * FRAME_MS,
    level: Math.sqrt(speechLevels.reduce((sum, level) => sum + level ** 2, 0) / speechLevels.length),
  };
}

/** Returns a function that adds low-pass noise of RMS `level` to successive frames. The seed is fixed. */
export function createNoiseMixer(level: number): (frame: Int16Array) => Int16Array {
  const random = createSeededRandom("background");
  const feedback = 0.8;
  // Uniform noise has a variance of 1/12, which the low-pass filter raises by 1 / (1 - feedback^2).
  const gain = level * 32_768 * Math.sqrt(12 * (1 - feedback ** 2));
  let noise = 0;
  return (frame) =>
    frame.map((sample) => {
      noise = feedback * noise + random() - 0.5;
      return Math.max(-32_768, Math.min(32_767, Math.round(sample + gain * noise)));
    });
}
