import { describe, expect, test } from "vitest";
import { compareTexts } from "@/lib/eval/text/compare";
import { normalizeText } from "@/lib/eval/text/normalize";
import { findCorrection } from "@/lib/eval/words/corrections";
import { checkRecognizerFamily } from "@/lib/eval/words/family";
import { createIntentClassifier } from "@/lib/eval/words/intent";
import { computePriorPenalty } from "@/lib/eval/words/rescoring/prior-penalty";
import { formatLikeEntity, listEntityStyles } from "@/lib/eval/words/rescoring/styles";
import { getTranscriptionSkipReason } from "@/lib/eval/words/settings";
import { segmentUtterances } from "@/lib/eval/words/utterances";
import {
  buildScriptedReport,
  buildWordsMeasurements,
  createAgentEvent,
  createEvalSettings,
  createLiveEvent,
  createUtterance,
} from "./call-fixture";

const OPENING = "I am calling about the order that I made last week";
const opening = createUtterance(1000, OPENING);
const logged = createLiveEvent(4400, OPENING);

describe("missed-speech", () => {
  test("a request with no text is flagged, and is the only text for its speech", () => {
    const report = buildScriptedReport({ caller: [opening, createUtterance(9000, "Please send me a copy.")] }, [
      logged,
    ]);
    expect(report.flags).toMatchObject([
      {
        kind: "missed-speech",
        ch: "caller",
        start_ms: 9000,
        end_ms: 10_500,
        evidence: { heard: "Please send me a copy." },
      },
    ]);
    expect(report.events.filter(({ src }) => src === "stt_indep").map((event) => event.logged)).toEqual([true, false]);
  });

  test("words omitted from the middle of a line are flagged", () => {
    const caller = [
      createUtterance(1000, "I am calling because nobody ever answered me about the order that I made last week"),
    ];
    expect(buildScriptedReport({ caller }, [createLiveEvent(6000, OPENING)]).flags).toMatchObject([
      { start_ms: 1900, end_ms: 3400 },
    ]);
  });

  test("an unlogged agent sentence is flagged", () => {
    const agent = [opening, createUtterance(9000, "Please stay on hold now.")];
    expect(buildScriptedReport({ agent }, [createAgentEvent(900, OPENING)]).flags).toMatchObject([
      { kind: "missed-speech", ch: "agent" },
    ]);
  });

  test.each([
    ["a short sound", { caller: [opening, createUtterance(9000, "All right.")] }, [logged]],
    ["a long laugh", { caller: [opening, createUtterance(9000, "Ha", 1500)] }, [logged]],
    [
      "a log that covers little of the call",
      { caller: [opening, createUtterance(9000, "Thank you.")] },
      [createLiveEvent(9700, "thank you")],
    ],
    [
      "a reply that started over",
      { agent: [createUtterance(1000, "I am calling about the"), createUtterance(5000, OPENING)] },
      [createAgentEvent(4900, OPENING)],
    ],
    [
      "a false start that the log omits",
      { caller: [opening, createUtterance(9000, "Fifty milligrams, sorry, I mean fifteen milligrams.")] },
      [logged, createLiveEvent(11_200, "15 mg")],
    ],
    [
      "the agent's speech on one channel, when the log has only the caller",
      { caller: [opening], agent: [createUtterance(9000, "Let me look for it.")], mono: true },
      [logged],
    ],
  ])("%s is not flagged", (_, call, events) => {
    expect(buildScriptedReport(call, events).kinds).toEqual([]);
  });
});

describe("invented-speech", () => {
  const caller = [opening, createUtterance(20_000, "That is all.")];

  test.each([12_000, undefined])("text with no speech is flagged, with timestamp %s", (timestamp) => {
    const events = [
      logged,
      createLiveEvent(timestamp, "Yes, please cancel it."),
      createLiveEvent(21_000, "that is all"),
    ];
    const [flag, ...others] = buildScriptedReport(
      { caller },
      timestamp ? events : events.map(({ t_ms, ...event }) => event),
    ).flags;
    expect(flag).toMatchObject({ kind: "invented-speech", severity: "major" });
    expect(flag.start_ms >= opening.end_ms && flag.end_ms <= 20_000).toBe(true);
    expect(others).toEqual([]);
  });

  test("a sentence written over a cough is flagged", () => {
    const report = buildScriptedReport({ caller: [opening, createUtterance(9000, "Huh", 200)] }, [
      logged,
      createLiveEvent(9300, "Thank you for watching."),
    ]);
    expect(report.kinds).toEqual(["invented-speech"]);
  });

  test.each([
    ["a noise tag", createLiveEvent(12_000, "[noise]")],
    ["a filler", createLiveEvent(12_000, "um")],
    ["a line logged twice", createLiveEvent(4450, OPENING)],
    ["a line from after the recording stopped", createLiveEvent(90_000, "Goodbye then.")],
  ])("%s is not flagged", (_, event) => {
    expect(buildScriptedReport({ caller: [opening] }, [logged, event]).kinds).toEqual([]);
  });

  test("a channel with 4 lines and no speech is not measured", () => {
    const report = buildScriptedReport(
      { agent: [opening] },
      [1, 2, 3, 4].map((n) => createLiveEvent(n * 3000, "Can you hear me?")),
    );
    expect(report.kinds).toEqual([]);
    expect(report.not_measured).toContainEqual(
      expect.objectContaining({ reason: expect.stringMatching(/not have been recorded/) }),
    );
  });
});

describe("unplayed-text", () => {
  const unplayed = (overrides) =>
    buildScriptedReport({ agent: [opening] }, [
      createAgentEvent(900, OPENING),
      createAgentEvent(8000, "Your refund was approved.", overrides),
    ]);

  test("a reply that never played is flagged and marked unplayed in the diff", () => {
    const report = unplayed({});
    expect(report.flags).toMatchObject([{ kind: "unplayed-text", severity: "major", evidence: { words: 4 } }]);
    expect(report.events.find(({ id }) => id === "e1").diff).toMatchObject([{ kind: "unplayed" }]);
  });

  test.each([{ played: "" }, { interrupted: true }])("is not flagged when the log has %o", (overrides) => {
    expect(unplayed(overrides).kinds).toEqual([]);
  });
});

describe("pace", () => {
  test.each([
    [200, "over", 300],
    [950, "under", 63],
  ])("a word every %i ms is %s the limit", (wordMs, side, words_per_minute) => {
    const [flag] = buildScriptedReport({ agent: [createUtterance(1000, OPENING, wordMs)] }, null).flags;
    expect(flag).toMatchObject({ kind: "pace", evidence: { words_per_minute } });
    expect(flag.message).toContain(side);
  });

  test.each([
    [
      "a slowly read number",
      [
        createUtterance(1000, "Your booking has the following number"),
        createUtterance(3000, "4, 6, 1, 0, 9, 3, 3, 8.", 1600),
      ],
    ],
    [
      "a quickly read number",
      [
        createUtterance(1000, "Your booking has the following number"),
        createUtterance(2800, "4, 6, 1, 0, 9, 3, 3, 8.", 120),
      ],
    ],
    ["a long pause", [createUtterance(1000, "Let me look."), createUtterance(9000, "I have found it.")]],
  ])("%s is exempt", (_, agent) => {
    expect(buildScriptedReport({ agent }, null).kinds).toEqual([]);
  });

  test("the limit applies to stored measurements", () => {
    expect(
      buildScriptedReport({ agent: [opening] }, null, createEvalSettings({ thresholds: { pace_max_wpm: 190 } })).kinds,
    ).toEqual(["pace"]);
  });
});

describe("error rates", () => {
  const reference = (t_ms, end_ms, text) => ({ src: "reference", t_ms, end_ms, text });
  const caller = [createUtterance(1000, "I lost my credit card."), createUtterance(9000, "Send me a new one.")];
  const lines = [createLiveEvent(2600, "i lost the debit car"), createLiveEvent(10_600, "send me a new one")];

  test("WER against the reference and disagreement are reported separately", () => {
    const truth = [reference(1000, 2500, "i lost my debit card"), reference(9000, 10_500, "send me a new one")];
    expect(buildScriptedReport({ caller }, [...lines, ...truth]).words).toMatchObject({
      live_wer: { errors: 2, reference_words: 10, rate: 0.2 },
      independent_wer: { errors: 1, reference_words: 10 },
      disagreement: { errors: 3, reference_words: 10 },
    });
    expect(buildScriptedReport({ caller }, lines).words).toMatchObject({ live_wer: null, independent_wer: null });
  });

  test("a reference for part of the call scores only that part", () => {
    const { words } = buildScriptedReport({ caller }, [...lines, reference(1000, 2500, "i lost my debit card")]);
    expect(words).toMatchObject({ live_wer: { errors: 2, reference_words: 5 }, independent_wer: { errors: 1 } });
  });

  test("live WER needs no recognizer", () => {
    const { words } = buildScriptedReport({ caller, transcribed: false }, [
      ...lines,
      reference(1000, 2500, "i lost my debit card"),
    ]);
    expect(words).toMatchObject({ live_wer: { errors: 2 }, independent_wer: null, disagreement: null, entities: null });
  });

  test("with no log, the checks of text are not measured", () => {
    const report = buildScriptedReport({ caller }, null);
    expect(report.words).toMatchObject({ disagreement: null, entities: null });
    expect(report.not_measured).toContainEqual(
      expect.objectContaining({ layer: "words", checks: expect.arrayContaining(["misheard-entity"]) }),
    );
  });

  test("a discrepancy with no rescoring result is not measured", () => {
    const report = buildScriptedReport({ caller: [createUtterance(1000, "It is fifteen dollars.")] }, [
      createLiveEvent(2300, "it is $50"),
    ]);
    expect(report.kinds).toEqual([]);
    expect(report.not_measured).toContainEqual(
      expect.objectContaining({ reason: expect.stringMatching(/evaluate the call again/) }),
    );
  });
});

test.each([
  ["Stop.", "barge-in"],
  ["Okay, wait.", "barge-in"],
  ["No.", "barge-in"],
  ["Can I ask something?", "barge-in"],
  ["Okay.", "backchannel"],
  ["Mm-hmm.", "backchannel"],
  ["Yeah, yeah, that makes sense, thank you.", "backchannel"],
  ["Hike.", null],
])("%s is a %s", (text, intent) => {
  const sound = createUtterance(1000, text);
  expect(createIntentClassifier(buildWordsMeasurements({ caller: [sound] }))(sound)).toBe(intent);
});

test.each([
  [", sorry, fifteen milligrams", "15 milligrams"],
  [". No wait, it's 15 mg", "15 milligrams"],
  [" daily, sorry, fifteen milligrams", "15 milligrams"],
  [" daily, no, fifteen days", undefined],
  [" works. No, fifteen milligrams was last year", undefined],
  [" or fifteen milligrams", undefined],
  [", no, not fifteen milligrams", undefined],
  [", sorry to call so late, I took fifteen milligrams", undefined],
])("the correction in 'fifty milligrams%s' is %s", (following, value) => {
  expect(findCorrection(normalizeText("fifty milligrams").entities[0], following, {})?.value).toBe(value);
});

test("the prior penalty is lowest for a common confusion and highest for a similar-sounding name", () => {
  const penalties = [
    computePriorPenalty({ kind: "dose", value: "50 milligrams" }, "15 milligrams"),
    computePriorPenalty({ kind: "digits", value: "4152" }, "4192"),
    computePriorPenalty({ kind: "spelling", value: "stein" }, "ltein"),
    computePriorPenalty({ kind: "name", value: "kathryn thomsen" }, "katherine thompson"),
  ];
  expect(penalties).toEqual([...new Set(penalties)].sort((a, b) => a - b));
  expect(computePriorPenalty({ kind: "spelling", value: "nay" }, "may")).toBe(penalties[0]);
  expect(computePriorPenalty({ kind: "spelling", value: "stein" }, "tein")).toBeGreaterThan(penalties[2]);
});

test.each([
  "$42.50",
  "15 mg",
  "June 3rd, 1984",
  "9:05 p.m.",
  "0207946",
  "M-A-Y",
  "BK47D",
  "the 21st",
  "12.5%",
  "sam@example.com",
])("every style of %s normalizes to the same value", (text) => {
  const [entity] = normalizeText(text).entities;
  const renderings = listEntityStyles(entity.kind, [entity]).map((style) => style(entity.value));
  const joinTokens = (written: string) =>
    normalizeText(written)
      .tokens.map((token) => token.text)
      .join("");
  // "Bravo" normalizes to a word, and matches its letter only in a comparison.
  const isEquivalent = (rendering: string) =>
    joinTokens(rendering) === joinTokens(entity.text) || compareTexts(entity.text, rendering).counts.errors === 0;
  expect(new Set(renderings).size).toBeGreaterThan(1);
  expect(renderings.filter((rendering) => !isEquivalent(rendering))).toEqual([]);
});

test.each([
  ["$16", "60 dollars", "$60"],
  ["N-A-Y", "may", "M-A-Y"],
  ["415-555-0199", "4155550189", "415-555-0189"],
  ["fifty milligrams", "15 milligrams", "fifteen milligrams"],
])("in the style of %s, %s is rendered as %s", (text, value, expected) => {
  expect(formatLikeEntity(normalizeText(text).entities[0], value)).toBe(expected);
});

test("warns when the live and independent recognizers are of one family", () => {
  expect(checkRecognizerFamily("deepgram/nova-3", "Nova-2-phonecall")).toHaveLength(1);
  expect(checkRecognizerFamily("openai/whisper-1", "groq/whisper-large-v3")).toHaveLength(1);
  expect(checkRecognizerFamily("moonshine-base", "deepgram/nova-3")).toEqual([]);
  expect(checkRecognizerFamily("moonshine-base", undefined)).toEqual([]);
});

test("call_share and agent_share select that fraction of calls, and every noisy call is selected", () => {
  const { words } = createEvalSettings({ words: { call_share: 0.2, agent_share: 0.5 } });
  const ids = Array.from({ length: 2000 }, (_, index) => `call-${index}`);
  const getSelectedFraction = (ch, noisy) =>
    ids.filter((id) => !getTranscriptionSkipReason(ch, id, noisy, words)).length / ids.length;
  expect(getSelectedFraction("caller", false)).toBeCloseTo(0.2, 1);
  expect(getSelectedFraction("agent", false)).toBeCloseTo(0.1, 1);
  expect(getSelectedFraction("caller", true)).toBe(1);
});

test("long speech is split at its pauses, or at its midpoint if it has none", () => {
  const speech = [0, 8300, 16_900].map((start_ms) => ({ start_ms, end_ms: start_ms + 8000 }));
  expect(segmentUtterances(speech)).toEqual(speech);
  expect(segmentUtterances([{ start_ms: 0, end_ms: 50_000 }])).toHaveLength(4);
});
