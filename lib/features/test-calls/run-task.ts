import { z } from "zod";
import { createGeminiClient } from "@/lib/providers/gemini-client";
import { runInTransaction } from "@/lib/server/db/transaction";
import { toHttpProblem } from "@/lib/server/http/problem";
import { defineTask } from "@/lib/server/jobs/task";
import { InputError } from "@/lib/shared/errors";
import { loadScenarioClipSamples } from "./clips";
import { requireTestCallSettings } from "./gemini";
import { runScenario } from "./live/run-scenario";
import { buildTestCallLog, generateTestCallId } from "./live/test-log";
import { requireRelease } from "./queries/releases";
import {
  cancelWaitingTestRunItems,
  findTestRunItem,
  insertTestRun,
  insertTestRunItem,
  type TestRunItem,
  updateTestRunItem,
} from "./queries/runs";
import { findScenario } from "./queries/scenarios";
import { ingestTestCall } from "./recordings";

export const scenarioTask = defineTask({
  kind: "scenario",
  payload: z.object({ itemId: z.int(), releaseId: z.int() }),
  // A free Gemini key allows three concurrent sessions. One is reserved for a call from a browser.
  concurrency: 2,
  async run({ itemId, releaseId }, { signal }) {
    const item = findTestRunItem(itemId);
    if (!item || item.state === "ended") return;
    updateTestRunItem(itemId, { state: "calling" });
    // Each call is billed, so an error is recorded on the item and not retried.
    const outcome = await runTestRunItem(item, releaseId, signal).catch((error) => ({
      error: toHttpProblem(error).error,
    }));
    if (outcome) updateTestRunItem(itemId, { ...outcome, state: "ended" });
  },
});

/** Returns undefined if `signal` aborts on shutdown, so that the scenario runs again after the restart. */
async function runTestRunItem(
  { scenarioId }: TestRunItem,
  releaseId: number,
  signal: AbortSignal,
): Promise<Partial<TestRunItem> | undefined> {
  const scenario = scenarioId === null ? undefined : findScenario(scenarioId);
  if (!scenario?.clips.length) throw new InputError("The scenario, or the call that its turns came from, was deleted.");
  const { profile, tag } = requireRelease(releaseId);
  const clips = scenario.clips.map(({ id, directions }) => ({ ...directions, samples: loadScenarioClipSamples(id) }));
  const clientFor = () => createGeminiClient(requireTestCallSettings("script"));
  const { call, events } = await runScenario({ clips, profile, clientFor, signal });
  if (signal.aborted) return undefined;
  const tags = { release: tag, suite: scenario.suite, scenario: scenario.name };
  const log = buildTestCallLog(
    { id: generateTestCallId(scenario.name), startedAt: call.startedAt, profile, tags },
    events,
  );
  const callId = call.recorder.recordedMs > 0 ? await ingestTestCall(call.recorder.audio(), log) : null;
  return { callId, error: call.failure ?? null };
}

export function startRun({
  title,
  releaseId,
  scenarioIds,
}: {
  title: string;
  releaseId: number;
  scenarioIds: number[];
}) {
  requireTestCallSettings("script");
  return runInTransaction(() => {
    const runId = insertTestRun({ title, releaseId: requireRelease(releaseId).id });
    for (const scenarioId of new Set(scenarioIds)) {
      const scenario = findScenario(scenarioId);
      if (!scenario) throw new InputError(`Scenario ${scenarioId} has been deleted.`, 404);
      const itemId = insertTestRunItem({ runId, scenarioId, name: scenario.name });
      scenarioTask.enqueue({ itemId, releaseId });
    }
    return runId;
  });
}

/** Cancels the waiting items of `runId`. Calls in progress run to completion. */
export function stopRun(runId: number): void {
  cancelWaitingTestRunItems(runId, "The run was stopped before this call.");
}
