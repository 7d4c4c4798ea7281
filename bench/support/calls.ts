import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { readSpan } from "@/lib/eval/audio/read-span";
import type { Recording } from "@/lib/eval/audio/types";
import { createWavHeader, interleaveChannels } from "@/lib/eval/audio/wav";
import { type CallLog, callLogSchema } from "@/lib/eval/call-log";
import { toRecordingClock } from "@/lib/eval/signal/log-times";

export interface BenchCall {
  id: string;
  path: string;
  recording: Recording;
  log: CallLog | null;
}

/** The recordings in a folder, each with the log of the same name. */
export async function readCalls(directory: string): Promise<BenchCall[]> {
  const calls = [];
  for (const file of readdirSync(directory).filter((name) => /\.(wav|ogg|flac)$/.test(name))) {
    const path = join(directory, file);
    const id = parse(file).name;
    const logPath = join(directory, `${id}.json`);
    const log = existsSync(logPath) ? callLogSchema.parse(JSON.parse(readFileSync(logPath, "utf8"))) : null;
    calls.push({ id, path, recording: await decodeRecording({ path }), log });
  }
  return calls;
}

/** Writes calls end to end as one stereo WAV file of a given length, with their logs joined in PATH.json. */
export function writeLongCall(calls: BenchCall[], path: string, minutes: number, sampleRate: number): string {
  const durationMs = minutes * 60_000;
  const events = [];
  writeFileSync(path, createWavHeader({ channels: 2, sampleRate, frames: (durationMs * sampleRate) / 1000 }));
  for (let index = 0, now = 0; now < durationMs; index++) {
    const { recording, log } = calls[index % calls.length];
    const span = { start_ms: 0, end_ms: Math.min(recording.duration_ms - 1, durationMs - now) };
    const channels = [0, 1].map((channel) => readSpan(recording, channel, span, sampleRate));
    appendFileSync(path, interleaveChannels(channels.map(toSamples)));
    if (log) events.push(...toRecordingClock(log, { offset_ms: now, rate: 1 }).events);
    now += span.end_ms;
  }
  writeFileSync(
    `${path}.json`,
    JSON.stringify({ tags: {}, events: events.filter(({ t_ms = 0 }) => t_ms < durationMs) }),
  );
  return path;
}

export function toSamples(floatSamples: Float32Array): Int16Array {
  const samples = new Int16Array(floatSamples.length);
  for (let i = 0; i < floatSamples.length; i++)
    samples[i] = Math.max(-32_768, Math.min(32_767, Math.round(floatSamples[i] * 32_768)));
  return samples;
}
