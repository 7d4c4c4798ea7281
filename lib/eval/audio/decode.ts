import { setImmediate } from "node:timers/promises";
import { AV_SAMPLE_FMT_S16P, type AVSampleFormat } from "node-av/constants";
import type { Frame, SoftwareResampleContext } from "node-av/lib";
import { InputError } from "@/lib/shared/errors";
import {
  DECODE_DAMAGE_JOIN_GAP_MS,
  DECODE_MAX_DURATION_ERROR_MS,
  DECODE_MAX_JITTER_MS,
  DECODE_MIN_DAMAGE_MS,
} from "../signal/parameters";
import { joinSpans } from "../signal/spans";
import { getDurationMs, type Span } from "../span";
import { AudioFile, RECORDING_TOO_LONG_MESSAGE, validateAudioFormat } from "./audio-file";
import { openResampler, toBufferView } from "./resampler";
import {
  type AudioSource,
  type FileDamage,
  MAX_RECORDING_MS,
  MODEL_SAMPLE_RATE,
  type Recording,
  TELEPHONE_SAMPLE_RATE,
} from "./types";

/** Native buffers are freed only between event loop iterations. Without yielding, the whole file's would accumulate. */
const FRAMES_PER_YIELD = 64;

/** Capacity allocated beyond the expected duration, and beyond each frame's for the resampler's delay. */
const CAPACITY_MARGIN_MS = 2000;
const RESAMPLER_MARGIN_MS = 20;
const CAPACITY_GROWTH_FACTOR = 1.5;

/** Reads a recording into memory at 8 or 16 kHz. Throws InputError, with the cause, for a file that cannot be used. */
export async function decodeRecording(source: AudioSource): Promise<Recording> {
  const files: AudioFile[] = [];
  try {
    for (const path of "path" in source ? [source.path] : [source.callerPath, source.agentPath]) {
      files.push(new AudioFile(path));
    }
    const { format } = files.reduce((best, file) => (file.format.sample_rate > best.format.sample_rate ? file : best));
    const sampleRate = format.sample_rate <= TELEPHONE_SAMPLE_RATE ? TELEPHONE_SAMPLE_RATE : MODEL_SAMPLE_RATE;
    const expectedMs = Math.max(...files.map((file) => file.estimateDurationMs()));
    const buffers: PcmBuffer[] = [];
    const damage: FileDamage = { missing_ms: 0, undecodable_spans: [] };
    for (const file of files) {
      const buffer = new PcmBuffer(files.length === 1 ? format.channels : 1, sampleRate, expectedMs);
      const { missing_ms, undecodable_spans } = await decodeFile(file, buffer);
      damage.missing_ms = Math.max(damage.missing_ms, missing_ms);
      damage.undecodable_spans = joinSpans(
        [...damage.undecodable_spans, ...undecodable_spans],
        DECODE_DAMAGE_JOIN_GAP_MS,
      );
      buffers.push(buffer);
    }
    const length = Math.max(...buffers.map((buffer) => buffer.length));
    const channels = buffers.flatMap((buffer) => buffer.padToLength(length)).map((samples) => ({ samples }));
    return {
      format: { ...format, channels: channels.length },
      duration_ms: Math.round((length * 1000) / sampleRate),
      sampleRate,
      channels,
      ...((damage.missing_ms > 0 || damage.undecodable_spans.length > 0) && { damage }),
    };
  } finally {
    for (const file of files) file.close();
  }
}

/** Appends a file's audio to `buffer`, and returns what could not be read. */
async function decodeFile(file: AudioFile, buffer: PcmBuffer): Promise<FileDamage> {
  const errorSpans: Span[] = [];
  let errorCount = 0;
  let frameCount = 0;
  let originMs: number | null = null;
  try {
    for (const frame of file.frames()) {
      const timeMs = file.getFrameTimeMs(frame);
      originMs ??= timeMs;
      const start_ms = buffer.durationMs;
      if (timeMs !== null && originMs !== null) buffer.skipTo(timeMs - originMs);
      // Errors before the first frame are tags or a stream joined mid-frame.
      if (file.decodeErrorCount > errorCount && start_ms > 0) {
        errorSpans.push({ start_ms, end_ms: buffer.durationMs + 1 });
      }
      errorCount = file.decodeErrorCount;
      buffer.append(frame);
      if (++frameCount % FRAMES_PER_YIELD === 0) await setImmediate();
    }
  } finally {
    buffer.flush();
  }
  if (buffer.length === 0) throw new InputError("The file holds no audio, or too little to decode.");
  const missingMs = Math.round((file.getStatedDurationMs() ?? 0) - buffer.durationMs);
  return {
    missing_ms: missingMs > DECODE_MAX_DURATION_ERROR_MS ? missingMs : 0,
    undecodable_spans: joinSpans(errorSpans, DECODE_DAMAGE_JOIN_GAP_MS).filter(
      (span) => getDurationMs(span) >= DECODE_MIN_DAMAGE_MS,
    ),
  };
}

/** Accumulates frames of any format as 16-bit channels at one sample rate. */
class PcmBuffer {
  length = 0;
  private channels: Int16Array[];
  private capacity: number;
  private resampler: SoftwareResampleContext | undefined;
  private currentInputFormat = "";

  constructor(
    channelCount: number,
    private readonly rate: number,
    expectedMs: number,
  ) {
    this.capacity = this.toSampleCount(expectedMs + CAPACITY_MARGIN_MS);
    this.channels = Array.from({ length: channelCount }, () => new Int16Array(this.capacity));
  }

  get durationMs(): number {
    return Math.round((this.length * 1000) / this.rate);
  }

  append(frame: Frame): void {
    const { channels, sampleRate, nbSamples } = frame;
    const format = frame.format as AVSampleFormat;
    // Concatenated MP3 and Ogg files can change format mid-stream.
    const inputFormat = `${channels} ${sampleRate} ${format}`;
    if (inputFormat !== this.currentInputFormat) {
      validateAudioFormat(channels, sampleRate);
      this.flush();
      this.currentInputFormat = inputFormat;
      this.resampler = openResampler(
        { channels, format, rate: sampleRate },
        { channels: this.channels.length, format: AV_SAMPLE_FMT_S16P, rate: this.rate },
      );
    }
    this.convert(frame.extendedData, nbSamples, (nbSamples * 1000) / sampleRate);
  }

  skipTo(ms: number): void {
    if (this.toSampleCount(ms - DECODE_MAX_JITTER_MS) <= this.length) return;
    this.reserve(this.toSampleCount(ms));
    this.length = this.toSampleCount(ms);
  }

  flush(): void {
    this.convert(null, 0, 0);
    this.resampler?.free();
    this.resampler = undefined;
  }

  padToLength(length: number): Int16Array[] {
    this.reserve(length);
    return this.channels.map((samples) => samples.subarray(0, length));
  }

  private convert(input: Buffer[] | null, count: number, ms: number): void {
    if (!this.resampler) return;
    const outputCapacity = this.toSampleCount(ms + RESAMPLER_MARGIN_MS);
    this.reserve(this.length + outputCapacity);
    const output = this.channels.map((samples) =>
      toBufferView(samples.subarray(this.length, this.length + outputCapacity)),
    );
    this.length += Math.max(0, this.resampler.convertSync(output, outputCapacity, input, count));
  }

  private reserve(length: number): void {
    if (length <= this.capacity) return;
    const maxLength = this.toSampleCount(MAX_RECORDING_MS + CAPACITY_MARGIN_MS);
    if (length > maxLength) throw new InputError(RECORDING_TOO_LONG_MESSAGE);
    this.capacity = Math.min(maxLength, Math.ceil(length * CAPACITY_GROWTH_FACTOR));
    this.channels = this.channels.map((samples) => {
      const grown = new Int16Array(this.capacity);
      grown.set(samples.subarray(0, this.length));
      return grown;
    });
  }

  private toSampleCount(ms: number): number {
    return Math.ceil((ms * this.rate) / 1000);
  }
}
