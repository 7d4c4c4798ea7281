import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { alignChannelsAndClock } from "@/lib/eval/signal/health/align";
import { createSeededRandom } from "@/lib/stats/random";
import { createPcmRecording, evaluateSignal, loadSampleCall } from "./call-builder";

const { recording, log } = await loadSampleCall("inhaler-stock");
const original = await evaluateSignal(recording, { log });
const [caller, agent] = recording.channels.map((channel) => channel.samples);
const createRecording = (...channels: Int16Array[]) => createPcmRecording(channels, recording.sampleRate);
const mapTimestamps = (convertTime) => ({
  ...log,
  events: log.events.map((event) => ({ ...event, t_ms: convertTime(event.t_ms) })),
});
const getHealthKinds = ({ health }) => health.map(({ kind, corrected }) => (corrected === false ? `${kind}?` : kind));
const getFlagSpans = ({ flags }) => flags.map(({ kind, start_ms, end_ms }) => ({ kind, start_ms, end_ms }));

describe("a copy of a call", () => {
  it("with its channels swapped gives the original's flags, even if the log names the usual order", async () => {
    const swapped = await evaluateSignal(createRecording(agent, caller), { log: { ...log, caller_channel: 0 } });
    expect(getHealthKinds(swapped)).toEqual(["swapped-channels"]);
    expect(swapped.measurements.signal.caller_channel).toBe(1);
    expect(original.flags.length).toBeGreaterThan(0);
    expect(swapped.flags).toEqual(original.flags);
  });

  it.each([
    ["clock-offset", (ms) => ms + 4000],
    ["clock-offset", (ms) => ms - 2500],
    ["clock-offset", (ms) => ms + 3_600_000],
    ["clock-drift", (ms) => ms * 1.05],
  ])("with a %s gives the original's flags, and its tool wait", async (kind, convertTime) => {
    const shifted = await evaluateSignal(recording, {
      log: mapTimestamps(convertTime),
      previous: original.measurements,
    });
    expect(getHealthKinds(shifted)).toEqual([kind]);
    expect(getFlagSpans(shifted)).toEqual(getFlagSpans(original));
    expect(shifted.flags[0].evidence.tool_ms).toEqual(original.flags[0].evidence.tool_ms);
  });
});

describe("a user's alignment", () => {
  it("overrides the log and the timestamps", async () => {
    const alignment = { caller_channel: 1, offset_ms: 250 };
    const {
      measurements,
      health,
      log: shifted,
    } = await evaluateSignal(recording, { log: { ...log, caller_channel: 0 }, alignment });
    expect(measurements.signal).toMatchObject({ caller_channel: 1, clock: { offset_ms: 250, rate: 1 } });
    expect(shifted.events[0].t_ms).toBe(log.events[0].t_ms + 250);
    expect(health).toEqual([]);
  });

  it("reuses the previous measurements", async () => {
    const silentRecording = createRecording(new Int16Array(caller.length), new Int16Array(caller.length));
    const { measurements } = await evaluateSignal(silentRecording, {
      alignment: { caller_channel: 1 },
      previous: original.measurements,
    });
    expect(measurements.signal.speech.agent).toEqual(original.measurements.signal.speech.caller);
  });

  it("is rejected with caller_channel 2", async () => {
    await expect(evaluateSignal(recording, { alignment: { caller_channel: 2 } })).rejects.toMatchObject({
      name: "InputError",
    });
  });
});

describe("a log with no times", () => {
  const untimed = mapTimestamps(() => undefined);

  it("gives no finding for correct channels, and suggests a swap for swapped ones", async () => {
    expect((await evaluateSignal(recording, { log: untimed, previous: original.measurements })).health).toEqual([]);
    const swapped = await evaluateSignal(createRecording(agent, caller), { log: untimed });
    expect(swapped.health).toMatchObject([
      { kind: "swapped-channels", corrected: false, suggestion: { caller_channel: 1 } },
    ]);
    expect(swapped.measurements.signal.caller_channel).toBe(0);
  });

  it("has its caveats reported", async () => {
    const caveated = { ...untimed, timing_caveat: "Estimated.", caveats: ["A line was left out."] };
    expect(getHealthKinds(await evaluateSignal(recording, { log: caveated, previous: original.measurements }))).toEqual(
      ["estimated-timing", "log-caveat"],
    );
  });
});

describe("speakers without separate channels", () => {
  const mix = caller.map((value, i) => value + agent[i]);

  it.each([
    ["mono", [mix]],
    ["identical-channels", [mix, mix]],
    ["identical-channels", [mix, mix.map((value) => value / 2)]],
    ["silent-channel", [caller, new Int16Array(caller.length)]],
  ])("have timing listed as not measured: %s", async (kind, channels) => {
    const result = await evaluateSignal(createRecording(...channels), { log });
    expect(getHealthKinds(result)).toEqual([kind]);
    expect(result.not_measured).toMatchObject([
      { layer: "signal", checks: expect.arrayContaining(["timing", "slow-response"]) },
    ]);
    // The call's repeated sentence can be heard in a mix too.
    expect(result.kinds).toEqual(kind === "silent-channel" ? [] : ["repeated-audio"]);
    expect(result).toMatchObject({ response_gaps: [], overlaps: [], summary: { response_gap_ms: null } });
  });

  it("are still checked for clipping", async () => {
    const { kinds } = await evaluateSignal(
      createRecording(mix.map((value) => Math.max(-32_768, Math.min(32_767, 12 * value)))),
    );
    expect(kinds).toContain("clipping");
  });

  it.each([1, 100, 20_000])("give only silent-channel for %i samples of silence", async (length) => {
    const result = await evaluateSignal(createRecording(new Int16Array(length), new Int16Array(length)), { log });
    expect(getHealthKinds(result)).toEqual(["silent-channel"]);
    expect(result).toMatchObject({ flags: [], turns: [], summary: { talk_ratio: null, first_agent_audio_ms: null } });
  });
});

describe("alignChannelsAndClock", () => {
  /** Alternating turns of random lengths, with a log whose timestamps are off by up to `jitterMs`. */
  function generateAlignmentInput(seed: number, turns: number, jitterMs: number, toLogTime = (ms) => ms) {
    const random = createSeededRandom(seed);
    const speech = [[], []];
    const events = [];
    let now = 0;
    for (let turn = 0; turn < turns; turn++) {
      const start_ms = Math.round(now + 400 + 1500 * random());
      now = Math.round(start_ms + 500 + 6000 * random());
      speech[1 - (turn % 2)].push({ start_ms, end_ms: now });
      const line =
        turn % 2
          ? { src: "stt_live", ch: "caller", text: "words" }
          : { src: "agent_text", ch: "agent", generated: "words" };
      events.push({ ...line, t_ms: toLogTime(turn % 2 ? now + jitterMs * random() : start_ms - jitterMs * random()) });
    }
    return { speech, durationMs: now + 1000, log: { tags: {}, events }, alignment: {} };
  }

  it("corrects any swap, offset and drift", async () => {
    const offsets = fc.oneof(fc.integer({ min: 1500, max: 90_000 }), fc.integer({ min: -90_000, max: -1500 }));
    const rates = fc.constantFrom(1, 0.95, 1.03, 1.05);
    await fc.assert(
      fc.property(
        fc.nat(),
        fc.integer({ min: 20, max: 300 }),
        fc.boolean(),
        offsets,
        rates,
        (seed, turns, swap, offset, rate) => {
          const input = generateAlignmentInput(seed, turns, 350, (ms) => ms * rate + offset);
          const { caller_channel, clock } = alignChannelsAndClock({
            ...input,
            speech: swap ? input.speech.toReversed() : input.speech,
          });
          expect(caller_channel).toBe(Number(swap));
          for (const ms of [0, input.durationMs]) {
            expect(Math.abs((ms * rate + offset) * clock.rate + clock.offset_ms - ms)).toBeLessThan(400);
          }
        },
      ),
      { numRuns: 60 },
    );
  });

  it("fits a 0.1% drift over an hour", () => {
    const { clock, health } = alignChannelsAndClock(generateAlignmentInput(1, 700, 350, (ms) => ms * 1.001));
    expect(health).toMatchObject([{ kind: "clock-drift", message: expect.stringContaining("0.10% fast") }]);
    expect(clock.rate).toBeCloseTo(1 / 1.001, 4);
  });

  it("leaves a correct log unchanged, with 1 to 40 turns and up to 1300 ms of jitter", async () => {
    await fc.assert(
      fc.property(
        fc.nat(),
        fc.integer({ min: 1, max: 40 }),
        fc.integer({ min: 0, max: 1300 }),
        (seed, turns, jitterMs) => {
          expect(alignChannelsAndClock(generateAlignmentInput(seed, turns, jitterMs))).toMatchObject({
            caller_channel: 0,
            clock: { offset_ms: 0, rate: 1 },
          });
        },
      ),
      { numRuns: 150 },
    );
  });

  it("suggests an offset without applying it when only 3 lines support it", () => {
    const { clock, health } = alignChannelsAndClock(generateAlignmentInput(3, 3, 350, (ms) => ms + 3000));
    expect(health).toMatchObject([
      { kind: "clock-offset", corrected: false, suggestion: { offset_ms: expect.closeTo(-3000, -2.6) } },
    ]);
    expect(clock.offset_ms).toBe(0);
  });
});
