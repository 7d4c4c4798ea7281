import { open } from "node:fs/promises";
import { encodeWav } from "@/lib/eval/audio/wav";
import type { Span, Speaker } from "@/lib/eval/span";
import { type CallLocation, getCallFilePath } from "./files";

const HEADER_BYTES = 44;

export interface PcmClip {
  sampleRate: number;
  /** Caller then agent; one channel for one speaker, or for a mono recording. */
  channels: Int16Array[];
}

/** Reads `span` from the call's playback.wav, which is uncompressed PCM and needs no decoder. */
export async function readClip(call: CallLocation, span: Span, speaker?: Speaker): Promise<PcmClip> {
  const file = await open(getCallFilePath(call, "playback.wav"));
  try {
    const { buffer: header } = await file.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0);
    const [channelCount, sampleRate, dataBytes] = [
      header.readUInt16LE(22),
      header.readUInt32LE(24),
      header.readUInt32LE(40),
    ];
    const toFrameIndex = (ms: number) =>
      Math.min(dataBytes / 2 / channelCount, Math.max(0, Math.round((ms * sampleRate) / 1000)));
    const frameCount = Math.max(0, toFrameIndex(span.end_ms) - toFrameIndex(span.start_ms));
    const interleaved = new Int16Array(frameCount * channelCount);
    await file.read(
      interleaved,
      0,
      interleaved.byteLength,
      HEADER_BYTES + toFrameIndex(span.start_ms) * channelCount * 2,
    );

    const channelIndices = channelCount === 1 || speaker === "caller" ? [0] : speaker === "agent" ? [1] : [0, 1];
    const extractChannel = (index: number) =>
      new Int16Array(frameCount).map((_, frame) => interleaved[frame * channelCount + index] ?? 0);
    return { sampleRate, channels: channelIndices.map(extractChannel) };
  } finally {
    await file.close();
  }
}

export async function readClipWav(call: CallLocation, span: Span, speaker?: Speaker): Promise<Uint8Array> {
  const { channels, sampleRate } = await readClip(call, span, speaker);
  return encodeWav(channels, sampleRate);
}
