import { describe, expect, test } from "vitest";
import { extractSpeech } from "@/lib/importers/speech-text";
import { importEvents, importLog } from "./read";

test.each([
  [
    '<speak>Take <sub alias="five milligrams">5mg</sub><break time="1s"/>daily<emphasis>!</emphasis></speak>',
    "Take five milligrams daily!",
  ],
  ['It is <say-as interpret-as="digits">123</say-as>. Q&amp;A <break ti', "It is 123. Q&A"],
  [
    "## Hours\n- **Monday**: _nine_\n* See [our site](https://example.com) `now`",
    "Hours Monday: nine See our site now",
  ],
  ["1. Bring a card.\n2. Arrive early. 🙂👍🏽", "Bring a card. Arrive early."],
  ["***Very*** *important*", "Very important"],
  ["[cheerfully] Hi (laughs) there *sighs* <laugh> (long pause) [END_CALL]", "Hi there"],
  ["fifty [ASR confidence: 0.99] (confidence=0.4)", "fifty"],
  ["[No speech recognized]", ""],
  ["(silence) ...", ""],
  ["I am <PII> at [PHONE_NUMBER], card [CREDIT_CARD_1]", "I am [REDACTED] at [REDACTED], card [REDACTED]"],
  [
    "**** **** **** 1234 and XXX-XX-6789 or {{name}} [redacted: dob]",
    "[REDACTED] 1234 and [REDACTED]-6789 or [REDACTED]",
  ],
])("%j is spoken as %j", (text, expected) => {
  expect(extractSpeech(text)).toBe(expected);
  expect(extractSpeech(expected)).toBe(expected);
});

test.each([
  "5 < 10 and 10 > 5",
  "it costs 1. 50",
  "42.",
  "1. That is my choice.",
  "Call (555) 010-0142 (the front desk) today",
  "Shall I (pause the plan) or not?",
  "press * then #, or 2 * 3 * 4",
  "write to sam_lee_2@example.com",
  "it was [inaudible] street",
  "- 5",
  "size XXL",
])("%j is all speech", (text) => {
  expect(extractSpeech(text)).toBe(text);
});

test("cleans played text, and drops a line with no speech", () => {
  const events = [
    { src: "agent_text", generated: "1. **Open** daily.", played: "1. **Open" },
    { src: "stt_live", text: "(silence)" },
  ];
  expect(importEvents({ events })).toEqual([
    { src: "agent_text", ch: "agent", generated: "Open daily.", played: "Open" },
  ]);
});

describe("streamed text", () => {
  const readStream = (src: string, intervalMs: number | undefined, texts: string[]) =>
    importEvents({
      events: texts.map((text, index) => ({ src, text, t_ms: intervalMs && 1000 + index * intervalMs })),
    });
  const getTexts = (events) => events.map((event) => event.text ?? event.generated);

  test("deltas are joined, at the last one's time for the caller and the first one's for the agent", () => {
    const deltas = [" Fif", "teen", " **mil", "ligrams**", "."];
    expect(readStream("stt_live", 100, deltas)).toMatchObject([{ t_ms: 1400, text: "Fifteen milligrams." }]);
    expect(readStream("agent_text", 100, deltas)).toMatchObject([{ t_ms: 1000, generated: "Fifteen milligrams." }]);
  });

  test.each([
    [300, ["We", "open", "at", "nine."], "We open at nine."],
    [900, ["I need", "I need a new", "I need a new card"], "I need a new card"],
    [100, ["I need a reef", "I need a refill today"], "I need a refill today"],
    [undefined, ["cancel my", "cancel my order"], "cancel my order"],
  ])("every %s ms, %j is one utterance", (intervalMs, texts, expected) => {
    expect(getTexts(readStream("stt_live", intervalMs, texts))).toEqual([expected]);
  });

  test.each([
    [400, ["no", "no"]],
    [undefined, [" no", " no", " no"]],
    [400, ["4", "1", "5", "5"]],
    [400, [" four", " one", " five"]],
    [2500, ["No.", "No, I said fifteen."]],
    [3000, ["I need fifteen", "I need fifty milligrams"]],
    [undefined, [" Yes.", " That is right."]],
  ])("every %s ms, %j are separate utterances", (intervalMs, texts) => {
    expect(getTexts(readStream("stt_live", intervalMs, texts))).toEqual(texts.map((text) => text.trim()));
  });

  test.each([{ is_final: false }, { partial: true }, { interim: true }])("an event with %j is dropped", (mark) => {
    expect(
      getTexts(
        importEvents([
          { src: "stt_live", text: "fifty", ...mark },
          { src: "stt_live", text: "fifteen" },
        ]),
      ),
    ).toEqual(["fifteen"]);
  });
});

test("reads 50,000 turns", () => {
  const lines = Array.from(
    { length: 50_000 },
    (_, index) => `[${index}.5] ${index % 2 ? "Caller" : "Agent"}: Line number ${index}.`,
  );
  expect(importLog(lines.join("\n")).log.events).toHaveLength(50_000);
});
