import { describe, expect, it } from "vitest";
import { computeClipDurationMs } from "@/lib/eval/judges/audio/clips";
import { getOverlapMs, hasOverlap } from "@/lib/eval/span";
import truth from "../fixtures/sample-truth.json";
import { ALL_JUDGES_DISABLED, faultyCall, judgeSample, mockProvider, withJudgedSamples } from "./judging";

withJudgedSamples(["signal", "words"]);

describe("the voice audit", () => {
  const plan = { ...ALL_JUDGES_DISABLED, voice_audit: true };

  it("sends only the agent's speech, concatenated at 16 kHz, and raises no flag for a score of 1", async () => {
    mockProvider.answers.voice_audit = () => ({ rationale: "Bad.", faults: [], mos: 1 });
    const { raised, judges } = await judgeSample({ plan });
    const [{ seconds, sampleRate, channels }] = mockProvider.requests[0].clips;
    const spoken = truth["double-charge"].lines.filter(({ ch }) => ch === "agent");
    expect([sampleRate, channels]).toEqual([16_000, 1]);
    expect(Math.abs(seconds - computeClipDurationMs(spoken) / 1000)).toBeLessThan(1);
    expect([judges.voice_audit.mos, raised]).toEqual([1, []]);
  });

  it("locates each phrase by its words, even if misquoted or given a wrong timestamp", async () => {
    const phrases = ["back on your card", "It will be back on the card within a week", "never spoken here"];
    mockProvider.answers.voice_audit = () => ({
      rationale: "",
      mos: 3,
      faults: phrases.map((phrase) => ({ phrase, problem: "", at_seconds: 0 })),
    });
    const [exact, misquoted, invented] = (await judgeSample({ plan })).judges.voice_audit.faults.map(
      ({ span }) => span,
    );
    const line = truth["double-charge"].lines.find(({ text }) => text.includes("refund"));
    expect(exact.start_ms).toBeGreaterThan((line.start_ms + line.end_ms) / 2);
    expect(exact.end_ms).toBeLessThan(line.end_ms - 300);
    expect(getOverlapMs(misquoted, exact)).toBe(exact.end_ms - exact.start_ms);
    expect(invented).toBeNull();
  });

  it("selects among occurrences of a phrase by the judge's timestamp in the clip", async () => {
    const faults = [0, 12].map((at_seconds) => ({ phrase: "on your", problem: "", at_seconds }));
    mockProvider.answers.voice_audit = () => ({ rationale: "", mos: 3, faults });
    const spans = (await judgeSample({ plan })).judges.voice_audit.faults.map(({ span }) => span);
    const lines = truth["double-charge"].lines.filter(({ text }) => text.includes("on your"));
    expect(spans.map((span, index) => hasOverlap(span, lines[index]))).toEqual([true, true]);
  });

  it("sends no audio when separate_speakers is false", async () => {
    const { judges } = await judgeSample({
      plan: { text: false },
      report: { ...faultyCall.report, separate_speakers: false },
    });
    expect(judges.not_judged.map(({ cause }) => cause)).toEqual(["not-possible", "not-possible"]);
    expect(mockProvider.requests).toEqual([]);
  });
});
