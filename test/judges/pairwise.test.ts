import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { computeClipDurationMs, cutClipAround } from "@/lib/eval/judges/audio/clips";
import { chooseClips } from "@/lib/eval/judges/audio/select";
import { getOverlapMs, hasOverlap } from "@/lib/eval/span";
import truth from "../fixtures/sample-truth.json";
import { createJudgeSettings } from "./calls";
import {
  ALL_JUDGES_DISABLED,
  cleanCall,
  createReferenceSource,
  faultyCall,
  judgeSample,
  mockProvider,
  withJudgedSamples,
} from "./judging";

withJudgedSamples();

describe("the pairwise judge", () => {
  const plan = { ...ALL_JUDGES_DISABLED, pairwise: true };

  it("raises a flag when the judge prefers the reference in both orders", async () => {
    const { raised, judges } = await judgeSample({ plan });
    expect(raised).toMatchObject([
      { kind: "delivery", subject: "distortion", evidence: { judge: "pairwise-1/gemini-3.8-flash" } },
    ]);
    expect(
      hasOverlap(
        raised[0],
        truth["double-charge"].faults.find(({ kind }) => kind === "dropout"),
      ),
    ).toBe(true);
    expect(judges.comparisons.map(({ outcome }) => outcome)).toEqual(["tie", "tie", "tie", "tie", "worse"]);
    expect(judges.order_bias.rate).toBe(0);
  });

  it("sends 10 to 20 s of mono audio at 16 kHz, one dimension a prompt, in both orders, with a seed", async () => {
    await judgeSample({ plan });
    const { requests } = mockProvider;
    expect(requests).toHaveLength(10);
    expect(new Set(requests.map(({ instruction }) => instruction)).size).toBe(5);
    for (const { clips, instruction, body, key } of requests) {
      expect(
        clips.map(({ channels, sampleRate, seconds }) => [channels, sampleRate, seconds >= 10 && seconds <= 20]),
      ).toEqual([
        [1, 16_000, true],
        [1, 16_000, true],
      ]);
      const [other] = requests.filter((request) => request.instruction === instruction && request.body !== body);
      expect(Buffer.from(other.clips[1].samples.buffer).equals(Buffer.from(clips[0].samples.buffer))).toBe(true);
      expect([key, typeof body.generationConfig.seed]).toEqual(["secret-key", "number"]);
    }
  });

  it.each([
    ["always prefers the first clip", "A", "order_bias", 1],
    ["always prefers the second clip", "B", "order_bias", 1],
    ["hears no difference", "no_difference", "tie", 0],
  ])("raises no flag for a judge that %s", async (_name, better, outcome, rate) => {
    mockProvider.answers.pairwise = () => ({ rationale: "", better });
    const { raised, judges } = await judgeSample({ plan });
    expect(raised).toEqual([]);
    expect(judges.comparisons.map((comparison) => comparison.outcome)).toEqual(Array(5).fill(outcome));
    expect(judges.order_bias).toEqual({ disagreed: 5 * rate, compared: 5, rate });
  });

  it("raises no flag on a call that is better than its reference", async () => {
    const whole = { start_ms: 0, end_ms: faultyCall.report.duration_ms };
    const references = () => [createReferenceSource(faultyCall, { origin: "marked", marked: whole })];
    const { raised, judges } = await judgeSample({
      call: cleanCall,
      plan: { ...plan, unflagged_share: 1 },
      references,
    });
    expect(raised).toEqual([]);
    expect(judges.comparisons.at(-1)).toMatchObject({ outcome: "better", chosen_by: "random" });
  });

  it("reports no-reference when the only candidate is the clip itself, or there is none", async () => {
    const ownSource = createReferenceSource(faultyCall, {
      origin: "marked",
      marked: faultyCall.report.flags.find(({ kind }) => kind === "dropout"),
    });
    for (const sources of [[], [ownSource]]) {
      const { judges } = await judgeSample({ plan, references: () => sources });
      expect(judges.not_judged).toEqual([{ judge: "pairwise", cause: "no-reference", reason: "Pick a reference." }]);
    }
    expect(mockProvider.requests).toEqual([]);
  });

  it("ranks references by voice, then by shared words, but reuses the previous reference", async () => {
    const duplicateSource = createReferenceSource(faultyCall, {
      call_id: "twin",
      report: { ...faultyCall.report, flags: [] },
    });
    const getChosenReferenceId = async (sources, report?) =>
      (await judgeSample({ plan, report, references: () => sources })).judges.comparisons[0].reference.call_id;
    expect(await getChosenReferenceId([createReferenceSource(cleanCall), duplicateSource])).toBe("twin");
    expect(
      await getChosenReferenceId([
        createReferenceSource(cleanCall),
        { ...duplicateSource, tags: { agent: "another" } },
      ]),
    ).toBe("tax-receipt");
    expect(
      await getChosenReferenceId([createReferenceSource(cleanCall), duplicateSource], await judgeSample({ plan })),
    ).toBe("tax-receipt");
  });

  it("samples a deterministic 3% of unflagged calls", () => {
    const { plan } = createJudgeSettings().judges;
    const listSampledIds = () =>
      Array.from({ length: 5000 }, (_, id) => id).filter(
        (id) => chooseClips(cleanCall.report, plan, String(id)).length > 0,
      );
    expect(listSampledIds().length / 5000).toBeCloseTo(0.03, 2);
    expect(listSampledIds()).toEqual(listSampledIds());
  });

  it("cuts 10 to 20 s from the agent's turns whenever there is that much", async () => {
    const turns = fc.array(fc.tuple(fc.integer({ min: 200, max: 9000 }), fc.integer({ min: 300, max: 40_000 })), {
      minLength: 1,
      maxLength: 15,
    });
    await fc.assert(
      fc.property(turns, fc.nat(200_000), (lengths, targetMs) => {
        let end_ms = 0;
        const speech = lengths.map(([gap, length]) => {
          end_ms += gap + length;
          return { start_ms: end_ms - length, end_ms };
        });
        const { spans = [] } = cutClipAround({ start_ms: targetMs, end_ms: targetMs + 500 }, speech)?.clip ?? {};
        expect(computeClipDurationMs(spans)).toBeLessThanOrEqual(20_000);
        if (computeClipDurationMs(speech) >= 10_000)
          expect(computeClipDurationMs(spans)).toBeGreaterThanOrEqual(10_000);
        for (const span of spans)
          expect(speech.some((turn) => getOverlapMs(turn, span) === span.end_ms - span.start_ms)).toBe(true);
      }),
    );
  });
});
