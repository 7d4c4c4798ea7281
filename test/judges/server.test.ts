import { mkdirSync, writeFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { generatePlaybackWav } from "@/lib/eval/audio/playback";
import { deleteCalls } from "@/lib/features/calls/delete";
import { getCallDirectory, getCallFilePath } from "@/lib/features/calls/files";
import { getCallReport, saveCallLog } from "@/lib/features/calls/queries/calls";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { setTags } from "@/lib/features/calls/queries/tags";
import { queueEvaluation } from "@/lib/features/evaluation/jobs";
import {
  loadProviderView,
  readProviderSettings,
  saveProviderSettings,
} from "@/lib/features/evaluation/provider-settings";
import { estimateJudging, judgeCalls } from "@/lib/features/judges/bulk";
import { testProviderConnection } from "@/lib/features/judges/models";
import {
  countPendingJudgeJobs,
  createDailyBudget,
  deletePendingJudgeJobs,
  sumSpendToday,
} from "@/lib/features/judges/queries/judges";
import { listPreviousReleaseCallIds } from "@/lib/features/judges/queries/references";
import { markReference } from "@/lib/features/judges/references";
import { judgeAnswers, judgeSpend } from "@/lib/features/judges/schema";
import { judgeTask } from "@/lib/features/judges/task";
import { applyWorkerReport } from "@/lib/features/operations/worker-leases";
import { getDatabase } from "@/lib/server/db/client";
import { claimJob, EVALUATE_JOB_KIND, PRIORITY } from "@/lib/server/jobs/queue";
import { type JudgeMock, startJudgeMock } from "../mocks/judge-models";
import { addCall } from "../support/calls";
import { addUser, setupDataDirectory } from "../support/data-directory";
import { evaluateSample, type SampleCall } from "./calls";

let mockProvider: JudgeMock;
let faultyCall: SampleCall;
let cleanCall: SampleCall;

beforeAll(async () => {
  mockProvider = await startJudgeMock();
  [faultyCall, cleanCall] = [await evaluateSample("double-charge"), await evaluateSample("tax-receipt")];
});
setupDataDirectory();
beforeEach(() => {
  mockProvider.reset();
  vi.stubEnv("GEMINI_API_KEY", "environment-key");
  vi.stubEnv("GOOGLE_GEMINI_BASE_URL", mockProvider.url);
});
afterEach(() => void vi.unstubAllEnvs());
afterAll(() => mockProvider.close());

function configureProviders(gemini = {}, overrides = {}) {
  const { form } = loadProviderView();
  saveProviderSettings({ ...form, ...overrides, gemini: { ...form.gemini, judges: true, ...gemini } }, null);
}

/** Stores `measurements` through a worker's "done" report. */
function reportEvaluation(id: number, { measurements }) {
  queueEvaluation(id, PRIORITY.api);
  applyWorkerReport(claimJob(EVALUATE_JOB_KIND, "worker").lease, { type: "done", measurements });
}

function storeSample(sample, log = sample.log) {
  const call = addCall({ startedAt: Date.parse(log.t0_utc) });
  mkdirSync(getCallDirectory(call), { recursive: true });
  writeFileSync(getCallFilePath(call, "playback.wav"), Buffer.concat([...generatePlaybackWav(sample.recording, 0)]));
  saveCallLog(call.id, log);
  setTags(call.id, log.tags);
  reportEvaluation(call.id, sample);
  return call.id;
}

async function drainJudgeQueue(serverCount = 1, assertDone = () => expect(countPendingJudgeJobs()).toBe(0)) {
  const stop = new AbortController();
  const serving = Array.from({ length: serverCount }, () => judgeTask.serve(stop.signal));
  await vi.waitFor(assertDone, { timeout: 60_000 });
  stop.abort();
  await Promise.all(serving);
}

const listDeliveryFlags = (id: number) => listCallFlags(id).filter(({ kind }) => kind === "delivery");

describe("consent", () => {
  it("sends nothing by default, or with test calls alone allowed, though the environment has a key", async () => {
    const id = storeSample(faultyCall);
    configureProviders({ judges: false, test_calls: true });
    reportEvaluation(id, faultyCall);
    judgeTask.enqueue(id, { callId: id });
    await drainJudgeQueue();
    await expect(judgeCalls({ ids: [id] })).rejects.toThrow("No provider is turned on");
    expect([mockProvider.requests, getCallReport(id).judges.provider_ran]).toEqual([[], false]);
  });

  it("uses GEMINI_API_KEY once enabled, and judges older calls only on request", async () => {
    const id = storeSample(faultyCall);
    configureProviders();
    expect(countPendingJudgeJobs()).toBe(0);
    expect(estimateJudging("unjudged")).toMatchObject({ calls: 1, requests: 12 });
    await judgeCalls("unjudged");
    await drainJudgeQueue();
    expect(mockProvider.requests.map(({ key }) => key)).toEqual(["environment-key", "environment-key"]);
    expect(getCallReport(id).judges.not_judged).toMatchObject([{ cause: "no-reference" }]);
  });

  it("sends nothing more once the queue is stopped", async () => {
    storeSample(cleanCall, { ...cleanCall.log, tags: { ...faultyCall.log.tags, release: "old" } });
    configureProviders();
    const id = storeSample(faultyCall);
    mockProvider.fault = () => void deletePendingJudgeJobs();
    await drainJudgeQueue(1, () => expect(getDatabase().select().from(judgeAnswers).all()).not.toEqual([]));
    expect(mockProvider.requests.length).toBeLessThanOrEqual(4);
    expect(getCallReport(id).judges.provider_ran).toBe(false);
  });
});

describe("keys", () => {
  it("are never displayed, persist through a save, and must be entered again when base_url changes", () => {
    configureProviders({ api_key: "stored-key" });
    expect(JSON.stringify(loadProviderView())).not.toMatch(/stored-key|environment-key/);
    configureProviders();
    expect(readProviderSettings().gemini.api_key).toBe("stored-key");
    expect(() => configureProviders({ base_url: mockProvider.url })).toThrow("Enter the key again");
    expect(() => configureProviders({ base_url: mockProvider.url, api_key: "" })).toThrow("needs an API key");
  });

  it("can be tested without sending any call", async () => {
    expect(await testProviderConnection(readProviderSettings(), "gemini")).toBe("gemini-3.8-flash");
    mockProvider.fault = () => "bad key";
    await expect(testProviderConnection(readProviderSettings(), "gemini")).rejects.toThrow("refused the key");
    expect(mockProvider.requests.map(({ kind }) => kind)).toEqual(["test", "test"]);
  });
});

describe("references", () => {
  it("come from a marked turn, and re-evaluating the unchanged call sends nothing and keeps its flag", async () => {
    const reference = storeSample(cleanCall);
    const mark = (start_ms: number) =>
      markReference({ callId: reference, span: { start_ms, end_ms: start_ms + 1 }, note: "" }, "ann");
    const findTurn = (speaker: string) => cleanCall.report.turns.find(({ ch }) => ch === speaker);
    addUser("ann");
    expect(() => mark(findTurn("caller").start_ms + 200)).toThrow("not speaking there");
    mark(findTurn("agent").start_ms + 200);
    expect(() => mark(findTurn("agent").start_ms + 900)).toThrow("already a reference");

    configureProviders();
    const id = storeSample(faultyCall, { ...faultyCall.log, tags: {} });
    await drainJudgeQueue();
    const [flags, spent] = [listDeliveryFlags(id), sumSpendToday()];
    expect(flags).toHaveLength(1);
    expect(getCallReport(id).judges.comparisons[0].reference).toMatchObject({
      origin: "marked",
      call_id: String(reference),
    });
    expect(spent).toBeCloseTo(getCallReport(id).judges.cost_usd, 6);

    mockProvider.reset();
    reportEvaluation(id, faultyCall);
    expect(countPendingJudgeJobs()).toBe(1);
    await drainJudgeQueue();
    expect([mockProvider.requests, listDeliveryFlags(id), sumSpendToday()]).toEqual([[], flags, spent]);

    await deleteCalls([id], "ann");
    expect([getDatabase().select().from(judgeAnswers).all(), sumSpendToday()]).toEqual([[], spent]);
  });

  it("come from the release that the same agent ran before this one", () => {
    const add = (startedAt: number, tags, origin = "real") => {
      const call = addCall({ startedAt, origin });
      setTags(call.id, tags);
      return call;
    };
    add(1, { agent: "a", release: "v9" });
    const previous = add(2, { agent: "a", release: "v10" });
    add(3, { agent: "b", release: "v3" });
    add(4, { agent: "a", release: "demo" }, "sample");
    add(5, { agent: "a" });
    const call = add(6, { agent: "a", release: "v11" });
    add(7, { agent: "a", release: "v12" });
    expect(listPreviousReleaseCallIds(call, { agent: "a", release: "v11" }, 10)).toEqual([previous.id]);
    expect(listPreviousReleaseCallIds(call, { agent: "a", release: "v9" }, 10)).toEqual([]);
  });
});

describe("the daily budget", () => {
  it("is not exceeded by six concurrent calls, and the remainder are judged after it is raised", async () => {
    // The mock's replies cost $0.15 each, and a request reserves from $4 to $7.80.
    const prices = [{ model: "gemini-3.8-flash", text_in: 0, audio_in: 0, out: 1000 }];
    configureProviders({}, { prices, daily_budget_usd: 20 });
    const ids = [1, 2, 3, 4, 5, 6].map((n) =>
      storeSample(cleanCall, {
        ...cleanCall.log,
        events: [{ t_ms: 0, src: "agent_text", ch: "agent", generated: `Call ${n}` }],
      }),
    );
    let [release, maxSpentUsd] = [() => {}, 0];
    mockProvider.hold = new Promise((resolve) => {
      release = resolve;
    });
    await drainJudgeQueue(3, () => {
      maxSpentUsd = Math.max(maxSpentUsd, sumSpendToday());
      if (countPendingJudgeJobs() < 6) release();
      expect(countPendingJudgeJobs()).toBe(0);
    });
    expect(maxSpentUsd).toBeGreaterThan(12);
    expect(maxSpentUsd).toBeLessThanOrEqual(20);
    expect(sumSpendToday()).toBeCloseTo(mockProvider.requests.length * 0.15, 6);
    const collectCauses = () =>
      new Set(ids.flatMap((id) => getCallReport(id).judges.not_judged.map(({ cause }) => cause)));
    expect(collectCauses()).toContain("budget");

    configureProviders({}, { daily_budget_usd: 1000 });
    await judgeCalls("unjudged");
    await drainJudgeQueue();
    expect(collectCauses()).not.toContain("budget");
  });

  it("counts an unsettled request at its ceiling, and resets each day", () => {
    const reserve = () => createDailyBudget(() => 1).reserve({ judge: "text", model: "m", ceilingUsd: 0.6 });
    expect([reserve(), reserve()]).toEqual([expect.any(Function), null]);
    getDatabase()
      .update(judgeSpend)
      .set({ createdAt: Date.now() - 86_400_000 })
      .run();
    expect(reserve()).not.toBeNull();
  });

  it("needs a price for the model", () => {
    expect(() => configureProviders({ model: "gemini-9" })).toThrow("Add a price for gemini-9");
  });
});
