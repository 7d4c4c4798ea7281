import { describe, expect, onTestFinished, test } from "vitest";
import { hasOverlap } from "@/lib/eval/span";
import { sumFlagChanges } from "@/lib/features/calibration/flag-changes";
import {
  listRaterProgress,
  listSessionItems,
  requireCalibrationSession,
} from "@/lib/features/calibration/queries/sessions";
import { transcribedTurns } from "@/lib/features/calibration/schema";
import {
  computeDetectorAccuracy,
  createCalibrationCheck,
  listJudgeCalibrationStatuses,
} from "@/lib/features/calibration/service/calibration-statuses";
import {
  listItemsToAdjudicate,
  listItemsToLabel,
  loadClipForUser,
  saveAnswer,
} from "@/lib/features/calibration/service/labeling";
import { describePopulation } from "@/lib/features/calibration/service/population";
import {
  closeCalibrationSession,
  deleteCalibrationSession,
  loadResolvedItems,
} from "@/lib/features/calibration/service/sessions";
import { previewThresholds } from "@/lib/features/calibration/service/threshold-preview";
import { listFlagCandidates } from "@/lib/features/calibration/turn-candidates";
import { deleteCalls } from "@/lib/features/calls/delete";
import { updateCall } from "@/lib/features/calls/queries/calls";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { loadProviderView, saveProviderSettings } from "@/lib/features/evaluation/provider-settings";
import { reflagCall } from "@/lib/features/evaluation/store-report";
import { judgeCalls } from "@/lib/features/judges/bulk";
import { markReference } from "@/lib/features/judges/references";
import { judgeResults } from "@/lib/features/judges/schema";
import { judgeTask } from "@/lib/features/judges/task";
import { labelFlag } from "@/lib/features/review/label";
import { getDatabase } from "@/lib/server/db/client";
import truth from "../fixtures/sample-truth.json";
import { countDropouts, readWav, startJudgeMock } from "../mocks/judge-models";
import { callIds, loadResults, POPULATION, samples, startSession, users, withStoredCalls } from "./fixtures";

withStoredCalls();

const saveLabel = (item, user, answer) => saveAnswer(item.id, answer, users[user], { ruling: false });
const saveAdjudication = (item, answer) => saveAnswer(item.id, answer, users.lead, { ruling: true });
const getGroundTruth = (item) => truth[Object.keys(callIds).find((name) => callIds[name] === item.callId)];
const findCallFlag = (call, kind) => listCallFlags(callIds[call]).find((flag) => flag.kind === kind);

describe("sampling", () => {
  test("clip boundaries do not depend on flags", () => {
    for (const [call, kind] of [
      ["inhaler-stock", "slow-response"],
      ["double-charge", "dropout"],
      ["transfer-prescription", "noisy-caller"],
    ]) {
      const { report } = samples[call];
      const listBoundaries = (input) => listFlagCandidates(input, kind).map(({ spans, focus }) => ({ spans, focus }));
      expect(listFlagCandidates(report, kind).some(({ flagged }) => flagged)).toBe(true);
      expect(listBoundaries(report)).toEqual(listBoundaries({ ...report, flags: [] }));
    }
  });

  test("draws the same flagged and unflagged clips for the same seed", async () => {
    const drawSample = async (seed) =>
      (await startSession("flag:dropout", { seed })).items.map(({ callId, spans, machine }) => [
        callId,
        spans,
        machine.label,
      ]);
    const first = await drawSample("1");
    expect(await drawSample("1")).toEqual(first);
    expect(await drawSample("2")).not.toEqual(first);
    expect(new Set(first.map((entry) => entry[2]))).toEqual(new Set(["yes", "no"]));
  });

  test("stratifies by noise or tag, and excludes sample calls unless with_samples is set", async () => {
    const strata = async (changes) =>
      (await describePopulation({ ...POPULATION, target: "transcription", ...changes })).strata
        .map(({ name }) => name)
        .sort();
    expect(await strata({ condition: "tag:agent" })).toEqual(["accounts", "refills"]);
    expect(await strata({ condition: "tag:constructor" })).toEqual(["no constructor"]);
    expect(await strata({ condition: "noise" })).toEqual(["noisy", "quiet"]);
    updateCall(callIds["transfer-prescription"], { origin: "sample" });
    expect(await strata({ condition: "noise" })).toEqual(["quiet"]);
    expect(await strata({ condition: "noise", with_samples: true })).toEqual(["noisy", "quiet"]);
  });

  test("rejects a plan for a check that never ran, or with too few raters", async () => {
    await expect(startSession("flag:misheard-entity")).rejects.toThrow("nothing of this kind");
    await expect(startSession("pairwise:pacing")).rejects.toThrow("nothing of this kind");
    await expect(startSession("flag:echo", { raters: ["ann"] })).rejects.toThrow("fewer raters than labels");
  });
});

describe("labeling", () => {
  test("hides labels while the session is open and rejects new ones after it closes", async () => {
    const { id, items } = await startSession("flag:dropout");
    saveLabel(items[0], "ann", "no");
    saveLabel(items[0], "ann", "yes");
    saveLabel(items[0], "bo", "no");
    expect(listItemsToLabel(id, users.ann)[0]).toEqual({
      id: items[0].id,
      ch: null,
      lines: [],
      answer: "yes",
      focus: expect.anything(),
    });
    expect(listItemsToLabel(id, users.lead)).toEqual([]);
    expect(listRaterProgress(id)).toMatchObject([
      { name: "ann", given: 8, done: 1 },
      { name: "bo", given: 8, done: 1 },
    ]);
    expect(() => saveLabel(items[0], "lead", "yes")).toThrow("not one of yours");
    expect(() => saveLabel(items[1], "ann", "maybe")).toThrow("not an answer");
    expect(() => loadResolvedItems(requireCalibrationSession(id))).toThrow("hidden until the session closes");
    expect(() => listItemsToAdjudicate(id, users.lead)).toThrow("hidden until the session closes");
    expect(() => saveAdjudication(items[0], "yes")).toThrow("Close the session");
    expect(() => deleteCalibrationSession(id)).toThrow("not deleted");

    closeCalibrationSession(id);
    expect(() => saveLabel(items[1], "ann", "yes")).toThrow("has closed");
    expect(listItemsToAdjudicate(id, users.lead)).toMatchObject([{ id: items[0].id, disputed: ["no", "yes"] }]);
  });

  test("computes recall from items that survive threshold changes and are deleted with their call", async () => {
    const { id, items } = await startSession("flag:dropout", { size: 100 });
    for (const item of items) {
      saveLabel(
        item,
        "ann",
        getGroundTruth(item).faults.some((fault) => fault.kind === "dropout" && hasOverlap(fault, item.focus))
          ? "yes"
          : "no",
      );
    }
    thresholdSetting.set({ all: { dropout_ms: 500 }, agents: [] }, null);
    reflagCall(callIds["double-charge"]);
    closeCalibrationSession(id);
    expect(loadResults(id).detection).toMatchObject({
      precision: { value: 1 },
      recall: { value: 1, count: items.length },
    });
    expect(computeDetectorAccuracy(false).find(({ kind }) => kind === "dropout").recall).toMatchObject({
      session_id: id,
      estimate: { value: 1 },
    });

    await deleteCalls([callIds["double-charge"]], "lead");
    expect(listSessionItems(id).length).toBeLessThan(items.length);
    expect(loadResults(id).detection.precision.value).toBeNull();
  });

  test("stores transcribed turns on close and updates their errors on adjudication", async () => {
    const { id, items } = await startSession("transcription", { condition: "noise" });
    const getSpokenText = (item) =>
      getGroundTruth(item)
        .lines.filter((line) => line.ch === "caller" && hasOverlap(line, item.spans[0]))
        .map(({ text }) => text)
        .join(" ");
    for (const item of items) saveLabel(item, "ann", getSpokenText(item));
    saveLabel(items[0], "bo", `${getSpokenText(items[0])} please`);
    expect(JSON.stringify(listItemsToLabel(id, users.bo).slice(1))).not.toContain(items[1].machine.label);
    const turns = () => getDatabase().select().from(transcribedTurns).all();
    const total = (field) => turns().reduce((sum, turn) => sum + turn[field], 0);
    expect(turns()).toEqual([]);

    closeCalibrationSession(id);
    saveAdjudication(items[0], getSpokenText(items[0]));
    const errors = total("liveErrors");
    expect(errors / total("referenceWords")).toBeLessThan(0.1);
    expect(total("weight")).toBeCloseTo(8, 9);
    saveAdjudication(items[0], `${getSpokenText(items[0])} please`);
    expect(total("liveErrors")).toBe(errors + 1);
  });
});

test("calibrates judges on their stored answers, with a per-rater order for each pair", async () => {
  const mockServer = await startJudgeMock();
  const stop = new AbortController();
  const { form } = loadProviderView();
  saveProviderSettings(
    { ...form, gemini: { ...form.gemini, judges: true, api_key: "key", base_url: mockServer.url } },
    null,
  );
  markReference(
    {
      callId: callIds["tax-receipt"],
      span: samples["tax-receipt"].report.turns.find(({ ch }) => ch === "agent"),
      note: "",
    },
    "lead",
  );
  await judgeCalls("unjudged");
  const serving = judgeTask.serve(stop.signal);
  onTestFinished(mockServer.close);
  await expect.poll(() => getDatabase().select().from(judgeResults).all().length, { timeout: 60_000 }).toBe(4);
  stop.abort();
  await serving;

  const { id, items } = await startSession("pairwise:distortion");
  for (const item of items) {
    for (const user of ["ann", "bo"]) {
      const countSideDropouts = async (side) =>
        countDropouts(readWav(Buffer.from(await loadClipForUser(item.id, side, users[user])).toString("base64")));
      const [a, b] = [await countSideDropouts("a"), await countSideDropouts("b")];
      saveLabel(item, user, a === b ? "tie" : a < b ? "a" : "b");
    }
  }
  closeCalibrationSession(id);
  const { people, machine } = loadResults(id);
  expect(people.raw_agreement.value).toBe(1);
  expect(machine.confusion.counts[0][0]).toBeGreaterThan(0);
  const { version } = requireCalibrationSession(id);
  expect(listJudgeCalibrationStatuses()).toMatchObject([
    { judge: "pairwise:distortion", version, state: "inconclusive" },
  ]);
  expect(createCalibrationCheck()("pairwise:distortion", version)).toBe(false);

  const loadFirstClip = (user) => loadClipForUser(items[0].id, "a", { id: user, role: "manager" });
  const firstClips = await Promise.all(Array.from({ length: 30 }, (_, index) => loadFirstClip(`viewer ${index}`)));
  expect(new Set(firstClips.map((clip) => clip.length)).size).toBe(2);

  expect((await startSession("voice-audit")).items.map((item) => item.machine.label)).toEqual([4, 4, 4, 4]);
  const [wholeCall] = (await startSession("text:facts")).items;
  expect(new Set(wholeCall.lines.map(({ by }) => by))).toEqual(new Set(["caller", "agent", "tool"]));
});

describe("detector precision and threshold preview", () => {
  test("precision counts confirmed and rejected flags and excludes dismissed and unsure ones", () => {
    thresholdSetting.set({ all: { slow_response_ms: 200 }, agents: [] }, null);
    Object.values(callIds).forEach(reflagCall);
    const slow = Object.values(callIds)
      .flatMap(listCallFlags)
      .filter(({ kind }) => kind === "slow-response");
    const verdicts = ["confirmed", "confirmed", "confirmed", "rejected", "dismissed", "dismissed", "unsure"];
    for (const [index, verdict] of verdicts.entries()) labelFlag(slow[index].id, { verdict }, { userId: "ann" });
    const [record, talkOver] = computeDetectorAccuracy(false);
    expect(record).toMatchObject({ raised: slow.length, precision: { value: 0.75, count: 4 }, recall: null });
    expect(talkOver.precision.value).toBeNull();
  });

  test("a preview counts flag changes without storing them", async () => {
    const confirmed = findCallFlag("inhaler-stock", "slow-response");
    labelFlag(confirmed.id, { verdict: "confirmed" }, { userId: "ann" });
    const preview = async (all, agents = []) => {
      const pages = [await previewThresholds({ all, agents }, 0)];
      while (pages.at(-1).checked < 4) pages.push(await previewThresholds({ all, agents }, pages.at(-1).checked));
      return sumFlagChanges(pages.map(({ changes }) => changes))["slow-response"];
    };
    expect(await preview({})).toMatchObject({ now: 1, added: 0, removed: 0 });
    expect(await preview({ slow_response_ms: 6000 })).toMatchObject({ removed: 1, confirmed_lost: 1 });
    expect(await preview({}, [{ agent: "accounts", changes: { slow_response_ms: 6000 } }])).toMatchObject({
      removed: 0,
    });
    expect(await preview({ slow_response_critical_ms: 9000 })).toMatchObject({ removed: 0, severity_changed: 1 });
    const { added } = await preview({ slow_response_ms: 500 });
    expect(findCallFlag("inhaler-stock", "slow-response")).toMatchObject({ id: confirmed.id, raised: true });

    thresholdSetting.set({ all: { slow_response_ms: 500 }, agents: [] }, null);
    Object.values(callIds).forEach(reflagCall);
    expect(added).toBeGreaterThan(0);
    expect(computeDetectorAccuracy(false)[0].raised).toBe(1 + added);
  });
});
