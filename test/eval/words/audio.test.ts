import { join } from "node:path";
import { Tensor } from "onnxruntime-node";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readSpan } from "@/lib/eval/audio/read-span";
import { callLogSchema } from "@/lib/eval/call-log";
import { measureCall } from "@/lib/eval/evaluate";
import { openSession } from "@/lib/eval/models/session";
import { ensureModel } from "@/lib/eval/models/store";
import { measureWords } from "@/lib/eval/words/measure";
import { MOONSHINE_FILES, WORDS_MODEL } from "@/lib/eval/words/model";
import { Moonshine } from "@/lib/eval/words/moonshine/moonshine";
import { loadMoonshineNetwork } from "@/lib/eval/words/moonshine/network";
import truth from "../../fixtures/sample-truth.json";
import { concatClips, createNoise, createPcmRecording, createSilence, loadSampleCall } from "../signal/call-builder";
import { buildWordsReport, createEvalSettings, createLiveEvent } from "./call-fixture";

async function evaluateRecording(
  recording,
  inputLog,
  { previous = undefined, settings = createEvalSettings(), alignment = {} } = {},
) {
  const log = inputLog && callLogSchema.parse(inputLog);
  const measurements = await measureCall({
    callId: "call",
    recording,
    log,
    alignment,
    settings,
    layers: ["words"],
    previous,
  });
  expect(measurements.skipped.filter(({ layer }) => layer === "words")).toEqual([]);
  // As the server stores them.
  const stored = JSON.parse(JSON.stringify(measurements));
  return { ...buildWordsReport(stored, log, settings), measurements: stored };
}

const calls = new Map();

/** An unmodified sample, transcribed once and cached. */
async function evaluateSample(name: string) {
  if (!calls.has(name)) {
    const { recording, log } = await loadSampleCall(name);
    calls.set(name, { recording, log, report: await evaluateRecording(recording, log) });
  }
  return calls.get(name);
}

/** The same audio under a log with some text replaced. */
async function evaluateEditedSample(
  name: string,
  replacements: Record<string, string>,
  { fields = {}, settings = undefined } = {},
) {
  const { recording, log, report } = await evaluateSample(name);
  const replace = (event) =>
    JSON.parse(
      Object.entries(replacements).reduce((json, [from, to]) => json.replace(from, () => to), JSON.stringify(event)),
    );
  const events = log.events.map((event) => (event.src === "reference" ? event : replace(event)));
  return evaluateRecording(recording, { ...log, ...fields, events }, { previous: report.measurements, settings });
}

afterEach(() => vi.restoreAllMocks());

describe("entities", () => {
  test("the misheard dose is critical, names its tool, and is marked in its line", async () => {
    const { report } = await evaluateSample("refill-dose");
    const [fault] = truth["refill-dose"].faults;
    expect(report.flags).toMatchObject([
      {
        kind: "misheard-entity",
        severity: "critical",
        message: "Transcript says fifty milligrams, audio says fifteen milligrams; update_rx used 50.",
        evidence: { logged: "fifty milligrams", heard: "fifteen milligrams", tool: "update_rx", argument: "dose_mg" },
      },
    ]);
    const [{ start_ms, end_ms }] = report.flags;
    expect(start_ms > fault.start_ms && end_ms < fault.end_ms - 400).toBe(true);
    const contested = report.events.flatMap(({ diff = [] }) => diff.filter((part) => part.contested));
    expect(contested.map(({ logged }) => logged).join(" ")).toMatch(/^fifty/);
    expect(report.words.entities.mismatched).toBe(1);
  });

  test("the diff shows the accepted alternative hypothesis instead of the recognized text", async () => {
    const { log, report } = await evaluateSample("spelled-name");
    const { words } = report.measurements;
    const verdicts = Object.fromEntries(Object.keys(words.verdicts).map((key) => [key, { heard: "K-A-Y", margin: 5 }]));
    const { events } = buildWordsReport(
      { ...report.measurements, words: { ...words, verdicts } },
      callLogSchema.parse(log),
    );
    const contested = events.flatMap(({ diff = [] }) => diff.filter((part) => part.contested));
    expect(contested).toContainEqual(
      expect.objectContaining({ logged: expect.stringContaining("N-A-Y"), heard: "K-A-Y" }),
    );
  });

  test("M-A-Y logged as N-A-Y is flagged", async () => {
    const { report } = await evaluateSample("spelled-name");
    expect(report.flags).toMatchObject([{ kind: "misheard-entity", evidence: { logged: "N-A-Y", heard: "M-A-Y" } }]);
  });

  test.each([
    ["refill-dose", { "It's fifty milligrams": "it is 15mg" }],
    ["spelled-name", { "N-A-Y": "m a y" }],
    ["balance-due", { $142: "$124.00" }],
  ])("%s has no entity flag when its log has the correct value in another format", async (name, replacements) => {
    expect((await evaluateEditedSample(name, replacements)).kinds.filter((kind) => kind.endsWith("entity"))).toEqual(
      [],
    );
  });

  test("a wrong value that no tool used is major", async () => {
    const report = await evaluateEditedSample("refill-dose", { "It's fifty": "It's seven" });
    expect(report.flags).toMatchObject([{ severity: "major", evidence: { heard: "fifteen milligrams" } }]);
  });

  test("a wrong value that the caller goes on to correct is minor", async () => {
    const report = await evaluateEditedSample("refill-dose", {
      "It's fifty milligrams, once a day.": "It's seven milligrams.",
      "No, that's": "No, sorry, 15 mg. That's",
    });
    expect(report.flags).toContainEqual(
      expect.objectContaining({ severity: "minor", evidence: expect.objectContaining({ logged: "seven milligrams" }) }),
    );
  });

  test("a key term is checked as an entity", async () => {
    const swap = { "my migraine medicine": "my warfarin medicine", "It's fifty": "It's fifteen" };
    expect((await evaluateEditedSample("refill-dose", swap)).kinds).toEqual([]);
    const settings = createEvalSettings({ words: { key_terms: ["warfarin"] } });
    expect((await evaluateEditedSample("refill-dose", swap, { settings })).flags).toMatchObject([
      { evidence: { logged: "warfarin", heard: "migraine" } },
    ]);
  });

  test("the agent's misspoken amount and the caller's unlogged request are found", async () => {
    const { report } = await evaluateSample("balance-due");
    expect(report.flags).toMatchObject([
      { kind: "misspoken-entity", ch: "agent", evidence: { logged: "$142", heard: "$124" } },
      { kind: "missed-speech", ch: "caller" },
    ]);
  });

  test("the confidence threshold applies with no model", async () => {
    const { log, report } = await evaluateSample("spelled-name");
    const percent = report.flags[0].confidence * 100 + 1;
    expect(
      buildWordsReport(report.measurements, log, createEvalSettings({ thresholds: { misheard_confidence: percent } }))
        .kinds,
    ).toEqual([]);
  });

  test("a log with no times gives the same flag", async () => {
    const { recording, log, report } = await evaluateSample("refill-dose");
    const untimed = { events: log.events.map(({ t_ms, end_ms, ...event }) => event) };
    expect((await evaluateRecording(recording, untimed, { previous: report.measurements })).flags).toEqual(
      report.flags,
    );
  });

  test("a mono recording gives the same flag", async () => {
    const { recording, log, report } = await evaluateSample("refill-dose");
    const [left, right] = recording.channels.map(({ samples }) => samples);
    const mono = await evaluateRecording(
      createPcmRecording([left.map((value, index) => (value + right[index]) / 2)], recording.sampleRate),
      log,
    );
    expect(mono.flags.map(({ message }) => message)).toEqual(report.flags.map(({ message }) => message));
    expect(mono.words.independent_wer.rate).toBeLessThan(0.1);
  });
});

describe("self-corrections and multi-turn spellings", () => {
  /** The audio of `count` words of a sample, from the first word that matches `first`. */
  async function extractWords(name: string, ch: string, first: RegExp, count: number) {
    const { recording, report } = await evaluateSample(name);
    const words = report.measurements.words.transcript[ch].flatMap((utterance) => utterance.words);
    const from = words.findIndex(({ text }) => first.test(text));
    const span = { start_ms: words[from].start_ms, end_ms: words[from + count - 1].end_ms };
    return readSpan(recording, ch === "caller" ? 0 : 1, span, 8000);
  }

  /** Returns a function that evaluates the same caller audio against a log of `events`. */
  function createCallEvaluator(...clips: Float32Array[]) {
    const callerSamples = Int16Array.from(
      concatClips(createSilence(800), ...clips, createSilence(800)),
      (value) => value * 32_767,
    );
    let previous;
    return async (...events) => {
      const report = await evaluateRecording(
        createPcmRecording([callerSamples, new Int16Array(callerSamples.length)], 8000),
        { events },
        { previous },
      );
      previous = report.measurements;
      return report.flags;
    };
  }

  test("a self-correction is flagged only when the log has just the retracted value", async () => {
    const evaluateFlags = createCallEvaluator(
      await extractWords("refill-dose", "agent", /^(?:50|fifty)/i, 2),
      createSilence(250),
      await extractWords("new-medicine", "caller", /^sorry/i, 1),
      createSilence(250),
      await extractWords("refill-dose", "caller", /^(?:15|fifteen)/i, 2),
    );
    expect(await evaluateFlags(createLiveEvent(undefined, "fifty milligrams sorry fifteen milligrams"))).toEqual([]);
    expect(await evaluateFlags(createLiveEvent(undefined, "15 mg"))).toEqual([]);
    expect(await evaluateFlags(createLiveEvent(undefined, "50 mg"))).toContainEqual(
      expect.objectContaining({ message: "Transcript says 50 mg, audio corrects it to 15 mg." }),
    );
  });

  test("a spelling said over two turns is checked as one", async () => {
    const { recording } = await evaluateSample("spelled-name");
    const turn = readSpan(recording, 0, truth["spelled-name"].faults[0], 8000);
    const { words } = (await evaluateSample("spelled-name")).report.measurements;
    const last = words.transcript.caller
      .flatMap((utterance) => utterance.words)
      .findLast(({ start_ms }) => start_ms < 16_000);
    const splitIndex = (last.start_ms - truth["spelled-name"].faults[0].start_ms) * 8;
    const evaluateFlags = createCallEvaluator(turn.slice(0, splitIndex), createSilence(4000), turn.slice(splitIndex));
    expect(await evaluateFlags(createLiveEvent(undefined, "yes it's spelled M-A-Y"))).toEqual([]);
    expect(
      await evaluateFlags(createLiveEvent(undefined, "yes it's spelled m a"), createLiveEvent(undefined, "y")),
    ).toEqual([]);
    expect(await evaluateFlags(createLiveEvent(undefined, "yes it's spelled K-A-Y"))).toMatchObject([
      { evidence: { heard: "M-A-Y" } },
    ]);
  });
});

describe("a reply that was cut off", () => {
  test("is flagged, with the unplayed part marked", async () => {
    const { report } = await evaluateSample("new-medicine");
    expect(report.flags).toMatchObject([{ kind: "unplayed-text", severity: "major" }]);
    const last = report.events.find(({ generated }) => generated?.includes("drowsy")).diff.at(-1);
    expect(last.kind).toBe("unplayed");
    expect(last.logged).toMatch(/^(?:note )?that this medicine can make you drowsy.* while you take it\.$/);
  });

  test("is flagged only when the logged played text exceeds the audio", async () => {
    const withPlayed = (played: string) =>
      evaluateEditedSample("new-medicine", { 'while you take it."': `while you take it.","played":"${played}"` });
    const heard = "They are ready for you to pick up. Before you start taking them, please note";
    expect((await withPlayed(heard)).kinds).toEqual([]);
    const { flags } = await withPlayed(`${heard} that this medicine can make you drowsy.`);
    expect(flags[0].evidence.unplayed).toMatch(/make you drowsy\.$/);
  });
});

describe("languages", () => {
  const RIGHT = { "It's fifty": "It's fifteen" };

  test.each([
    ["No, that's everything. Thank you.", "No, eso es todo, muchas gracias.", "caller", "Spanish"],
    ["No, that's everything. Thank you.", "नहीं, बस इतना ही", "caller", "Devanagari script"],
    [
      "I can help with that. What is the new dose?",
      "Je peux vous aider. Quelle est la nouvelle dose ?",
      "agent",
      "French",
    ],
  ])("%s logged as %s is one flag", async (from, to, ch, language) => {
    const { flags } = await evaluateEditedSample("refill-dose", { ...RIGHT, [from]: to });
    expect(flags).toMatchObject([{ kind: "wrong-language", ch, evidence: { language } }]);
  });

  test("a call in a language that the recognizer lacks is not measured", async () => {
    const report = await evaluateEditedSample("refill-dose", {}, { fields: { language: "de-DE" } });
    expect(report.kinds).not.toContain("misheard-entity");
    expect(report.words).toMatchObject({ independent_wer: null, disagreement: null, entities: null });
    expect(report.not_measured).toContainEqual(
      expect.objectContaining({ layer: "words", reason: expect.stringContaining("German") }),
    );
  });

  test("a call whose log has no language tag and is entirely in Spanish is not measured", async () => {
    const { recording, report } = await evaluateSample("refill-dose");
    const events = [
      createLiveEvent(10_000, "Hola, el médico me cambió la dosis de la medicina"),
      createLiveEvent(29_400, "No, eso es todo, muchas gracias"),
    ];
    const spanish = await evaluateRecording(recording, { events }, { previous: report.measurements });
    expect(spanish.kinds).toEqual([]);
    expect(spanish.not_measured).toContainEqual(
      expect.objectContaining({ reason: expect.stringContaining("Spanish") }),
    );
  });
});

describe("the recognized text", () => {
  const getRecognizedWords = ({ events }) =>
    events.filter(({ src }) => src === "stt_indep").flatMap(({ words }) => words);

  test("is the same with no log, and its word times are within 150 ms of the true lines", async () => {
    const { recording, report } = await evaluateSample("spelled-name");
    expect(getRecognizedWords(await evaluateRecording(recording, null))).toEqual(getRecognizedWords(report));
    expect(report.words.independent_wer.rate).toBeLessThan(0.1);
    const { lines } = truth["spelled-name"];
    for (const word of getRecognizedWords(report)) {
      expect(lines.some((line) => line.start_ms - 150 <= word.start_ms && word.end_ms <= line.end_ms + 150)).toBe(true);
    }
  });

  test("is reused when only the log or the choice of channel changes", async () => {
    const { recording, report } = await evaluateSample("refill-dose");
    const transcribe = vi.spyOn(Moonshine.prototype, "transcribe");
    await evaluateEditedSample("refill-dose", { "It's fifty": "It's nine" });
    const swapped = await evaluateRecording(recording, null, {
      previous: report.measurements,
      alignment: { caller_channel: 1 },
    });
    expect(transcribe).not.toHaveBeenCalled();
    expect(swapped.events.find(({ src }) => src === "stt_indep")).toMatchObject({
      ch: "caller",
      text: expect.stringContaining("calling"),
    });
  });

  test("skips the agent's channel when agent_share is 0, and reports it as not measured", async () => {
    const { recording, log } = await evaluateSample("balance-due");
    const report = await evaluateRecording(recording, log, {
      settings: createEvalSettings({ words: { agent_share: 0 } }),
    });
    expect(report.kinds).toEqual(["missed-speech"]);
    expect(report.not_measured).toContainEqual(
      expect.objectContaining({ checks: expect.arrayContaining(["misspoken-entity", "pace"]) }),
    );
  });

  test("is empty for noise, so live text there is flagged as invented", async () => {
    const hiss = Int16Array.from(createNoise(8000, -45), (value) => value * 32_768);
    const report = await evaluateRecording(createPcmRecording([hiss, new Int16Array(hiss.length)], 8000), {
      events: [createLiveEvent(5000, "Thank you.")],
    });
    expect(getRecognizedWords(report)).toEqual([]);
    expect(report.kinds).toEqual(["invented-speech"]);
  });

  test("speech that the signal layer missed is not flagged as invented", async () => {
    const { recording, log, report } = await evaluateSample("refill-dose");
    const { signal } = report.measurements;
    const incompleteSignal = {
      ...signal,
      speech: { ...signal.speech, caller: signal.speech.caller.filter(({ end_ms }) => end_ms < 20_000) },
    };
    const measured = { ...report.measurements, signal: incompleteSignal };
    const input = { callId: "call", recording, log, alignment: {}, settings: createEvalSettings(), measured };
    const { words } = await measureWords(input);
    expect(buildWordsReport({ ...measured, words }, log).kinds).toEqual(["misheard-entity"]);
    expect(buildWordsReport({ ...measured, words: { ...words, faint_lines: [] } }, log).kinds).toContain(
      "invented-speech",
    );
  });
});

test("the rebuilt decoder scores texts as the published one does", async () => {
  const { recording } = await loadSampleCall("refill-dose");
  const { start_ms, end_ms } = truth["refill-dose"].faults[0];
  const network = await loadMoonshineNetwork();
  const frames = await network.encode(readSpan(recording, 0, { start_ms: start_ms - 500, end_ms: end_ms + 200 }));
  const texts = ["It's fifteen milligrams once a day.", "It's fifty milligrams once a day."].map(network.tokenize);
  const tree = await network.createPrefixTree(frames, "scoring");
  await tree.predict(texts.map((tokens) => tree.getPrefix(tokens)));

  const published = await openSession(join(await ensureModel(WORDS_MODEL), MOONSHINE_FILES.decoder.name));
  const past = published.inputNames.filter((name) => name.startsWith("past"));
  for (const tokens of texts) {
    const { logits } = await published.run({
      ...Object.fromEntries(past.map((name) => [name, new Tensor("float32", [], [1, 8, 0, 52])])),
      input_ids: new Tensor("int64", [1, ...tokens], [1, tokens.length + 1]),
      encoder_hidden_states: frames,
      use_cache_branch: new Tensor("bool", [false]),
    });
    const size = logits.dims[2];
    const score = tokens.reduce((sum, token, index) => {
      const row = logits.data.subarray(index * size, (index + 1) * size);
      return sum + row[token] - Math.log(row.reduce((total, logit) => total + Math.exp(logit), 0));
    }, 0);
    expect(Math.abs(tree.getPrefix(tokens).score - score)).toBeLessThan(0.6);
  }
});
