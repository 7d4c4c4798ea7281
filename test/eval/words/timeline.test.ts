import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  buildScriptedReport,
  createAgentEvent,
  createLiveEvent,
  createUtterance,
  getAlignedTimes,
} from "./call-fixture";

const CALL = {
  agent: [
    createUtterance(1000, "Hello, how can I help?"),
    createUtterance(9000, "Which card is it?"),
    createUtterance(16_000, "It is on its way."),
  ],
  caller: [
    createUtterance(4000, "I lost my card and need a new one."),
    createUtterance(12_000, "My debit card."),
    createUtterance(19_000, "Thanks."),
  ],
};
const EXPECTED_TIMES = [
  [1000, 2500],
  [4000, 6700],
  [9000, 10_200],
  [12_000, 12_900],
  [16_000, 17_500],
  [19_000, 19_300],
];

const createLog = (mapTimestamp) => [
  createAgentEvent(mapTimestamp(900), "Hello, how can I help?"),
  createLiveEvent(mapTimestamp(6900), "i lost my card and need a new one"),
  createAgentEvent(mapTimestamp(8900), "Which card is it?"),
  createLiveEvent(mapTimestamp(13_100), "my debit card"),
  createAgentEvent(mapTimestamp(15_900), "It is on its way."),
  createLiveEvent(mapTimestamp(19_500), "thanks"),
];

describe("aligning lines to speech", () => {
  test.each([
    ["exact timestamps", (ms) => ms],
    ["no times", () => undefined],
    ["timestamps 2 s late", (ms) => ms + 2000],
    ["timestamp jitter", (ms) => ms + ((ms * 7) % 3000) - 1500],
  ])("each line is aligned to its speech, with %s", (_, mapTimestamp) => {
    for (const mono of [false, true]) {
      const report = buildScriptedReport({ ...CALL, mono }, createLog(mapTimestamp));
      expect(getAlignedTimes(report)).toEqual(EXPECTED_TIMES);
      expect(report.kinds).toEqual([]);
    }
  });

  test.each([
    ["times", (ms) => ms],
    ["order and length alone", () => undefined],
  ])("with no recognizer, lines are aligned by %s", (_, mapTimestamp) => {
    const report = buildScriptedReport({ ...CALL, transcribed: false }, createLog(mapTimestamp));
    expect(getAlignedTimes(report)).toEqual(EXPECTED_TIMES);
    expect(report.events.some((event) => event.diff || event.src === "stt_indep")).toBe(false);
  });

  test("on a mono recording, recognized text takes its speaker from the log", () => {
    const { events } = buildScriptedReport(
      { ...CALL, mono: true },
      createLog((ms) => ms),
    );
    expect(
      events
        .filter(({ src }) => src === "stt_indep")
        .map(({ ch }) => ch[0])
        .join(""),
    ).toBe("acacac");
  });

  test("the timestamp selects among identical utterances", () => {
    const caller = [createUtterance(1000, "Yes."), createUtterance(6000, "Yes."), createUtterance(11_000, "Yes.")];
    expect(getAlignedTimes(buildScriptedReport({ caller }, [createLiveEvent(6500, "yes")]))).toEqual([[6000, 6300]]);
  });

  test("one line may span several utterances, and one utterance several lines", () => {
    const caller = [
      createUtterance(1000, "Seven one five."),
      createUtterance(4000, "One three nine."),
      createUtterance(8000, "That is my number thank you"),
    ];
    const report = buildScriptedReport({ caller }, [
      createLiveEvent(5100, "715139"),
      createLiveEvent(9300, "that is my number"),
      createLiveEvent(9900, "thank you"),
    ]);
    expect(getAlignedTimes(report)).toEqual([
      [1000, 4900],
      [8000, 9200],
      [9200, 9800],
    ]);
    expect(report.kinds).toEqual([]);
  });

  test("a number recognized as one word is divided between the lines that dictated it", () => {
    const report = buildScriptedReport({ caller: [createUtterance(1000, "70023.", 2500)] }, [
      createLiveEvent(2600, "seven zero zero"),
      createLiveEvent(3600, "two three"),
    ]);
    expect(getAlignedTimes(report)).toEqual([
      [1000, 2500],
      [2500, 3500],
    ]);
    expect(report.words.disagreement.errors).toBe(0);
  });

  test("a tool call with no time follows the line before it", () => {
    const events = createLog(() => undefined).toSpliced(4, 0, { src: "tool", name: "order_card" });
    expect(getAlignedTimes(buildScriptedReport(CALL, events))[4]).toEqual([12_900, undefined]);
  });

  test("aligns 700 lines without timestamps over an hour of speech", () => {
    const text = (index: number) =>
      `my order is ${["late", "lost", "wrong"][index % 3]} again and it is number ${index}`;
    const caller = Array.from({ length: 700 }, (_, index) => createUtterance(index * 5000, text(index)));
    const report = buildScriptedReport(
      { caller },
      caller.map((_, index) => createLiveEvent(undefined, text(index))),
    );
    expect(getAlignedTimes(report)).toEqual(caller.map(({ start_ms, end_ms }) => [start_ms, end_ms]));
  });
});

describe("the word-by-word diff", () => {
  const computeDiff = (recognized: string, logged: string) =>
    buildScriptedReport({ caller: [createUtterance(1000, recognized)] }, [
      createLiveEvent(undefined, logged),
    ]).events.find(({ diff }) => diff).diff;

  test("names each kind of difference, with its time", () => {
    expect(computeDiff("I really need my red card", "I need my debit card please")).toEqual([
      { kind: "same", logged: "I", heard: "I", start_ms: 1000, end_ms: 1300 },
      { kind: "not-logged", logged: "", heard: "really", start_ms: 1300, end_ms: 1600 },
      { kind: "same", logged: "need my", heard: "need my", start_ms: 1600, end_ms: 2200 },
      { kind: "changed", logged: "debit", heard: "red", start_ms: 2200, end_ms: 2500 },
      { kind: "same", logged: "card", heard: "card", start_ms: 2500, end_ms: 2800 },
      { kind: "not-heard", logged: "please", heard: "" },
    ]);
  });

  test("formatting and fillers are not differences", () => {
    expect(computeDiff("It is forty two dollars.", "um, it's $42").map(({ kind }) => kind)).toEqual(["same"]);
  });

  const word = fc.constantFrom(
    "yes",
    "card",
    "I'd",
    "fifty",
    "$42.50",
    "M-A-Y",
    "um",
    "-",
    "[noise]",
    "4155550199",
    "Zoë",
    "no,",
  );
  const sentence = fc.array(word, { minLength: 1, maxLength: 8 }).map((words) => words.join(" "));

  test("for any log and speech, the parts make up each line and every event lies in order", async () => {
    const lines = fc.array(fc.tuple(sentence, fc.boolean(), fc.option(fc.nat(20_000), { nil: undefined })), {
      maxLength: 5,
    });
    await fc.assert(
      fc.property(fc.array(sentence, { maxLength: 4 }), lines, fc.boolean(), (spoken, logged, mono) => {
        const parts = spoken.map((text, index) => createUtterance(index * 4000, text));
        const call = { caller: parts.filter((_, i) => i % 2 === 0), agent: parts.filter((_, i) => i % 2 === 1), mono };
        const { events, flags } = buildScriptedReport(
          call,
          logged.map(([text, isCaller, ms]) => (isCaller ? createLiveEvent : createAgentEvent)(ms, text)),
        );
        for (const event of events.filter(({ diff }) => diff)) {
          expect(event.diff.flatMap((part) => part.logged || []).join(" ")).toBe(event.text ?? event.generated);
        }
        expect(new Set(events.map(({ id }) => id)).size).toBe(events.length);
        for (const { t_ms, end_ms } of events) expect(Number.isInteger(t_ms) && 0 <= t_ms && t_ms <= end_ms).toBe(true);
        for (const { start_ms, end_ms } of flags) expect(end_ms).toBeGreaterThan(start_ms);
      }),
      { numRuns: 300 },
    );
  });
});
