import { createWavHeader, WAV_HEADER_BYTES } from "@/lib/eval/audio/wav";
import { BYTES_PER_MS, type RealtimeEncoding } from "./records";

export interface ReplyAudio {
  t_ms?: number;
  audio: Buffer[];
  /** The duration that was played, if the reply was interrupted. */
  playedMs?: number;
}

/** A reply starts at most this long after the caller's audio ends, which bounds the WAV's size by the log's. */
const MAX_TRAILING_MS = 60_000;

const G711 = { "mu-law": { tag: 7, silence: 0xff }, "a-law": { tag: 6, silence: 0xd5 } };

/**
 * Builds a two-channel WAV file. Each reply starts at its `t_ms` or at the end of the previous reply, whichever is
 * later.
 */
export function rebuildRealtimeAudio(caller: Buffer, replies: ReplyAudio[], encoding: RealtimeEncoding): Uint8Array {
  const g711 = encoding === "pcm" ? undefined : G711[encoding];
  const bytesPerSample = g711 ? 1 : 2;
  const sampleRate = (BYTES_PER_MS[encoding] * 1000) / bytesPerSample;
  const toFrameCount = (ms: number) => Math.round((ms * sampleRate) / 1000);
  const callerFrames = Math.floor(caller.length / bytesPerSample);

  let end = 0;
  const segments = replies.map(({ t_ms = 0, audio, playedMs = Infinity }) => {
    const bytes = Buffer.concat(audio);
    const from = Math.min(Math.max(end, toFrameCount(t_ms)), callerFrames + toFrameCount(MAX_TRAILING_MS));
    end = from + Math.min(Math.floor(bytes.length / bytesPerSample), toFrameCount(Math.max(0, playedMs)));
    return { bytes, from, frames: end - from, channel: 1 };
  });

  const frames = Math.max(callerFrames, end);
  const file = Buffer.alloc(WAV_HEADER_BYTES + frames * bytesPerSample * 2, g711?.silence ?? 0);
  for (const segment of [{ bytes: caller, from: 0, frames: callerFrames, channel: 0 }, ...segments]) {
    const byteOffset = WAV_HEADER_BYTES + (segment.from * 2 + segment.channel) * bytesPerSample;
    for (let frame = 0; frame < segment.frames; frame++) {
      for (let byte = 0; byte < bytesPerSample; byte++)
        file[byteOffset + frame * bytesPerSample * 2 + byte] = segment.bytes[frame * bytesPerSample + byte] ?? 0;
    }
  }
  // Two 8-bit channels have the size of one 16-bit channel, so this header's sizes also hold for G.711.
  file.set(createWavHeader({ channels: bytesPerSample, sampleRate, frames }));
  if (g711) {
    file.writeUInt16LE(g711.tag, 20);
    file.writeUInt16LE(2, 22);
    file.writeUInt16LE(8, 34);
  }
  return file;
}
