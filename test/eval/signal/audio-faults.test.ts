import { describe, expect, it } from "vitest";
import { getDurationMs } from "@/lib/eval/span";
import { createSeededRandom } from "@/lib/stats/random";
import {
  applyGain,
  CallBuilder,
  concatClips,
  createNoise,
  createSilence,
  createTone,
  findLoudestMs,
  getClipDurationMs,
  LINES,
  SAMPLES_PER_MS,
  sliceClip,
} from "./call-builder";

const { greeting, offer, booking, goodbye, request, answer, yeah } = LINES;
const evaluateReply = (clip: Float32Array, options = {}) =>
  CallBuilder.createWithOpening().agent(800, clip).evaluate(options);
const getFlagKinds = async (clip: Float32Array) => (await evaluateReply(clip)).kinds;
const cutMs = findLoudestMs(offer, 1500, 2300);

describe("dropout", () => {
  const createClipWithDropouts = (ms: number) => {
    const clip = offer.slice();
    for (const startMs of [findLoudestMs(offer, 200, 1200), cutMs])
      clip.fill(0, startMs * SAMPLES_PER_MS, (startMs + ms) * SAMPLES_PER_MS);
    return clip;
  };

  it("is one flag for all dropouts in a turn", async () => {
    const { flags } = await evaluateReply(createClipWithDropouts(70));
    expect(flags).toMatchObject([{ kind: "dropout", evidence: { holes: 2, longest_ms: expect.closeTo(70, -1) } }]);
  });

  it("is found under line noise", async () => {
    const builder = CallBuilder.createWithOpening()
      .agent(800, createClipWithDropouts(70))
      .overlay("agent", -500, createNoise(5000, -56));
    expect((await builder.evaluate()).kinds).toEqual(["dropout"]);
  });

  it("is not raised for 30 ms dropouts, or for the silences that a noise gate leaves", async () => {
    expect(await getFlagKinds(createClipWithDropouts(30))).toEqual([]);
    const gated = booking.slice();
    for (let ms = 0; ms < getClipDurationMs(gated); ms += 10) {
      if (sliceClip(gated, ms, ms + 10).every((value) => Math.abs(value) < 0.02))
        gated.fill(0, ms * SAMPLES_PER_MS, (ms + 10) * SAMPLES_PER_MS);
    }
    expect(await getFlagKinds(gated)).toEqual([]);
  });
});

describe("repeated-audio", () => {
  it("is raised for a replay inside a sentence, or of a whole one", async () => {
    const { flags } = await evaluateReply(concatClips(sliceClip(offer, 0, 2503), sliceClip(offer, 1000)));
    expect(flags).toMatchObject([{ kind: "repeated-audio", evidence: { lag_ms: 1503 } }]);
    expect(await getFlagKinds(concatClips(offer, createSilence(400), offer))).toEqual(["repeated-audio"]);
  });

  it("is one flag for a loop", async () => {
    const loop = sliceClip(offer, 1200, 1800);
    expect(
      await getFlagKinds(concatClips(sliceClip(offer, 0, 1200), loop, loop, loop, loop, sliceClip(offer, 1800))),
    ).toEqual(["repeated-audio"]);
  });

  it("is not raised for a prompt played again after the caller spoke", async () => {
    expect(
      (await CallBuilder.createWithOpening().agent(800, offer).caller(400, yeah).agent(500, offer).evaluate()).kinds,
    ).toEqual([]);
  });

  it("is not raised for concatenated word recordings, as in 7 7 7 7", async () => {
    const word = concatClips(yeah, createSilence(120));
    const { kinds, measurements } = await evaluateReply(
      concatClips(goodbye, createSilence(200), ...Array(7).fill(word)),
    );
    expect(measurements.signal.repeats.agent).toMatchObject([{ word_by_word: true }]);
    expect(kinds).toEqual([]);
  });
});

describe("stuck-tone", () => {
  it("is one flag, with no silence or slow response beside it", async () => {
    const { flags } = await evaluateReply(
      concatClips(sliceClip(offer, 0, cutMs), createTone(3000, 440), sliceClip(offer, cutMs)),
    );
    expect(flags).toMatchObject([
      { kind: "stuck-tone", evidence: { frequency_hz: 440, tone_ms: expect.closeTo(3000, -2.3) } },
    ]);
    expect(await getFlagKinds(concatClips(createTone(4000, 350, 440), offer))).toEqual(["stuck-tone"]);
  });

  it.each([10, 20, 30, 60])("is raised for a %i ms packet that loops", async (ms) => {
    const packet = sliceClip(offer, cutMs, cutMs + ms);
    expect(await getFlagKinds(concatClips(sliceClip(offer, 0, cutMs), ...Array(2400 / ms).fill(packet)))).toEqual([
      "stuck-tone",
    ]);
  });

  it("is not raised for a beep, for ringing or for hum", async () => {
    const ring = createTone(2000, 440, 480);
    const builder = new CallBuilder()
      .agent(200, ring)
      .agent(500, concatClips(greeting, createSilence(200), createTone(500, 1000)))
      .caller(700, request)
      .agent(800, offer)
      .agent(500, concatClips(ring, createSilence(4000), ring))
      .overlay("agent", -8000, applyGain(createTone(16_000, 100), -28));
    expect((await builder.evaluate()).kinds).toEqual([]);
  });
});

describe("clipping and level", () => {
  it("raise clipping alone for a clipped turn, at mu-law's full scale too", async () => {
    expect(await getFlagKinds(applyGain(offer, 20))).toEqual(["clipping"]);
    expect(await getFlagKinds(applyGain(offer, 20).map((value) => Math.max(-0.9803, Math.min(0.9803, value))))).toEqual(
      ["clipping"],
    );
  });

  it("pass a turn whose peak only touches full scale", async () => {
    const peak = offer.reduce((max, value) => Math.max(max, Math.abs(value)), 0);
    expect(await getFlagKinds(offer.map((value) => value / peak))).toEqual([]);
  });

  it("raise level for a quiet turn and for a loud one that does not clip", async () => {
    expect((await evaluateReply(applyGain(offer, -20))).flags).toMatchObject([
      { kind: "level", evidence: { limit_dbfs: -35 } },
    ]);
    const compressed = applyGain(offer, 24).map((value) => 0.8 * Math.tanh(value));
    expect((await evaluateReply(compressed)).flags).toMatchObject([{ kind: "level", evidence: { limit_dbfs: -10 } }]);
  });

  it("exclude pauses from the level, and do not flag a quiet caller", async () => {
    const builder = CallBuilder.createWithOpening()
      .agent(800, applyGain(goodbye, -11))
      .agent(1900, applyGain(sliceClip(greeting, 0, 2000), -11))
      .caller(600, applyGain(answer, -18));
    expect((await builder.evaluate()).kinds).toEqual([]);
  });
});

describe("noisy-caller", () => {
  const evaluateInNoise = (dbfs: number) =>
    CallBuilder.createWithOpening().overlay("caller", -1000, createNoise(5500, dbfs)).agent(900, offer).evaluate();

  it("reports snr_db, and still measures the response gap", async () => {
    const { flags, response_gaps } = await evaluateInNoise(-29);
    expect(flags).toMatchObject([{ kind: "noisy-caller", evidence: { snr_db: expect.closeTo(7, -0.7) } }]);
    expect(response_gaps.map(getDurationMs)).toEqual([expect.closeTo(900, -2.6)]);
  });

  it("is not raised for mild noise, or for loud noise while the caller listens", async () => {
    expect((await evaluateInNoise(-40)).kinds).toEqual([]);
    expect(
      (
        await CallBuilder.createWithOpening()
          .agent(900, booking)
          .overlay("caller", 1000, createNoise(2500, -25))
          .evaluate()
      ).kinds,
    ).toEqual([]);
  });
});

describe("echo", () => {
  const buildEchoCall = (echo: Float32Array, delayMs = 240) =>
    CallBuilder.createWithOpening().agent(800, booking).overlay("caller", delayMs, echo);

  it.each([40, 240, 700])("is no barge-in and no turn, at a delay of %i ms", async (delayMs) => {
    const { flags, overlaps, turns } = await buildEchoCall(applyGain(booking, -13), delayMs).evaluate();
    expect(flags).toMatchObject([{ kind: "echo", evidence: { delay_ms: delayMs, loss_db: expect.closeTo(13, -0.3) } }]);
    expect(overlaps).toEqual([]);
    expect(turns).toHaveLength(3);
  });

  it("is found when reverberation decorrelates the waveform", async () => {
    const random = createSeededRandom("room");
    const reverberated = new Float32Array(booking.length + 100 * SAMPLES_PER_MS);
    for (let reflection = 0; reflection < 60; reflection++) {
      const lag = Math.floor(random() * 60 * SAMPLES_PER_MS);
      const strength = (random() - 0.5) * 0.15 * Math.exp(-lag / (25 * SAMPLES_PER_MS));
      for (let i = 0; i < booking.length; i++) reverberated[i + lag] += strength * booking[i];
    }
    expect((await buildEchoCall(reverberated).evaluate()).kinds).toEqual(["echo"]);
  });

  it("does not mask a barge-in during the echo", async () => {
    const { kinds } = await buildEchoCall(applyGain(booking, -16))
      .overlay("caller", 3500, request)
      .evaluate({ tailMs: 2000 });
    expect(kinds).toEqual(["echo", "slow-barge-in"]);
  });

  it("is not raised for a quiet caller who talks over the agent, even in its voice", async () => {
    expect((await buildEchoCall(applyGain(offer, -10), 1000).evaluate()).kinds).toEqual(["slow-barge-in"]);
  });

  it("of the caller on the agent's channel is not classified as agent speech", async () => {
    const { kinds, response_gaps } = await CallBuilder.createWithOpening()
      .overlay("agent", 30, applyGain(request, -15))
      .agent(800, offer)
      .evaluate();
    expect(response_gaps).toHaveLength(1);
    expect(kinds).toEqual([]);
  });
});
