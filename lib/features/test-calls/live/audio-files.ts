import { AV_SAMPLE_FMT_S16P } from "node-av/constants";
import { AudioFile } from "@/lib/eval/audio/audio-file";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { openResampler, toBufferView } from "@/lib/eval/audio/resampler";
import { encodeWav } from "@/lib/eval/audio/wav";
import type { Speaker } from "@/lib/eval/span";
import { InputError } from "@/lib/shared/errors";
import { computePcmRms, SAMPLE_RATES } from "./pcm";
import { SCENARIO_LIMITS } from "./scenario";

/**
 * Decodes any audio file to mono at the caller's sample rate. Of two channels, it takes the one with the higher RMS.
 */
export async function decodeScenarioClip(path: string): Promise<Int16Array> {
  // A header can understate the length, so it is checked again after decoding.
  const file = new AudioFile(path);
  try {
    checkClipDuration(file.estimateDurationMs());
  } finally {
    file.close();
  }
  const { channels, sampleRate, duration_ms } = await decodeRecording({ path });
  checkClipDuration(duration_ms);
  const { samples } = channels.reduce((best, next) =>
    computePcmRms(next.samples) > computePcmRms(best.samples) ? next : best,
  );
  if (computePcmRms(samples) === 0) throw new InputError("The clip is silent.");
  return resamplePcm(samples, sampleRate, SAMPLE_RATES.caller);
}

/**
 * Encodes a stereo WAV file with the caller on channel 0, at the agent's sample rate so that nothing is downsampled.
 */
export function encodeTestCallWav(audio: Record<Speaker, Int16Array>): Uint8Array<ArrayBuffer> {
  return encodeWav(
    [resamplePcm(audio.caller, SAMPLE_RATES.caller, SAMPLE_RATES.agent), audio.agent],
    SAMPLE_RATES.agent,
  );
}

function checkClipDuration(ms: number): void {
  const { clipMs } = SCENARIO_LIMITS;
  if (ms > clipMs)
    throw new InputError(
      `The clip lasts ${Math.ceil(ms / 1000)} seconds. A clip is one turn, of at most ${clipMs / 60_000} minutes.`,
    );
}

function resamplePcm(samples: Int16Array, fromRate: number, toRate: number): Int16Array {
  if (fromRate === toRate || samples.length === 0) return samples;
  const mono = { channels: 1, format: AV_SAMPLE_FMT_S16P };
  const resampler = openResampler({ ...mono, rate: fromRate }, { ...mono, rate: toRate });
  const output = new Int16Array(Math.round((samples.length * toRate) / fromRate));
  const rest = output.subarray(
    resampler.convertSync([toBufferView(output)], output.length, [toBufferView(samples)], samples.length),
  );
  if (rest.length > 0) resampler.convertSync([toBufferView(rest)], rest.length, null, 0);
  resampler.free();
  return output;
}
