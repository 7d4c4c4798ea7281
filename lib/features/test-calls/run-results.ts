import { isPending } from "@/lib/eval/call-types";
import type { ErrorRate } from "@/lib/eval/words/types";
import { findCall, getCallReport } from "@/lib/features/calls/queries/calls";
import { listFailureReasons } from "./live/failure-reasons";
import { requireRelease } from "./queries/releases";
import { listLatestTestRuns, listTestRunItems, type TestRunItem } from "./queries/runs";

const MAX_RECENT_RUNS = 10;

export interface ScenarioResult {
  id: number;
  name: string;
  callId: number | null;
  state: "waiting" | "calling" | "evaluating" | "passed" | "failed";
  /** Empty unless `state` is "failed". */
  faults: string[];
  wer?: ErrorRate | null;
  gapMs?: number;
}

function buildScenarioResult({ id, name, callId, state, error }: TestRunItem): ScenarioResult {
  const item = { id, name, callId, faults: [] };
  if (state !== "ended") return { ...item, state };
  if (error) return { ...item, state: "failed", faults: [error] };
  const call = callId === null ? undefined : findCall(callId);
  if (call && isPending(call.status)) return { ...item, state: "evaluating" };
  const report = call?.status === "done" && getCallReport(call.id);
  if (!report) return { ...item, state: "failed", faults: [call?.statusMessage ?? "Its call has been deleted."] };
  const faults = listFailureReasons(report);
  const metrics = { wer: report.words.live_wer, gapMs: report.signal.response_gap_ms?.p50 };
  return { ...item, ...metrics, faults, state: faults.length > 0 ? "failed" : "passed" };
}

export function listRecentRuns() {
  return listLatestTestRuns(MAX_RECENT_RUNS).map(({ releaseId, ...run }) => ({
    ...run,
    release: requireRelease(releaseId).tag,
    results: listTestRunItems(run.id).map(buildScenarioResult),
  }));
}

export type TestRunView = ReturnType<typeof listRecentRuns>[number];
