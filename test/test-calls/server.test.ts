import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { encodeWav } from "@/lib/eval/audio/wav";
import { deleteCalls } from "@/lib/features/calls/delete";
import { getCallFilePath } from "@/lib/features/calls/files";
import { countCalls } from "@/lib/features/calls/queries/call-list";
import { getCallLog, requireCall } from "@/lib/features/calls/queries/calls";
import { addScenarioClip } from "@/lib/features/test-calls/clips";
import { createScenarioSuiteZip } from "@/lib/features/test-calls/export-suite";
import { createLiveCredentials } from "@/lib/features/test-calls/gemini";
import { encodePcmBase64 } from "@/lib/features/test-calls/live/pcm";
import { DEFAULT_AGENT_PROFILE } from "@/lib/features/test-calls/live/profile";
import { readProfile, readScenarioSuite } from "@/lib/features/test-calls/live/scenario-files";
import { findTriggeringTurn } from "@/lib/features/test-calls/live/triggering-turn";
import { retireAgent } from "@/lib/features/test-calls/queries/releases";
import { findScenario } from "@/lib/features/test-calls/queries/scenarios";
import { ingestAbandonedRecordings, saveRecordingChunk } from "@/lib/features/test-calls/recordings";
import { listCurrentReleases, saveProfile } from "@/lib/features/test-calls/releases";
import { listRecentRuns } from "@/lib/features/test-calls/run-results";
import { scenarioTask, startRun, stopRun } from "@/lib/features/test-calls/run-task";
import { saveScenario } from "@/lib/features/test-calls/scenarios";
import { getDataPath } from "@/lib/shared/paths";
import { startGeminiLiveMock } from "../mocks/gemini-live";
import { addUser, setupDataDirectory } from "../support/data-directory";
import { allowGemini } from "./allow-gemini";

setupDataDirectory();
beforeEach(() => {
  addUser("ada", "manager");
  listCurrentReleases();
});

const createClip = (level: number, options = {}) =>
  addScenarioClip([encodeWav([new Int16Array(8000).fill(level)], 16_000)], options);

/** Each agent sample holds the millisecond that it belongs to. */
function createChunk(from_ms: number, to_ms: number, overrides = {}) {
  const agent = Int16Array.from({ length: (to_ms - from_ms) * 24 }, (_, index) => from_ms + Math.floor(index / 24));
  const caller = new Int16Array((to_ms - from_ms) * 16);
  return {
    release_id: 1,
    from_ms,
    caller: encodePcmBase64(caller),
    agent: encodePcmBase64(agent),
    last: false,
    ...overrides,
  };
}

test("creates a release for each profile change, and never reuses a tag", () => {
  const save = (changes: object, isNew = false) =>
    saveProfile({ ...DEFAULT_AGENT_PROFILE, ...changes }, { isNew, userId: "ada" }).tag;
  expect([save({}), save({ voice: "Kore" }), save({})]).toEqual(["alex-v1", "alex-v2", "alex-v3"]);
  expect(() => save({ name: "ALEX" }, true)).toThrow(/already an agent called Alex/);
  retireAgent("alex");
  expect(listCurrentReleases()).toEqual([]);
  expect(save({}, true)).toBe("alex-v4");
});

describe("a recording from a browser", () => {
  const id = randomUUID();

  test("is reassembled from duplicate, overlapping and out-of-order chunks", async () => {
    const events = [{ t_ms: 900, src: "stt_live", ch: "caller", text: "Hello." }];
    await saveRecordingChunk(id, createChunk(0, 500), "ada");
    expect(await saveRecordingChunk(id, createChunk(900, 1200, { last: true }), "ada")).toEqual({ saved_ms: 500 });
    await saveRecordingChunk(id, createChunk(300, 1000, { events }), "ada");
    await saveRecordingChunk(id, createChunk(0, 500, { events: [] }), "ada");
    const { call_id } = await saveRecordingChunk(id, createChunk(1000, 1500, { last: true }), "ada");

    expect(requireCall(call_id).origin).toBe("test");
    expect(getCallLog(call_id)).toMatchObject({ events, tags: { agent: "Alex", release: "alex-v1" } });
    const stereo = new Int16Array(
      new Uint8Array(readFileSync(getCallFilePath(requireCall(call_id), "audio"))).buffer,
      44,
    );
    expect(encodePcmBase64(stereo.filter((_, index) => index % 2))).toBe(createChunk(0, 1500).agent);
    // The browser did not receive that response, and resends everything.
    expect(await saveRecordingChunk(id, createChunk(0, 1500, { events, last: true }), "ada")).toMatchObject({
      call_id,
    });
  });

  test("is ingested after 60 seconds without a chunk", async () => {
    await saveRecordingChunk(id, createChunk(0, 1500), "ada");
    await ingestAbandonedRecordings();
    expect(countCalls({})).toBe(0);
    await ingestAbandonedRecordings(Date.now() + 61_000);
    expect(countCalls({ origin: ["test"] })).toBe(1);
  });

  test("rejects a chunk from another user, or with channels of unequal duration", async () => {
    await saveRecordingChunk(id, createChunk(0, 500), "ada");
    await expect(saveRecordingChunk(id, createChunk(500, 600), addUser("bo").id)).rejects.toThrow(/someone else's/);
    await expect(saveRecordingChunk(id, createChunk(500, 600, { agent: "" }), "ada")).rejects.toThrow(/two sides/);
  });
});

test("an exported suite round-trips through the CLI's file readers", async () => {
  const directions = { text: "Stop.", barge_in_ms: 900, noise_snr_db: 12 };
  const clips = [{ ...(await createClip(7)), directions }, await createClip(9)];
  const id = saveScenario({ name: "Cut/in", suite: "Main", clips });
  saveScenario({ id, name: "Cut/in", suite: "Main", clips: clips.toReversed() });
  const zip = await new Response(createScenarioSuiteZip("Main", DEFAULT_AGENT_PROFILE)).arrayBuffer();
  for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(zip)))) {
    await mkdir(dirname(getDataPath("export", name)), { recursive: true });
    if (!name.endsWith("/")) await writeFile(getDataPath("export", name), bytes);
  }
  expect(await readProfile(getDataPath("export", "profile.json"))).toEqual(DEFAULT_AGENT_PROFILE);
  const [scenario] = (await readScenarioSuite(getDataPath("export", "suite.json"))).scenarios;
  expect(scenario).toMatchObject({ name: "Cut/in", clips: [{}, directions] });
  expect(scenario.clips.map(({ samples }) => samples[0])).toEqual([9, 7]);
});

test("a clip extracted from a call is deleted with the call", async () => {
  const { call_id } = await saveRecordingChunk(randomUUID(), createChunk(0, 1000, { last: true }), "ada");
  const id = saveScenario({ name: "Replay", suite: "Main", clips: [await createClip(7, { callId: call_id })] });
  await deleteCalls([call_id], "ada");
  expect(findScenario(id).clips).toEqual([]);
});

test("rejects test calls until they are enabled, and records each failed run item's error", async ({
  onTestFinished,
}) => {
  const gemini = await startGeminiLiveMock({ turns: [] });
  onTestFinished(gemini.close);
  const scenarioIds = [saveScenario({ name: "One", suite: "Main", clips: [await createClip(7)] })];
  const run = () => startRun({ title: "Main", releaseId: 1, scenarioIds });
  expect(run).toThrow(/Test calls are off/);
  await expect(createLiveCredentials(DEFAULT_AGENT_PROFILE.model)).rejects.toThrow(/Test calls are off/);

  allowGemini(gemini.url);
  gemini.quotaUsedUp = true;
  stopRun(run());
  run();
  const controller = new AbortController();
  const serving = scenarioTask.serve(controller.signal);
  const listFaults = () => listRecentRuns().flatMap(({ results }) => results[0].faults);
  await vi.waitFor(() => expect(listFaults()).toHaveLength(2), 30_000);
  controller.abort();
  await serving;
  expect(listFaults()).toEqual([expect.stringMatching(/quota/), expect.stringMatching(/stopped/)]);
});

test("derives the caller's turn, corrected text and barge-in time from a failure", () => {
  const turns = [
    { ch: "agent", start_ms: 0, end_ms: 3000 },
    { ch: "caller", start_ms: 2000, end_ms: 5000 },
    { ch: "agent", start_ms: 9000, end_ms: 11_000 },
  ];
  const events = [{ src: "stt_live", ch: "caller", t_ms: 2000, end_ms: 5000, text: "No, fifty milligrams." }];
  const findTurn = (failure: object) =>
    findTriggeringTurn({ turns, events, overlaps: [] }, { evidence: {}, said: "", ...failure });
  expect(
    findTurn({ start_ms: 3000, end_ms: 3500, evidence: { logged: "fifty", heard: "sixteen" }, said: "fifteen" }),
  ).toEqual({
    span: { start_ms: 2000, end_ms: 5000 },
    directions: { text: "No, fifteen milligrams.", barge_in_ms: 2000 },
  });
  expect(findTurn({ start_ms: 5000, end_ms: 9000 }).span.start_ms).toBe(2000);
  expect(findTurn({ start_ms: 0, end_ms: 500 })).toBeUndefined();
});
