import { Decoder, Demuxer, Encoder, FilterAPI, Muxer } from "node-av/api";

export interface Encoding {
  /** FFmpeg's names. */
  format: string;
  codec: string;
  rate: number;
  sampleFormat: string;
  layout?: "mono" | "stereo";
  bitrate?: string;
  /** More filters, and options for the container. */
  filters?: string[];
  options?: Record<string, string>;
  /** Time with no packets, as when a sender pauses. */
  lostMs?: number;
}

export const LOSSY: Record<string, Encoding> = {
  MP3: { format: "mp3", codec: "libmp3lame", rate: 16_000, sampleFormat: "fltp", bitrate: "64k" },
  Opus: { format: "ogg", codec: "libopus", rate: 48_000, sampleFormat: "flt", bitrate: "48k" },
};

export const WAV_48K: Encoding = { format: "wav", codec: "pcm_s16le", rate: 48_000, sampleFormat: "s16" };

/** Writes a recording again in another format. */
export function encodeAudio(from: string, to: string, encoding: Encoding): string {
  const { format, codec, rate, sampleFormat, layout = "stereo", bitrate, filters = [], options, lostMs = 0 } = encoding;
  using input = Demuxer.openSync(from);
  using decoder = Decoder.createSync(input.audio());
  using filter = FilterAPI.create(
    [`aformat=sample_fmts=${sampleFormat}:sample_rates=${rate}:channel_layouts=${layout}`, ...filters].join(),
  );
  using encoder = Encoder.createSync(codec, { bitrate });
  using output = Muxer.openSync(to, { format, options });
  const stream = output.addStream(encoder);
  for (using packet of encoder.packetsSync(filter.framesSync(decoder.framesSync(input.packetsSync())))) {
    // Packets from one second on are put later.
    if (packet && packet.pts >= rate) packet.dts = packet.pts += BigInt((lostMs * rate) / 1000);
    output.writePacketSync(packet, stream);
  }
  return to;
}
