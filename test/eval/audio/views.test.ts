import { describe, expect, it } from "vitest";
import { getSpeakerChannel } from "@/lib/eval/audio/channels";
import { computePeaks, generatePlaybackWav } from "@/lib/eval/audio/playback";
import { readSpan } from "@/lib/eval/audio/read-span";
import { encodeWav } from "@/lib/eval/audio/wav";
import { createPcmRecording } from "../signal/call-builder";

const computeSine = (seconds: number) => 0.5 * Math.sin(2 * Math.PI * 300 * seconds);
const left = Int16Array.from({ length: 40 * 8000 }, (_, i) => 32_768 * computeSine(i / 8000));
const right = new Int16Array(left.length).fill(-32_768, 80, 81);
const recording = createPcmRecording([left, right], 8000);

describe("readSpan", () => {
  it("resamples 8 kHz audio to 16 kHz, with no delay", () => {
    const samples = readSpan(recording, 0, { start_ms: 1001, end_ms: 1101 });
    expect(samples).toHaveLength(1600);
    for (const i of [100, 777, 1500]) expect(samples[i]).toBeCloseTo(computeSine(1.001 + i / 16_000), 2);
  });

  it("clamps the span to the recording", () => {
    expect(readSpan(recording, 0, { start_ms: -50, end_ms: 50 })).toHaveLength(800);
    expect(readSpan(recording, 0, { start_ms: 39_950, end_ms: 41_000 })).toHaveLength(800);
    expect(readSpan(recording, 0, { start_ms: 41_000, end_ms: 42_000 })).toHaveLength(0);
  });
});

it("writes the caller to the left playback channel, for either callerChannel", () => {
  const renderPlayback = (callerChannel: number) => Buffer.concat([...generatePlaybackWav(recording, callerChannel)]);
  expect(renderPlayback(0).equals(encodeWav([left, right], 8000))).toBe(true);
  expect(renderPlayback(1).equals(encodeWav([right, left], 8000))).toBe(true);
});

it("computes the caller's peaks and then the agent's, or one channel for a mono file", () => {
  const peaks = computePeaks(recording, 1);
  expect(peaks).toHaveLength(8000);
  expect([...peaks.subarray(0, 3), peaks[4000]]).toEqual([0, 255, 0, expect.closeTo(127.5, -0.3)]);
  expect(computePeaks(createPcmRecording([left], 8000), 0)).toHaveLength(4000);
});

it("finds a speaker's channel", () => {
  expect(getSpeakerChannel("agent", { caller_channel: 1, separate_speakers: true })).toBe(0);
  expect(getSpeakerChannel("agent", { caller_channel: 0, separate_speakers: true })).toBe(1);
  expect(getSpeakerChannel("agent", { caller_channel: 0, separate_speakers: false })).toBe(0);
});
