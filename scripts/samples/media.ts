import { Encoder, FilterAPI, Muxer } from "node-av/api";
import {
  AV_CHANNEL_LAYOUT_MONO,
  AV_CHANNEL_LAYOUT_STEREO,
  AV_SAMPLE_FMT_FLT,
  FF_ENCODER_FLAC,
  FF_ENCODER_LIBOPUS,
} from "node-av/constants";
import { Frame } from "node-av/lib";
import { toBufferView } from "@/lib/eval/audio/resampler";

/** The rate at which calls are mixed and stored. */
export const MIX_SAMPLE_RATE = 16_000;

/** The encoder drops a last, partial block, so a call lasts a whole number of these. */
export const BLOCK_MS = 100;

function createFrame(interleaved: Float32Array, sampleRate: number, channels: 1 | 2): Frame {
  return Frame.fromAudioBuffer(toBufferView(interleaved), {
    nbSamples: interleaved.length / channels,
    format: AV_SAMPLE_FMT_FLT,
    sampleRate,
    channelLayout: channels === 1 ? AV_CHANNEL_LAYOUT_MONO : AV_CHANNEL_LAYOUT_STEREO,
    timeBase: { num: 1, den: sampleRate },
    pts: 0n,
  });
}

/** Resamples mono `samples` to `MIX_SAMPLE_RATE` and applies the FFmpeg `filters`. */
export function applyFilters(samples: Float32Array, sampleRate: number, filters: string[]): Float32Array {
  using graph = FilterAPI.create([`aresample=${MIX_SAMPLE_RATE}`, ...filters, "aformat=sample_fmts=flt"].join(","));
  using input = createFrame(samples, sampleRate, 1);
  const chunks: Buffer[] = [];
  for (using frame of graph.framesSync([input, null])) if (frame) chunks.push(frame.toBuffer());
  return new Float32Array(Uint8Array.from(Buffer.concat(chunks)).buffer);
}

/** Writes FLAC to a `.flac` path, and Opus to any other. */
export function writeStereo(path: string, left: Float32Array, right: Float32Array): void {
  const interleaved = Float32Array.from({ length: left.length * 2 }, (_, i) => (i % 2 ? right : left)[i >> 1] ?? 0);
  using input = createFrame(interleaved, MIX_SAMPLE_RATE, 2);
  using encoder = path.endsWith(".flac")
    ? Encoder.createSync(FF_ENCODER_FLAC, { context: { frameSize: (MIX_SAMPLE_RATE * BLOCK_MS) / 1000 } })
    : Encoder.createSync(FF_ENCODER_LIBOPUS, { bitrate: "48k" });
  using format = FilterAPI.create("aformat=sample_fmts=s16");
  // Without bitexact, Ogg generates a random stream serial number for every file.
  using muxer = Muxer.openSync(path, { options: { fflags: "+bitexact" } });
  const stream = muxer.addStream(encoder);
  for (using packet of encoder.packetsSync(format.framesSync([input, null]))) muxer.writePacketSync(packet, stream);
}
