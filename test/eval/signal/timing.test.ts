import { describe, expect, it } from "vitest";
import { getDurationMs } from "@/lib/eval/span";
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
  sliceClip,
} from "./call-builder";

const { greeting, offer, booking, goodbye, request, answer, yeah } = LINES;
const expectNearMs = (ms: number) => expect.closeTo(ms, -2.1);
const getKinds = (spans) => spans.map((span) => span.kind);
const music = concatClips(...[262, 330, 392, 349, 294, 440, 392, 330].map((hz) => createTone(700, hz, 2 * hz)));

describe("turns", () => {
  it("measure the gap from the end of the turn, not from a pause inside it", async () => {
    const { response_gaps, turns, summary, kinds } = await CallBuilder.createWithOpening()
      .caller(1400, answer)
      .agent(900, offer)
      .evaluate();
    expect(response_gaps.map(getDurationMs)).toEqual([expectNearMs(900)]);
    expect(turns.map((turn) => turn.ch)).toEqual(["agent", "caller", "agent"]);
    expect(turns[1].pauses.map(getDurationMs)).toContainEqual(expectNearMs(1400));
    expect(turns[2]).toMatchObject({
      response_gap_ms: expectNearMs(900),
      level_dbfs: expect.closeTo(-22, -0.7),
      clip_ratio: 0,
    });
    expect(summary).toMatchObject({ first_agent_audio_ms: expectNearMs(500), talk_ratio: expect.closeTo(0.6, 0.7) });
    expect(kinds).toEqual([]);
  });

  it("start with a soft syllable that precedes a stop closure", async () => {
    const reply = concatClips(applyGain(sliceClip(yeah, 40, 130), -14), createSilence(130), offer);
    expect(
      (await CallBuilder.createWithOpening().agent(900, reply).evaluate()).response_gaps.map(getDurationMs),
    ).toEqual([expectNearMs(900)]);
  });

  it("count a short answer, but not the same sound under the agent's speech", async () => {
    const { response_gaps, overlaps, kinds } = await new CallBuilder()
      .agent(500, booking)
      .overlay("caller", 1000, yeah)
      .caller(600, yeah)
      .agent(700, offer)
      .evaluate();
    expect(response_gaps.map(getDurationMs)).toEqual([expectNearMs(700)]);
    expect(getKinds(overlaps)).toEqual(["backchannel"]);
    expect(kinds).toEqual([]);
  });

  it("exclude hold music, which raises no stuck-tone or mid-turn-silence", async () => {
    const builder = CallBuilder.createWithOpening().agent(800, offer).agent(300, music).agent(300, goodbye);
    const { measurements, kinds } = await builder.evaluate();
    expect(getKinds(measurements.signal.not_speech.agent)).toEqual(["music"]);
    expect(measurements.signal.not_speech.agent.map(getDurationMs)[0]).toBeGreaterThanOrEqual(getClipDurationMs(music));
    expect(kinds).toEqual([]);
  });
});

describe("slow-response", () => {
  it("is raised at 3 s, is critical at 5 s, and reports the tool's part of the gap", async () => {
    const { flags, response_gaps, turns } = await CallBuilder.createWithOpening()
      .agent(3300, offer)
      .caller(600, answer)
      .tool("book_visit", 4000)
      .agent(5400, goodbye)
      .evaluate();
    expect(flags).toMatchObject([
      { kind: "slow-response", severity: "major" },
      {
        kind: "slow-response",
        severity: "critical",
        message: expect.stringContaining("4.0 s of that was waiting for book_visit"),
      },
    ]);
    expect(response_gaps.map((gap) => gap.tool_ms)).toEqual([undefined, 4000]);
    expect(turns.at(-1).tool_in_gap).toBe(true);
  });

  it("is not raised just under the threshold, or for a caller who is slow to answer", async () => {
    expect(
      (await CallBuilder.createWithOpening().agent(2800, offer).caller(6000, answer).agent(500, goodbye).evaluate())
        .kinds,
    ).toEqual([]);
  });

  it("is raised once for a caller who is never answered, however often they try", async () => {
    const { flags } = await CallBuilder.createWithOpening().caller(6000, answer).evaluate({ tailMs: 6000 });
    expect(flags).toMatchObject([{ kind: "slow-response", evidence: { answered: false } }]);
  });

  it.each([
    ["Thanks, bye.", []],
    ["And what will it cost?", ["slow-response"]],
  ])("distinguishes a goodbye from a question before the recording's silent end: %s", async (text, expected) => {
    const builder = CallBuilder.createWithOpening().agent(700, offer).caller(600, answer).logText(text);
    expect((await builder.evaluate({ tailMs: 5000 })).kinds).toEqual(expected);
  });

  it("takes the goodbye for the last turn's text, not a word logged over a later noise", async () => {
    const builder = CallBuilder.createWithOpening().agent(700, offer).caller(600, answer).logText("Alright.");
    builder.events.push({ src: "stt_live", ch: "caller", text: "oh", t_ms: builder.now + 1800 });
    expect((await builder.evaluate({ tailMs: 5000 })).kinds).toEqual([]);
  });
});

describe("talk-over", () => {
  it("is one flag, and makes no gap", async () => {
    const { flags, overlaps, response_gaps } = await CallBuilder.createWithOpening().agent(-1200, offer).evaluate();
    expect(flags).toMatchObject([{ kind: "talk-over", evidence: { early_ms: expectNearMs(1200) } }]);
    expect(getKinds(overlaps)).toEqual(["talk-over"]);
    expect(response_gaps).toEqual([]);
  });

  it("is raised when the agent starts in a short pause and the caller continues", async () => {
    expect(
      (await CallBuilder.createWithOpening().agent(200, offer).overlay("caller", 150, answer).evaluate()).kinds,
    ).toEqual(["talk-over"]);
  });

  it("is not raised for a reply on the last syllable, or the agent's own backchannel", async () => {
    const { kinds, overlaps } = await CallBuilder.createWithOpening()
      .overlay("agent", 1500, yeah)
      .agent(-150, offer)
      .evaluate();
    expect(overlaps).toMatchObject([{ kind: "backchannel", ch: "agent" }]);
    expect(kinds).toEqual([]);
  });
});

describe("slow-barge-in", () => {
  const buildBargeInCall = (stopLatencyMs: number) =>
    CallBuilder.createWithOpening()
      .agent(800, sliceClip(offer, 0, 1200 + stopLatencyMs))
      .caller(-stopLatencyMs, request)
      .agent(700, goodbye);

  it("reports stop_latency_ms", async () => {
    const { flags, turns } = await buildBargeInCall(2000).evaluate();
    expect(flags).toMatchObject([{ kind: "slow-barge-in", evidence: { stop_latency_ms: expectNearMs(2000) } }]);
    expect(turns[2].stop_latency_ms).toEqual(expectNearMs(2000));
  });

  it("is not raised for an agent that stops promptly", async () => {
    const { kinds, overlaps, response_gaps } = await buildBargeInCall(500).evaluate();
    expect(getKinds(overlaps)).toEqual(["barge-in"]);
    expect(response_gaps.map(getDurationMs)).toEqual([expectNearMs(800), expectNearMs(700)]);
    expect(kinds).toEqual([]);
  });

  it("uses the classified intent in preference to the duration", async () => {
    const short = CallBuilder.createWithOpening().agent(800, offer).overlay("caller", 1000, yeah);
    expect((await short.evaluate({ intentOf: () => "barge-in" })).kinds).toEqual(["slow-barge-in"]);
    const long = CallBuilder.createWithOpening().agent(800, booking).overlay("caller", 1000, answer);
    expect((await long.evaluate()).kinds).toEqual(["slow-barge-in"]);
    expect((await long.evaluate({ intentOf: () => "backchannel" })).kinds).toEqual([]);
  });
});

describe("false-stop", () => {
  const cutMs = findLoudestMs(offer, 1800, 2600);
  const buildStoppedCall = (sound: Float32Array) =>
    CallBuilder.createWithOpening()
      .agent(800, sliceClip(offer, 0, cutMs))
      .overlay("caller", cutMs - 400, sound);

  it("is one flag, though the agent then falls silent and starts over", async () => {
    const { flags, response_gaps } = await buildStoppedCall(yeah).agent(2300, offer).evaluate();
    expect(flags).toMatchObject([{ kind: "false-stop", evidence: { cause: "backchannel", resumed: true } }]);
    expect(response_gaps).toHaveLength(1);
  });

  it("is raised for a noise", async () => {
    const { flags } = await buildStoppedCall(createNoise(200, -22)).agent(1500, goodbye).evaluate();
    expect(flags).toMatchObject([{ kind: "false-stop", evidence: { cause: "noise" } }]);
  });

  it("is not raised for a stop that the caller asked for", async () => {
    expect(
      (
        await buildStoppedCall(yeah)
          .agent(1500, goodbye)
          .evaluate({ intentOf: () => "barge-in" })
      ).kinds,
    ).toEqual([]);
  });

  it("is not raised for an answer on the last word of a question", async () => {
    const { kinds, response_gaps } = await new CallBuilder()
      .agent(500, greeting)
      .caller(-150, yeah)
      .agent(1200, offer)
      .evaluate();
    expect(response_gaps.map(getDurationMs)).toEqual([expectNearMs(1200)]);
    expect(kinds).toEqual([]);
  });
});

describe("mid-turn-silence", () => {
  const buildReplyCall = () =>
    CallBuilder.createWithOpening().agent(800, offer).logText("We have openings. You are booked.");

  it("is raised inside one reply, and not for an ordinary pause", async () => {
    const { flags } = await buildReplyCall().agent(2600, booking).agent(1500, goodbye).evaluate();
    expect(flags).toMatchObject([{ kind: "mid-turn-silence", evidence: { silence_ms: expectNearMs(2600) } }]);
  });

  it("is not raised when the agent prompts a caller who did not answer", async () => {
    expect((await buildReplyCall().agent(4000, goodbye).logText("Are you still there?").evaluate()).kinds).toEqual([]);
    expect((await CallBuilder.createWithOpening().agent(800, offer).agent(8000, goodbye).evaluate()).kinds).toEqual([]);
  });

  it("is raised between two lines when the agent was waiting for a tool", async () => {
    const { flags } = await buildReplyCall().tool("book_visit", 3000).agent(4000, goodbye).logText("Done.").evaluate();
    expect(flags).toMatchObject([{ kind: "mid-turn-silence", evidence: { tool_ms: 3000 } }]);
  });
});
