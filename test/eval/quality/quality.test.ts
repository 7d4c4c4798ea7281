import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scoreWindow } from "@/lib/eval/quality/dnsmos";
import { computeSpeakerQuality, computeTurnQuality } from "@/lib/eval/quality/interpret";
import { measureQuality } from "@/lib/eval/quality/measure";
import { DNSMOS } from "@/lib/eval/quality/model";
import { packWindows } from "@/lib/eval/quality/windows";
import { computeCoveredMs, joinSpans, sumDurationsMs } from "@/lib/eval/signal/spans";
import { getDurationMs } from "@/lib/eval/span";
import { findModelError } from "../../support/models";
import { CallBuilder, createNoise, createPcmRecording, evaluateSignal, LINES } from "../signal/call-builder";

const unavailable = await findModelError(DNSMOS);

describe("DNSMOS", () => {
  /** Harmonics, modulated in pitch and level. The expected scores are what speechmos 0.0.1.1 gives for the same samples. */
  const createHarmonicSignal = (length: number) =>
    Float32Array.from({ length }, (_, i) => {
      const t = i / 16_000;
      const phase = 2 * Math.PI * (140 * t + 2 * Math.sin(2 * Math.PI * t));
      const harmonics = [1, 2, 3, 4, 5, 6, 7, 8].reduce((sum, k) => sum + Math.sin(k * phase) / k, 0);
      return 0.2 * Math.sin(2 * Math.PI * 3 * t) ** 2 * harmonics;
    });

  it.for([
    { length: 144_160, sig: 3.2423, bak: 3.0075, ovrl: 2.4396 },
    { length: 40_000, sig: 3.3061, bak: 3.1173, ovrl: 2.5552 },
  ])("matches the reference implementation on $length samples", async ({ length, ...expected }, { skip }) => {
    skip(unavailable !== null, unavailable);
    const scores = await scoreWindow(createHarmonicSignal(length));
    for (const name of ["sig", "bak", "ovrl"]) expect(Math.abs(scores[name] - expected[name])).toBeLessThan(0.02);
  });

  it("gives a noisy speaker a lower bak, and reuses the scores after a channel swap", async ({ skip }) => {
    skip(unavailable !== null, unavailable);
    const recording = CallBuilder.createWithOpening()
      .overlay("caller", -500, createNoise(4500, -32))
      .agent(900, LINES.goodbye)
      .recording();
    const { measurements, turns } = await evaluateSignal(recording);
    const quality = await measureQuality({ recording, measured: measurements });
    expect(computeTurnQuality(quality, turns[1]).bak).toBeLessThan(computeTurnQuality(quality, turns[0]).bak - 1);

    // Silence would score quite differently, so equal scores show that nothing was scored again.
    const silentRecording = createPcmRecording(
      recording.channels.map(({ samples }) => new Int16Array(samples.length)),
      8000,
    );
    const previous = { ...measurements, quality };
    const swapped = await evaluateSignal(recording, { alignment: { caller_channel: 1 }, previous });
    const reused = await measureQuality({ recording: silentRecording, measured: swapped.measurements, previous });
    expect(computeSpeakerQuality(reused, "agent")).toEqual(computeSpeakerQuality(quality, "caller"));
  });
});

it("weights a turn's windows by how much of it they hold, and returns null without a window", () => {
  const createWindow = (start_ms, end_ms, score) => ({
    ch: "agent",
    spans: [{ start_ms, end_ms }],
    sig: score,
    bak: score,
    ovrl: score,
  });
  const quality = { model: "test", windows: [createWindow(0, 9000, 4), createWindow(9000, 18_000, 2)] };
  expect(computeTurnQuality(quality, { ch: "agent", start_ms: 6000, end_ms: 10_000 }).ovrl).toBe(3.5);
  expect(computeSpeakerQuality(quality, "agent").ovrl).toBe(3);
  expect(computeSpeakerQuality(quality, "caller")).toBeNull();
  expect(computeTurnQuality(undefined, { ch: "agent", start_ms: 0, end_ms: 1 })).toBeNull();
});

it("packs all speech, once, into windows that fit the model", async () => {
  const pauseAndLength = fc.tuple(fc.integer({ min: 200, max: 4000 }), fc.integer({ min: 500, max: 20_000 }));
  await fc.assert(
    fc.property(fc.array(pauseAndLength), (pausesAndLengths) => {
      let now = 0;
      const speech = pausesAndLengths.map(([pause, length]) => {
        now += pause + length;
        return { start_ms: now - length, end_ms: now };
      });
      const windows = packWindows(speech);
      const scored = joinSpans(windows.flat(), 1);
      expect(windows.every((spans) => sumDurationsMs(spans) <= 9010)).toBe(true);
      expect(sumDurationsMs(windows.flat())).toBe(sumDurationsMs(scored));
      expect(speech.every((span) => computeCoveredMs(scored, span) === getDurationMs(span))).toBe(true);
    }),
  );
});
