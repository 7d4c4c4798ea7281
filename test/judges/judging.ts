import { afterAll, beforeAll, beforeEach } from "vitest";
import { runJudges } from "@/lib/eval/judges/run";
import { createMemoryBudget, createMemoryCache } from "@/lib/eval/judges/services";
import { createGeminiModel } from "@/lib/providers/gemini-model";
import { DEFAULT_PRICES } from "@/lib/providers/prices";
import { geminiSettingsSchema } from "@/lib/providers/settings";
import { type JudgeMock, startJudgeMock } from "../mocks/judge-models";
import { createJudgeSettings, evaluateSample, type SampleCall } from "./calls";

export const ALL_JUDGES_DISABLED = { text: false, pairwise: false, voice_audit: false };

export let mockProvider: JudgeMock;
/** Its agent's audio has dropouts, and the agent confirms a refund that failed. */
export let faultyCall: SampleCall;
export let cleanCall: SampleCall;

export function withJudgedSamples(layers = ["signal"]) {
  beforeAll(async () => {
    mockProvider = await startJudgeMock();
    faultyCall = await evaluateSample("double-charge", layers);
    cleanCall = await evaluateSample("tax-receipt");
  });
  beforeEach(() => void mockProvider.reset());
  afterAll(() => mockProvider.close());
}

export const createMockGeminiModel = (overrides = {}) =>
  createGeminiModel(geminiSettingsSchema.parse({ api_key: "secret-key", base_url: mockProvider.url, ...overrides }));
export const createReferenceSource = (call, overrides = {}) => ({
  origin: "previous-release",
  call_id: call.callId,
  report: call.report,
  tags: call.log.tags,
  readClip: call.readClip,
  ...overrides,
});

export async function judgeSample({ call = faultyCall, report = call.report, plan = {}, ...services } = {}) {
  const settings = createJudgeSettings({ plan });
  const model = createMockGeminiModel();
  const judges = await runJudges({
    callKey: call.callId,
    report,
    tags: call.log.tags,
    readClip: call.readClip,
    settings,
    services: {
      models: { text: model, audio: model },
      prices: DEFAULT_PRICES,
      cache: createMemoryCache(),
      budget: createMemoryBudget(10),
      references: () => [createReferenceSource(cleanCall)],
      referenceHint: "Pick a reference.",
      ...services,
    },
  });
  const judged = call.reportWith({ measurements: { ...call.measurements, judges }, settings });
  return { ...judged, raised: judged.flags.filter(({ evidence }) => evidence.judge) };
}
