import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { readSpan } from "@/lib/eval/audio/read-span";
import { interpretSignal } from "@/lib/eval/signal/interpret";
import { measureSignal } from "@/lib/eval/signal/measure";
import { DEFAULT_THRESHOLDS } from "@/lib/eval/thresholds";
import { createSeededRandom } from "@/lib/stats/random";
import truth from "../../fixtures/sample-truth.json";

const SAMPLES_DIRECTORY = join(import.meta.dirname, "../../../samples");
export const SAMPLES_PER_MS = 8;

export async function loadSampleCall(name: string) {
  const file = readdirSync(SAMPLES_DIRECTORY).find((entry) => entry.startsWith(`${name}.`) && !entry.endsWith(".json"));
  const path = join(SAMPLES_DIRECTORY, file);
  const log = JSON.parse(readFileSync(join(SAMPLES_DIRECTORY, `${name}.json`), "utf8"));
  return { path, recording: await decodeRecording({ path }), log };
}

async function loadSampleLines(name: string, ch: string) {
  const { recording } = await loadSampleCall(name);
  const lines = truth[name].lines.filter((line) => line.ch === ch);
  return lines.map((line) => readSpan(recording, ch === "caller" ? 0 : 1, line, 1000 * SAMPLES_PER_MS));
}

export const getClipDurationMs = (clip: Float32Array) => clip.length / SAMPLES_PER_MS;
export const sliceClip = (clip: Float32Array, fromMs: number, toMs?: number) =>
  clip.slice(fromMs * SAMPLES_PER_MS, toMs && toMs * SAMPLES_PER_MS);
export const applyGain = (clip: Float32Array, db: number) => clip.map((value) => value * 10 ** (db / 20));
export const createSilence = (ms: number) => new Float32Array(ms * SAMPLES_PER_MS);
export const concatClips = (...clips: Float32Array[]) => Float32Array.from(clips.flatMap((clip) => [...clip]));

export const createTone = (ms: number, ...frequenciesHz: number[]) =>
  createSilence(ms).map((_, i) =>
    frequenciesHz.reduce((sum, hz) => sum + 0.08 * Math.sin((2 * Math.PI * hz * i) / (1000 * SAMPLES_PER_MS)), 0),
  );

export function createNoise(ms: number, dbfs: number) {
  const random = createSeededRandom(ms);
  return createSilence(ms).map(() => (random() - 0.5) * Math.sqrt(12) * 10 ** (dbfs / 20));
}

/** The start of the loudest 100 ms of `clip` between `fromMs` and `toMs`, where a cut falls inside a word. */
export function findLoudestMs(clip: Float32Array, fromMs: number, toMs: number) {
  const computeMinPower = (ms: number) =>
    Math.min(
      ...[-30, 0, 30, 60, 90].map((offsetMs) =>
        sliceClip(clip, ms + offsetMs, ms + offsetMs + 30).reduce((sum, x) => sum + x * x, 0),
      ),
    );
  const times = Array.from({ length: (toMs - fromMs) / 10 }, (_, i) => fromMs + 10 * i);
  return times.reduce((best, ms) => (computeMinPower(ms) > computeMinPower(best) ? ms : best));
}

const [greeting, offer, booking, goodbye] = await loadSampleLines("flu-shot", "agent");
const [request, answer] = await loadSampleLines("flu-shot", "caller");
const yeah = (await loadSampleLines("insurance-change", "caller")).reduce((a, b) => (b.length < a.length ? b : a));

/** Lines from the sample calls: about 3.4, 3.9, 6 and 1.6 s of the agent; 3.2, 1.7 and 0.24 s of the caller. */
export const LINES = { greeting, offer, booking, goodbye, request, answer, yeah };

export function createPcmRecording(channels: Int16Array[], sampleRate: number) {
  return {
    format: { codec: "pcm_s16le", sample_rate: sampleRate, channels: channels.length },
    duration_ms: Math.round((1000 * channels[0].length) / sampleRate),
    sampleRate,
    channels: channels.map((samples) => ({ samples })),
  };
}

export async function evaluateSignal(
  recording,
  { log = null, alignment = {}, thresholds = {}, intentOf = undefined, previous = undefined } = {},
) {
  const signal = await measureSignal({ recording, log, alignment, previous });
  const measurements = { audio: recording.format, duration_ms: recording.duration_ms, signal, skipped: [] };
  const findings = interpretSignal({
    measurements,
    log,
    thresholds: { ...DEFAULT_THRESHOLDS, ...thresholds },
    intentOf,
  });
  return { ...findings, measurements, kinds: findings.flags.map((flag) => flag.kind) };
}

/** Builds a telephone call from clips. Each clip starts `afterMs` after the previous one ends. */
export class CallBuilder {
  now = 0;
  private readonly clips: { channel: number; ms: number; clip: Float32Array }[] = [];
  private readonly events = [];

  /** A greeting and a request, so that the next clip is the agent's reply. */
  static createWithOpening() {
    return new CallBuilder().agent(500, greeting).caller(700, request);
  }

  caller(afterMs: number, clip: Float32Array) {
    return this.appendClip(0, afterMs, clip);
  }

  agent(afterMs: number, clip: Float32Array) {
    return this.appendClip(1, afterMs, clip);
  }

  /** Mixes `clip` in at `offsetMs` from the start of the previous clip, without advancing `now`. */
  overlay(ch: "caller" | "agent", offsetMs: number, clip: Float32Array) {
    this.clips.unshift({ channel: ch === "caller" ? 0 : 1, ms: this.clips.at(-1).ms + offsetMs, clip });
    return this;
  }

  /** Logs the previous clip's `text`, with a platform's typical timestamp. */
  logText(text: string) {
    const { channel, ms } = this.clips.at(-1);
    const line =
      channel === 0 ? { src: "stt_live", ch: "caller", text } : { src: "agent_text", ch: "agent", generated: text };
    this.events.push({ ...line, t_ms: channel === 0 ? this.now + 150 : ms - 150 });
    return this;
  }

  tool(name: string, latency_ms: number) {
    this.events.push({ src: "tool", name, latency_ms, t_ms: this.now + 300 });
    return this;
  }

  recording(tailMs = 1000) {
    const ms = this.now + tailMs;
    const channels = [createNoise(ms, -65), createSilence(ms)];
    for (const { channel, ms: startMs, clip } of this.clips) {
      for (let i = 0; i < clip.length; i++) channels[channel][startMs * SAMPLES_PER_MS + i] += clip[i];
    }
    const toSamples = (values) => new Int16Array(values.map((value) => Math.max(-1, Math.min(1, value)) * 32_767));
    return createPcmRecording(channels.map(toSamples), 1000 * SAMPLES_PER_MS);
  }

  evaluate({ tailMs = 1000, ...options } = {}) {
    const log = this.events.length > 0 ? { tags: {}, events: this.events } : null;
    return evaluateSignal(this.recording(tailMs), { log, ...options });
  }

  private appendClip(channel: number, afterMs: number, clip: Float32Array) {
    this.clips.push({ channel, ms: this.now + afterMs, clip });
    this.now += afterMs + Math.round(getClipDurationMs(clip));
    return this;
  }
}
