import { AV_SAMPLE_FMT_FLTP, AV_SAMPLE_FMT_S16P } from "node-av/constants";
import type { Span } from "../span";
import { getSpanSamples } from "./channels";
import { openResampler, toBufferView } from "./resampler";
import { MODEL_SAMPLE_RATE, type Recording } from "./types";

/** One channel's samples within `span`, clamped to the recording, resampled to `rate` and scaled to [-1, 1]. */
export function readSpan(
  recording: Recording,
  channelIndex: number,
  span: Span,
  rate = MODEL_SAMPLE_RATE,
): Float32Array {
  const samples = getSpanSamples(recording, channelIndex, span);
  const output = new Float32Array(Math.floor((samples.length * rate) / recording.sampleRate));
  if (output.length === 0) return output;
  const resampler = openResampler(
    { channels: 1, format: AV_SAMPLE_FMT_S16P, rate: recording.sampleRate },
    { channels: 1, format: AV_SAMPLE_FMT_FLTP, rate },
  );
  const writtenCount = resampler.convertSync(
    [toBufferView(output)],
    output.length,
    [toBufferView(samples)],
    samples.length,
  );
  const remainder = output.subarray(writtenCount);
  if (remainder.length > 0) resampler.convertSync([toBufferView(remainder)], remainder.length, null, 0);
  resampler.free();
  return output;
}
