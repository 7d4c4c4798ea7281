import { describe, expect, test } from "vitest";
import { dropSymptomFlags } from "@/lib/eval/distinct-flags";
import { compareTexts } from "@/lib/eval/text/compare";
import { createFlag } from "../../support/calls";
import { applyGain, CallBuilder, evaluateSignal, LINES, SAMPLES_PER_MS } from "../signal/call-builder";
import { buildDialogue, createReport, HOTEL_TURNS, measureDialogue } from "./dialogue";

const NOTICE = "This call may be recorded for quality and training purposes by our team.";
const [GREETING, REQUEST] = HOTEL_TURNS;

/** `loggedIndexes` selects the turns that the log holds. Without it there is no log. */
function evaluateTurns(turns, loggedIndexes?: number[]) {
  const dialogue = buildDialogue(turns);
  return createReport(
    measureDialogue(dialogue),
    loggedIndexes && { events: loggedIndexes.map((index) => dialogue.events[index]) },
  );
}

describe("an opening notice", () => {
  const interruption = ["caller", "Hello, I need to book a room please.", -3500];

  test("cannot be barged into, unlike an ordinary greeting", () => {
    const report = evaluateTurns([["agent", NOTICE], interruption, GREETING]);
    expect(report).toMatchObject({ flags: [], signal: { stop_latency_ms: null } });
    expect(evaluateTurns([GREETING, interruption, GREETING]).flagKinds).toEqual(["slow-barge-in"]);
  });

  test("is not missed speech when the log lacks it", () => {
    const turns = [["agent", NOTICE], [...GREETING, 1500], ...HOTEL_TURNS.slice(1)];
    expect(evaluateTurns(turns, [...turns.keys()].slice(1)).flags).toEqual([]);
  });
});

describe("a silence inside the agent's turn", () => {
  test.each([
    ["a question", "Which weekend would suit you better?", "Any weekend in spring is free.", 3000],
    ["a statement", "That is booked for you.", "Are you still there?", 4000],
    ["a long wait", "That is booked for you.", "Your room is on the ground floor.", 10_000],
  ])("is a re-prompt after %s", (_name, before, after, silenceMs) => {
    const turns = [GREETING, REQUEST, ["agent", before], ["agent", after, silenceMs]];
    expect(evaluateTurns(turns).flagKinds).toEqual([]);
    expect(evaluateTurns(turns, [0, 1, 2]).flagKinds).not.toContain("mid-turn-silence");
  });

  test("is a fault after a request to wait, however long", () => {
    const turns = [GREETING, REQUEST, ["agent", "One moment please."], ["agent", "That is booked for you.", 10_000]];
    expect(evaluateTurns(turns).flagKinds).toEqual(["mid-turn-silence"]);
  });

  test("is a slow response when the agent had only talked over the caller's last words", () => {
    const turns = [
      GREETING,
      REQUEST,
      ["agent", "Are you still with me?", -1400],
      ["agent", "That is booked for you.", 5000],
    ];
    expect(evaluateTurns(turns).flagKinds).toEqual(["talk-over", "slow-response"]);
  });
});

describe("a transfer", () => {
  const buildTurns = (announcement: string) => [
    ...HOTEL_TURNS.slice(0, 6),
    ["agent", announcement],
    ["caller", "Okay, I will wait for them then."],
    ["agent", "Front desk here, I hear that you want another room.", 20_000],
    ["caller", "Yes, that is the reason for the call, goodbye."],
  ];

  test("is no slow response, and the next party's speech is not missed", () => {
    const report = evaluateTurns(buildTurns("I'll transfer you to the front desk now."), [0, 1, 2, 3, 4, 5, 6]);
    expect(report.flags).toEqual([]);
    expect(report.response_gaps).toHaveLength(3);
  });

  test("that is only offered does not suppress slow-response", () => {
    expect(evaluateTurns(buildTurns("I can transfer you if you prefer that.")).flagKinds).toEqual(["slow-response"]);
  });
});

describe("a redaction marker", () => {
  test.each([
    ["my code is [REDACTED] thanks", "my code is four two nine seven thanks", 0],
    ["[REDACTED]", "four two nine seven", 0],
    ["my code is [REDACTED] thanks", "my coat is four two nine seven thanks a lot", 3],
  ])("in %j against %j leaves %i errors, on either side", (masked, spoken, errors) => {
    expect(compareTexts(masked, spoken)).toMatchObject({ counts: { errors }, mismatches: [] });
    expect(compareTexts(spoken, masked)).toMatchObject({ counts: { errors }, mismatches: [] });
  });

  test.each(["I would [REDACTED] weekend.", "I would [REDACTED]", "[REDACTED]"])("in %j covers its speech", (text) => {
    const dialogue = buildDialogue(HOTEL_TURNS);
    const events = dialogue.events.with(1, { ...dialogue.events[1], text });
    expect(createReport(measureDialogue(dialogue), { events })).toMatchObject({
      flags: [],
      words: { disagreement: { errors: 0 } },
    });
  });
});

test("background voices on the agent's channel change no gap and raise no flag", async () => {
  const builder = CallBuilder.createWithOpening()
    .agent(1500, LINES.offer)
    .caller(900, LINES.answer)
    .agent(2000, LINES.booking);
  const recording = builder.recording(3000);
  const clean = await evaluateSignal(recording);

  const voices = [LINES.request, LINES.booking, LINES.offer, LINES.answer].map((clip) => applyGain(clip, -26));
  const samples = recording.channels[1].samples.map(
    (sample, index) =>
      sample +
      32_767 * voices.reduce((sum, clip, voice) => sum + clip[(index + voice * 700 * SAMPLES_PER_MS) % clip.length], 0),
  );
  const report = await evaluateSignal({ ...recording, channels: [recording.channels[0], { samples }] });
  expect(report.flags).toEqual([]);
  expect(report.response_gaps).toHaveLength(2);
  for (const [index, gap] of report.response_gaps.entries()) {
    expect(Math.abs(gap.end_ms - clean.response_gaps[index].end_ms)).toBeLessThanOrEqual(100);
  }
});

test("a flag that another on its channel and span explains is dropped", () => {
  const cause = createFlag(1000, 4000, { kind: "repeated-audio" });
  const unrelated = [createFlag(3500, 9000, { kind: "pace" }), createFlag(1000, 4000, { kind: "pace", ch: "caller" })];
  expect(dropSymptomFlags([cause, createFlag(1500, 4200, { kind: "pace" }), ...unrelated])).toEqual([
    cause,
    ...unrelated,
  ]);
});
