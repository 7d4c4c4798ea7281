import * as fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { runRules } from "@/lib/eval/judges/rules/run";
import { rulesSchema } from "@/lib/eval/judges/settings";
import { findPhrase } from "@/lib/eval/judges/words";
import { hasOverlap } from "@/lib/eval/span";
import { alignTokens, countErrors } from "@/lib/eval/text/align";
import truth from "../fixtures/sample-truth.json";
import { createJudgeSettings, evaluateSample, type SampleCall } from "./calls";

const createPhraseRules = (kind: string, phrases: string[], overrides = {}) => ({
  phrases: [{ id: "r", name: "Rule", kind, phrases, ...overrides }],
});

describe("phrase rules on a call whose warning was logged but cut off", () => {
  let call: SampleCall;
  beforeAll(async () => {
    call = await evaluateSample("new-medicine", ["signal", "words"]);
  });
  function checkRules(rules, changes = {}) {
    const report = call.reportWith({ settings: createJudgeSettings({ rules }), ...changes });
    return { ...report.judges.rules[0], flags: report.flags.filter(({ kind }) => kind === "content"), report };
  }
  const withoutWords = () => ({ measurements: { ...call.measurements, words: undefined } });

  it("fails a disclosure that was logged but never played, at the line that was cut", () => {
    const { outcome, flags } = checkRules(createPhraseRules("required", ["Do not drive or drink alcohol"]));
    expect(outcome).toBe("fail");
    expect(flags).toMatchObject([{ subject: "r", message: expect.stringContaining("never played") }]);
    expect(
      hasOverlap(
        flags[0],
        truth["new-medicine"].lines.find((line) => line.unplayed),
      ),
    ).toBe(true);
  });

  it("passes if any one phrase was played, ignoring case and punctuation", () => {
    expect(
      checkRules(createPhraseRules("required", ["good day", "THANKS for calling, larkfield pharmacy!"])),
    ).toMatchObject({
      outcome: "pass",
      flags: [],
    });
  });

  it("fails a phrase that is absent, said by the caller, or late", () => {
    const byCaller = truth["new-medicine"].lines.find(({ ch }) => ch === "caller").text;
    expect(checkRules(createPhraseRules("required", ["this call is recorded"])).flags[0].message).toBe(
      "The agent never said “this call is recorded”.",
    );
    expect(checkRules(createPhraseRules("required", [byCaller])).outcome).toBe("fail");
    expect(checkRules(createPhraseRules("required", ["date of birth"], { within_s: 10 })).flags[0].message).toMatch(
      /due by 0:10/,
    );
    expect(checkRules(createPhraseRules("required", ["date of birth"], { within_s: 60 })).outcome).toBe("pass");
  });

  it("flags a forbidden phrase only if it was played", () => {
    expect(checkRules(createPhraseRules("forbidden", ["date of birth"])).flags).toHaveLength(1);
    expect(checkRules(createPhraseRules("forbidden", ["drink alcohol"]))).toMatchObject({ outcome: "pass", flags: [] });
    expect(checkRules(createPhraseRules("forbidden", ["ate of birth"])).outcome).toBe("pass");
  });

  it("uses the independent transcript when there is no log", () => {
    expect(checkRules(createPhraseRules("required", ["your name and your date of birth"]), { log: null }).outcome).toBe(
      "pass",
    );
    expect(checkRules(createPhraseRules("required", ["do not drive or drink alcohol"]), { log: null }).outcome).toBe(
      "fail",
    );
  });

  it("returns cant_tell without an independent transcript", () => {
    const { outcome, report } = checkRules(createPhraseRules("required", ["do not drive"]), withoutWords());
    expect(outcome).toBe("cant_tell");
    expect(report.not_measured).toContainEqual(expect.objectContaining({ checks: ["content"] }));
    for (const kind of ["required", "forbidden"]) {
      expect(checkRules(createPhraseRules(kind, ["do not drive"]), { ...withoutWords(), log: null }).outcome).toBe(
        "cant_tell",
      );
    }
  });

  it("fails a phrase that the log's `played` text omits", () => {
    const events = call.log.events.map((event) =>
      event.generated?.includes("drowsy") ? { ...event, played: "They are ready" } : event,
    );
    expect(
      checkRules(createPhraseRules("required", ["do not drive"]), { ...withoutWords(), log: { ...call.log, events } })
        .outcome,
    ).toBe("fail");
  });

  it("raises no flag with the default rules", () => {
    expect(checkRules({}).flags).toEqual([]);
  });
});

describe("tools and loops", () => {
  const createAgentEvent = (generated: string) => ({ src: "agent_text", ch: "agent", generated });
  const caller = (text: string) => ({ src: "stt_live", ch: "caller", text });
  const createToolEvent = (overrides = {}) => ({
    src: "tool",
    name: "lookup",
    args: { id: 1 },
    latency_ms: 200,
    ...overrides,
  });
  function getRuleFlags(events, rules = {}) {
    const timedEvents = events.map((event, index) => ({ ...event, id: `e${index}`, t_ms: index * 10_000 }));
    return runRules(timedEvents, { duration_ms: 600_000 }, rulesSchema.parse(rules)).flags;
  }
  const repeatEvents = (count: number, ...events) => Array.from({ length: count }, () => events).flat();

  it("flags a tool error as major, or as minor if a retry succeeded", () => {
    expect(getRuleFlags([createToolEvent({ error: "503" })])).toMatchObject([
      { subject: "tool-error", severity: "major" },
    ]);
    expect(getRuleFlags([createToolEvent({ result: { error: { code: 7 } } }), createToolEvent()])).toMatchObject([
      { severity: "minor" },
    ]);
    expect(getRuleFlags([null, false, "", {}].map((error) => createToolEvent({ result: { error } })))).toEqual([]);
    expect(getRuleFlags([createToolEvent({ error: "503" })], { tool_errors: false })).toEqual([]);
  });

  it("flags a slow tool call with a span equal to its latency", () => {
    expect(getRuleFlags([createToolEvent({ latency_ms: 9000 })])).toMatchObject([
      { subject: "slow-tool", start_ms: 0, end_ms: 9000 },
    ]);
    expect(getRuleFlags([createToolEvent({ latency_ms: 4300 })])).toEqual([]);
    expect(getRuleFlags([createToolEvent({ latency_ms: 4300 })], { slow_tool_ms: 4000 })).toHaveLength(1);
  });

  it("flags a loop of one or two replies, or of one tool call, once", () => {
    const [sorry, ask] = [
      createAgentEvent("Sorry, I did not catch that."),
      createAgentEvent("What is your account number?"),
    ];
    expect(getRuleFlags(repeatEvents(5, sorry, caller("Hello")))).toMatchObject([
      { subject: "loop", evidence: { repeats: 5 } },
    ]);
    expect(getRuleFlags(repeatEvents(3, sorry, ask, caller("Hello")))).toMatchObject([{ evidence: { repeats: 3 } }]);
    expect(getRuleFlags(repeatEvents(3, createToolEvent()))).toMatchObject([
      { subject: "loop", evidence: { tool: "lookup" } },
    ]);
  });

  it.each(
    Object.entries({
      "asking twice": repeatEvents(2, createAgentEvent("Sorry, I did not catch that."), caller("Hello")),
      acknowledging: repeatEvents(6, caller("four four"), createAgentEvent("Okay, go on.")),
      "a repeated question between different answers": [1, 2, 3].flatMap((day) => [
        createAgentEvent(`We open at ${day}.`),
        createAgentEvent("Is there anything else?"),
      ]),
      "a tool call repeated after each caller turn": repeatEvents(3, caller("And now?"), createToolEvent()),
      "a tool call whose result changes": [1, 2, 3].map((position) => createToolEvent({ result: { place: position } })),
    }),
  )("does not flag %s as a loop", (_name, events) => {
    expect(getRuleFlags(events)).toEqual([]);
  });
});

it("finds an approximate match if and only if a subsequence has a word error rate of at most 25%", async () => {
  const word = fc.constantFrom("cat", "dog", "hen", "fox");
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 12 }), fc.array(word, { minLength: 1, maxLength: 8 }), (spoken, phrase) => {
      const [words, expected] = [spoken, phrase].map((list) => list.map((text) => ({ text })));
      const countEditErrors = (subsequence) => countErrors(alignTokens(expected, subsequence)).errors;
      const subsequences = words.flatMap((_, from) =>
        words.slice(from).map((_, length) => words.slice(from, from + length + 1)),
      );
      const minErrors = Math.min(...subsequences.map(countEditErrors));
      const matches = findPhrase(words, phrase.join(" "), { loosely: true });
      expect(Math.min(...matches.map(({ errors }) => errors))).toBe(
        minErrors <= phrase.length / 4 ? minErrors : Number.POSITIVE_INFINITY,
      );
      for (const match of matches) expect(countEditErrors(match.words)).toBe(match.errors);
    }),
  );
});
