import { AV_SAMPLE_FMT_S16P } from "node-av/constants";
import type { RequestPart } from "@/lib/providers/model";
import { openResampler, toBufferView } from "../../audio/resampler";
import { MODEL_SAMPLE_RATE } from "../../audio/types";
import { encodeWav } from "../../audio/wav";
import type { Pcm } from "../services";

function resamplePcm(pcm: Pcm, sampleRate: number): Pcm {
  if (pcm.sampleRate === sampleRate) return pcm;
  const shape = { channels: 1, format: AV_SAMPLE_FMT_S16P };
  const samples = new Int16Array(Math.floor((pcm.samples.length * sampleRate) / pcm.sampleRate));
  const resampler = openResampler({ ...shape, rate: pcm.sampleRate }, { ...shape, rate: sampleRate });
  resampler.convertSync([toBufferView(samples)], samples.length, [toBufferView(pcm.samples)], pcm.samples.length);
  resampler.free();
  return { samples, sampleRate };
}

/**
 * Encodes `pcm` as 16 kHz mono WAV. A lower `intermediateRate` limits its bandwidth to that of the clip it is compared
 * with.
 */
export function createAudioPart(pcm: Pcm, intermediateRate = pcm.sampleRate): RequestPart {
  const { samples } = resamplePcm(resamplePcm(pcm, intermediateRate), MODEL_SAMPLE_RATE);
  return { wav: encodeWav([samples], MODEL_SAMPLE_RATE), duration_ms: (samples.length * 1000) / MODEL_SAMPLE_RATE };
}
