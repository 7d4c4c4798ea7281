import { closeSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { AV_LOG_QUIET, AV_NOPTS_VALUE, AVMEDIA_TYPE_AUDIO, type FFDecoderCodec } from "node-av/constants";
import { Codec, CodecContext, Dictionary, FormatContext, Frame, Log, Packet, type Stream } from "node-av/lib";
import { InputError } from "@/lib/shared/errors";
import { formatBytes, formatCount } from "@/lib/shared/format";
import { DECODE_ESTIMATED_DURATION_RATIO } from "../signal/parameters";
import type { AudioFormat } from "./types";
import { MAX_RECORDING_BYTES, MAX_RECORDING_MS } from "./types";

const OPEN_OPTIONS = {
  // Only containers that hold their own audio. A playlist or a concat script would open other files and URLs.
  format_whitelist: "wav,w64,aiff,au,caf,mp3,aac,ogg,flac,mov,matroska,amr",
  protocol_whitelist: "file",
  // Larger WAV packets mean fewer calls into FFmpeg.
  max_size: 1 << 16,
  // FFmpeg would otherwise probe megabytes of plain PCM for embedded surround-sound streams.
  max_probe_packets: 1,
};

const MIN_SAMPLE_RATE_HZ = 4000;
const MAX_SAMPLE_RATE_HZ = 384_000;

export const RECORDING_TOO_LONG_MESSAGE = `The recording is longer than the limit of ${MAX_RECORDING_MS / 3_600_000} hours.`;

Log.setLevel(AV_LOG_QUIET);

/** The first audio track of a file. */
export class AudioFile {
  readonly format: AudioFormat;
  /** How many packets `frames` has failed to decode so far. */
  decodeErrorCount = 0;
  private readonly container: FormatContext;
  private readonly stream: Stream;
  private readonly codec: Codec;
  private readonly tickMs: number;

  constructor(private readonly path: string) {
    this.container = openContainer(path);
    try {
      const stream = this.container.streams.find(({ codecpar }) => codecpar.codecType === AVMEDIA_TYPE_AUDIO);
      if (!stream) throw new InputError("The file has no audio track.");
      const codec = findCodec(stream, path);
      if (!codec?.name) throw new InputError("The audio is in an encoding that cannot be read.");
      this.stream = stream;
      this.codec = codec;
      this.tickMs = (1000 * stream.timeBase.num) / stream.timeBase.den;
      this.format = { codec: codec.name, sample_rate: stream.codecpar.sampleRate, channels: stream.codecpar.channels };
      validateAudioFormat(this.format.channels, this.format.sample_rate);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** The approximate duration. If the header states none, or more than `MAX_RECORDING_MS`, the packets are scanned. */
  estimateDurationMs(): number {
    const statedMs = Number(this.container.duration) / 1000;
    if (statedMs > 0 && statedMs <= MAX_RECORDING_MS) return statedMs;
    const scan = new AudioFile(this.path);
    try {
      let firstPts: bigint | undefined;
      let scannedMs = 0;
      for (const { pts, duration } of scan.readPackets()) {
        if (pts === AV_NOPTS_VALUE) continue;
        firstPts ??= pts;
        scannedMs = this.convertTicksToMs(pts + duration - firstPts);
        if (scannedMs > MAX_RECORDING_MS + 1000) throw new InputError(RECORDING_TOO_LONG_MESSAGE);
      }
      return Math.max(0, scannedMs);
    } finally {
      scan.close();
    }
  }

  /** The duration that the file's header states, or null if it states none. */
  getStatedDurationMs(): number | null {
    const { size } = statSync(this.path);
    const convertBytesToMs = (byteCount: number) => (byteCount * 8000) / Number(this.stream.codecpar.bitRate);
    const header = readHeader(this.path);
    // FFmpeg derives a WAV file's duration from its size, which hides a truncation.
    const isWav = header.toString("latin1", 0, 4) === "RIFF";
    // With several streams the container's duration may be a video track's.
    const streamMs =
      this.container.streams.length > 1
        ? this.convertTicksToMs(this.stream.duration)
        : Number(this.container.duration) / 1000;
    const statedMs = streamMs + (isWav ? convertBytesToMs(Math.max(0, header.readUInt32LE(4) - size)) : 0);
    // For a raw stream with no header FFmpeg estimates from the first frames' bit rate.
    const isRawStream = ["mp3", "aac"].includes(this.container.iformat?.name ?? "");
    const isEstimate = isRawStream && statedMs <= convertBytesToMs(size) * DECODE_ESTIMATED_DURATION_RATIO;
    // A streaming writer leaves a huge placeholder.
    return statedMs > 0 && statedMs <= MAX_RECORDING_MS && !isEstimate ? statedMs : null;
  }

  /** Decoded frames, each valid until the next. Packets that fail to decode are skipped. */
  *frames(): Generator<Frame> {
    const decoder = new CodecContext();
    const frame = new Frame();
    try {
      frame.alloc();
      decoder.allocContext3(this.codec);
      decoder.parametersToContext(this.stream.codecpar);
      decoder.codecId = this.codec.id;
      decoder.pktTimebase = this.stream.timeBase;
      if (decoder.open2Sync(this.codec) < 0) throw new InputError(`The file's ${this.format.codec} header is damaged.`);
      for (const packet of this.readPackets()) {
        if (decoder.sendPacketSync(packet) < 0) this.decodeErrorCount++;
        while (decoder.receiveFrameSync(frame) >= 0) yield frame;
      }
      decoder.sendPacketSync(null);
      while (decoder.receiveFrameSync(frame) >= 0) yield frame;
    } finally {
      frame.free();
      decoder.freeContext();
    }
  }

  /** The frame's presentation time, or null if the container gives none. */
  getFrameTimeMs({ pts }: Frame): number | null {
    return pts === AV_NOPTS_VALUE ? null : this.convertTicksToMs(pts);
  }

  close(): void {
    this.container.closeInputSync();
  }

  private convertTicksToMs(ticks: bigint): number {
    return Number(ticks) * this.tickMs;
  }

  private *readPackets(): Generator<Packet> {
    const { index } = this.stream;
    const packet = new Packet();
    packet.alloc();
    try {
      while (this.container.readFrameSync(packet) >= 0) {
        if (packet.streamIndex === index) yield packet;
        packet.unref();
      }
    } finally {
      packet.free();
    }
  }
}

export function validateAudioFormat(channels: number, rate: number): void {
  if (channels < 1 || rate < 1) throw new InputError("The file is damaged or holds no audio.");
  if (channels > 2) {
    throw new InputError(`The recording has ${channels} channels. Export the caller's and the agent's as two.`);
  }
  if (rate < MIN_SAMPLE_RATE_HZ || rate > MAX_SAMPLE_RATE_HZ) {
    throw new InputError(
      `The sample rate, ${formatCount(rate)} Hz, is outside ${MIN_SAMPLE_RATE_HZ / 1000} to ${MAX_SAMPLE_RATE_HZ / 1000} kHz.`,
    );
  }
}

/** FFmpeg's default decoder would decode two kinds of WAV as noise, with no error. */
function findCodec(stream: Stream, path: string): Codec | null {
  const codec = Codec.findDecoder(stream.codecpar.codecId);
  // 24 bits in four bytes: the header does not say whether they are integers or floats.
  if (!codec?.name || codec.name === "pcm_f24le") return null;
  if (readHeader(path).toString("latin1", 0, 4) !== "RIFX") return codec;
  return Codec.findDecoderByName(codec.name.replace(/le$/, "be") as FFDecoderCodec);
}

/** A file's first 8 bytes: in a RIFF file, its magic number and its size. */
function readHeader(path: string): Buffer {
  const header = Buffer.alloc(8);
  const descriptor = openSync(path, "r");
  readSync(descriptor, header);
  closeSync(descriptor);
  return header;
}

function openContainer(path: string): FormatContext {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError("There is no such file.");
  if (stats.size === 0) throw new InputError("The file is empty.");
  if (stats.size > MAX_RECORDING_BYTES) {
    throw new InputError(`The file is larger than the limit of ${formatBytes(MAX_RECORDING_BYTES)}.`);
  }
  const container = new FormatContext();
  const options = Dictionary.fromObject(OPEN_OPTIONS);
  // With the prefix, no file name can be taken for another protocol.
  const returnCode = container.openInputSync(`file:${resolve(path)}`, null, options);
  options.free();
  if (returnCode < 0) {
    throw new InputError(
      "The file is not WAV, MP3, Ogg, FLAC, M4A or WebM audio, or its header is damaged, cut short or of a rare kind.",
    );
  }
  container.findStreamInfoSync();
  return container;
}
