export const WAV_HEADER_BYTES = 44;

export interface WavFormat {
  channels: number;
  sampleRate: number;
  /** Samples in each channel. */
  frames: number;
}

/** The header of a 16-bit PCM WAV file. */
export function createWavHeader({ channels, sampleRate, frames }: WavFormat): Uint8Array<ArrayBuffer> {
  const header = new Uint8Array(WAV_HEADER_BYTES);
  const view = new DataView(header.buffer);
  const encoder = new TextEncoder();
  const frameBytes = channels * 2;
  header.set(encoder.encode("RIFF"), 0);
  view.setUint32(4, WAV_HEADER_BYTES - 8 + frames * frameBytes, true);
  header.set(encoder.encode("WAVEfmt "), 8);
  view.setUint32(16, 16, true);
  view.setUint16(20, 1, true);
  view.setUint16(22, channels, true);
  view.setUint32(24, sampleRate, true);
  view.setUint32(28, sampleRate * frameBytes, true);
  view.setUint16(32, frameBytes, true);
  view.setUint16(34, 16, true);
  header.set(encoder.encode("data"), 36);
  view.setUint32(40, frames * frameBytes, true);
  return header;
}

function getMaxLength(channels: Int16Array[]): number {
  return Math.max(0, ...channels.map((samples) => samples.length));
}

/** The body of a WAV file. A shorter channel is padded with silence. */
export function interleaveChannels(channels: Int16Array[]): Uint8Array<ArrayBuffer> {
  const interleaved = new Int16Array(getMaxLength(channels) * channels.length);
  channels.forEach((samples, channelIndex) => {
    for (let i = 0, outputIndex = channelIndex; i < samples.length; i++, outputIndex += channels.length)
      interleaved[outputIndex] = samples[i] ?? 0;
  });
  return new Uint8Array(interleaved.buffer);
}

export function encodeWav(channels: Int16Array[], sampleRate: number): Uint8Array<ArrayBuffer> {
  const body = interleaveChannels(channels);
  const file = new Uint8Array(WAV_HEADER_BYTES + body.length);
  file.set(createWavHeader({ channels: channels.length, sampleRate, frames: getMaxLength(channels) }));
  file.set(body, WAV_HEADER_BYTES);
  return file;
}
