import { AV_CHANNEL_ORDER_NATIVE, type AVSampleFormat } from "node-av/constants";
import { FFmpegError, SoftwareResampleContext } from "node-av/lib";

export interface PcmFormat {
  channels: number;
  format: AVSampleFormat;
  rate: number;
}

/** Always plain mono or stereo: channels are speakers, so the file's own layout must not cause a remix. */
function getChannelLayout(channels: number) {
  return { order: AV_CHANNEL_ORDER_NATIVE, nbChannels: channels, mask: channels === 1 ? 4n : 3n };
}

/** Converts between one or two channels, sample formats and rates. The caller frees it. */
export function openResampler(from: PcmFormat, to: PcmFormat): SoftwareResampleContext {
  const resampler = new SoftwareResampleContext();
  resampler.allocSetOpts2(
    getChannelLayout(to.channels),
    to.format,
    to.rate,
    getChannelLayout(from.channels),
    from.format,
    from.rate,
  );
  FFmpegError.throwIfError(resampler.init(), "Resampling");
  return resampler;
}

/** A Buffer over the same memory as `samples`, for FFmpeg's bindings. */
export function toBufferView(samples: Int16Array | Float32Array): Buffer {
  return Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength);
}
