import { describe, expect, it } from "vitest";
import { estimateJudgingCost, planRequests } from "@/lib/eval/judges/estimate";
import { createMemoryBudget, createMemoryCache } from "@/lib/eval/judges/services";
import { createOpenAiModel } from "@/lib/providers/openai-model";
import { DEFAULT_PRICES } from "@/lib/providers/prices";
import { buildCriterionResults } from "../mocks/judge-models";
import { createJudgeSettings } from "./calls";
import {
  ALL_JUDGES_DISABLED,
  createMockGeminiModel,
  faultyCall,
  judgeSample,
  mockProvider,
  withJudgedSamples,
} from "./judging";

withJudgedSamples();

describe("a provider that fails", () => {
  const FAILURES = [
    ["rate limit", /rate limit/],
    ["bad key", /refused the key/],
    ["timeout", /did not answer in time/],
    ["blocked", /blocked the prompt/],
    ["cut off", /cut off/],
    ["not JSON", /malformed/],
    ["wrong shape", /malformed/],
  ];
  const plan = { dimensions: ["distortion"] };

  it.each(FAILURES)(
    "with %s lists each judge in not_judged, keeps the other layers, and succeeds on a retry",
    async (fault, reason) => {
      const cache = createMemoryCache();
      mockProvider.fault = () => fault;
      const { judges, not_measured, raised, ...report } = await judgeSample({
        plan,
        cache,
        timeoutMs: fault === "timeout" ? 200 : undefined,
      });
      expect(judges.not_judged).toEqual(
        ["pairwise", "text", "voice_audit"].map((name) => ({
          judge: name,
          cause: "failed",
          reason: expect.stringMatching(reason),
        })),
      );
      expect(not_measured.flatMap(({ checks }) => checks)).toEqual(expect.arrayContaining(["content", "delivery"]));
      expect(faultyCall.report).toMatchObject(report);
      expect(JSON.stringify(judges)).not.toContain("secret-key");

      mockProvider.reset();
      expect(await judgeSample({ plan, cache })).toMatchObject({
        raised: [{ kind: "delivery" }],
        judges: { not_judged: [] },
      });
    },
  );

  it.each(FAILURES.slice(1))(
    "with %s from an OpenAI-compatible server does not affect the audio judges",
    async (fault, reason) => {
      mockProvider.fault = ({ openAi }) => openAi && fault;
      const text = createOpenAiModel({ base_url: mockProvider.url, api_key: "", model: "local" });
      const timedOut = fault === "timeout" && { timeoutMs: 200, plan: { ...ALL_JUDGES_DISABLED, text: true } };
      const { judges } = await judgeSample({ plan, models: { text, audio: createMockGeminiModel() }, ...timedOut });
      expect(judges.not_judged).toEqual([{ judge: "text", cause: "failed", reason: expect.stringMatching(reason) }]);
      expect(judges.comparisons).toHaveLength(timedOut ? 0 : 1);
    },
  );

  it("retries after a transient rate limit", async () => {
    mockProvider.fault = () => mockProvider.requests.length === 1 && "rate limit";
    expect((await judgeSample({ plan: { ...ALL_JUDGES_DISABLED, text: true } })).judges.verdicts).toHaveLength(6);
  });

  it("records no comparison from one order alone, and requests only the missing order on a retry", async () => {
    const options = { plan: { ...ALL_JUDGES_DISABLED, ...plan, pairwise: true }, cache: createMemoryCache() };
    mockProvider.fault = (request) => request === mockProvider.requests[0] && "blocked";
    expect((await judgeSample(options)).judges.comparisons).toEqual([]);
    expect((await judgeSample(options)).raised).toHaveLength(1);
    expect(mockProvider.requests).toHaveLength(3);
  });
});

describe("cost", () => {
  it("is the reported tokens, thinking included, at the table's prices", async () => {
    const { judges } = await judgeSample({
      plan: { ...ALL_JUDGES_DISABLED, voice_audit: true },
      prices: [{ model: "gemini-3.8-flash", text_in: 0, audio_in: 1000, out: 100 }],
    });
    const audioTokens = Math.round(mockProvider.requests[0].clips[0].seconds * 32);
    expect(judges.output_tokens).toBe(150);
    expect(judges.cost_usd).toBeCloseTo((audioTokens * 1000 + 150 * 100) / 1e6, 8);
    expect(
      (await judgeSample({ plan: { ...ALL_JUDGES_DISABLED, text: true }, prices: [] })).judges.cost_usd,
    ).toBeNull();
  });

  it("is not paid twice for an unchanged call, but is for another model or criterion", async () => {
    const cache = createMemoryCache();
    mockProvider.answers.text = (request) =>
      buildCriterionResults(request, { facts: { rationale: "", verdict: "fail", event_ids: ["e0"] } });
    const first = await judgeSample({ cache });
    mockProvider.requests = [];
    expect((await judgeSample({ cache, report: first })).judges).toEqual(first.judges);
    expect(mockProvider.requests).toEqual([]);

    await judgeSample({ cache, plan: { notes: "Refunds take a week." } });
    await judgeSample({
      cache,
      models: { text: createMockGeminiModel({ model: "gemini-3.5-flash-lite" }), audio: createMockGeminiModel() },
    });
    expect(mockProvider.requests.map(({ kind }) => kind)).toEqual(["text", "text"]);
  });

  it("is estimated with the same request count as an actual run", async () => {
    const { judges } = await judgeSample();
    const planned = planRequests(faultyCall.report, createJudgeSettings().judges.plan, faultyCall.callId);
    const [price] = DEFAULT_PRICES;
    expect(estimateJudgingCost(planned, { text: price, audio: price }).requests).toBe(mockProvider.requests.length);
    const inputOnly = { text_in: 1e6, audio_in: 1e6, out: 0 };
    expect(
      estimateJudgingCost(planned, { text: inputOnly, audio: inputOnly }).costUsd / judges.input_tokens,
    ).toBeCloseTo(1.1, 0);
  });

  it("sends no request that would exceed the budget", async () => {
    const { judges } = await judgeSample({ budget: createMemoryBudget(0.001) });
    expect(judges.not_judged.map(({ cause }) => cause)).toEqual(["budget", "budget", "budget"]);
    expect(mockProvider.requests).toEqual([]);
  });
});
