import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { generatePlaybackWav } from "@/lib/eval/audio/playback";
import { FLAG_KINDS } from "@/lib/eval/flags";
import { interpretSignal } from "@/lib/eval/signal/interpret";
import { SIGNAL_THRESHOLDS } from "@/lib/eval/signal/thresholds";
import { getDurationMs, hasOverlap } from "@/lib/eval/span";
import { DEFAULT_THRESHOLDS } from "@/lib/eval/thresholds";
import truth from "../../fixtures/sample-truth.json";
import { encodeAudio, LOSSY, WAV_48K } from "../../support/encode-audio";
import { evaluateSignal, loadSampleCall } from "./call-builder";

const directory = mkdtempSync(join(tmpdir(), "hearsay-signal-"));
afterAll(() => rmSync(directory, { recursive: true }));

const calls = {};
for (const name of Object.keys(truth)) {
  const { recording, log } = await loadSampleCall(name);
  calls[name] = { recording, inputLog: log, ...(await evaluateSignal(recording, { log })) };
}

const reflagCall = (call, thresholds) =>
  interpretSignal({
    measurements: JSON.parse(JSON.stringify(call.measurements)),
    log: call.inputLog,
    thresholds: { ...DEFAULT_THRESHOLDS, ...thresholds },
  });

it.each(Object.keys(truth))("%s raises its injected faults and nothing else", (name) => {
  const { flags, health, not_measured } = calls[name];
  const injected = truth[name].faults.filter(({ kind }) => FLAG_KINDS[kind].layer === "signal");
  expect(flags.map(({ kind }) => kind)).toEqual(injected.map(({ kind }) => kind));
  expect(flags.every((flag, index) => hasOverlap(flag, injected[index]))).toBe(true);
  expect([...health, ...not_measured]).toEqual([]);
});

it.each(
  Object.entries({
    ...LOSSY,
    "48 kHz": WAV_48K,
    "mu-law": { ...WAV_48K, codec: "pcm_mulaw", rate: 16_000 },
    "8 dB quieter": { ...WAV_48K, filters: ["volume=-8dB:precision=fixed"] },
  }),
)("keeps a call's flags, and its gaps within 30 ms, as %s", async (label, encoding) => {
  const call = calls["insurance-change"];
  const source = join(directory, "source.wav");
  writeFileSync(source, Buffer.concat([...generatePlaybackWav(call.recording, 0)]));
  const copy = await evaluateSignal(
    await decodeRecording({ path: encodeAudio(source, join(directory, label), encoding) }),
    {
      log: call.inputLog,
    },
  );
  expect(copy.kinds).toEqual(call.kinds);
  expect(copy.response_gaps).toHaveLength(call.response_gaps.length);
  copy.response_gaps.forEach((gap, index) => {
    for (const edge of ["start_ms", "end_ms"]) {
      expect(Math.abs(gap[edge] - call.response_gaps[index][edge])).toBeLessThanOrEqual(30);
    }
  });
});

describe("thresholds", () => {
  it.each([
    ["inhaler-stock", "slow-response", { slow_response_ms: 6000 }],
    ["inhaler-stock", "repeated-audio", { repeated_audio_ms: 5000 }],
    ["delivery-address", "talk-over", { talk_over_ms: 2500 }],
    ["insurance-change", "slow-barge-in", { slow_barge_in_ms: 3000 }],
    ["insurance-change", "false-stop", { false_stop_ms: 4000 }],
    ["insurance-change", "false-stop", { backchannel_stop_ms: 100 }],
    ["double-charge", "dropout", { dropout_ms: 400 }],
    ["transfer-prescription", "noisy-caller", { noisy_caller_snr_db: 3 }],
  ])("reflag the stored measurements of %s: %s with %o", (name, kind, thresholds) => {
    expect(reflagCall(calls[name], {}).flags).toEqual(calls[name].flags);
    expect(calls[name].kinds).toContain(kind);
    expect(reflagCall(calls[name], thresholds).flags.map((flag) => flag.kind)).not.toContain(kind);
  });

  it("give a well-formed report at any setting that Settings allows", async () => {
    const settings = fc.record(
      Object.fromEntries(
        Object.entries(SIGNAL_THRESHOLDS).map(([name, { min, max }]) => [
          name,
          fc.integer({ min: Math.ceil(min), max }),
        ]),
      ),
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.property(fc.constantFrom(...Object.values(calls)), settings, (call, thresholds) => {
        const { flags, turns, response_gaps, overlaps: overlapSpans } = reflagCall(call, thresholds);
        for (const span of [...flags, ...turns, ...response_gaps, ...overlapSpans]) {
          expect(Number.isInteger(span.start_ms) && Number.isInteger(span.end_ms) && getDurationMs(span) >= 0).toBe(
            true,
          );
        }
        expect(
          flags.every(({ confidence, message }) => confidence > 0 && confidence <= 1 && !message.includes("NaN")),
        ).toBe(true);
      }),
    );
  });
});
