import { buildReport } from "@/lib/eval/build-report";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { findCall, getCallLog, getCallMeasurements } from "@/lib/features/calls/queries/calls";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { loadEvalSettings, type ThresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { runInBatches } from "@/lib/server/db/transaction";
import { countFlagChanges, type FlagChanges } from "../flag-changes";
import { findCallIdsWithConfirmedFlags } from "../queries/sources";

/** The time budget of one page, so that the first counts appear quickly regardless of call length. */
const PAGE_BUDGET_MS = 700;

export interface ThresholdPreviewPage {
  changes: FlagChanges;
  /** The number of calls checked so far, including this page. */
  checked: number;
  calls: number;
  /** These calls are checked first, so `confirmed_lost` is final once `checked` reaches this count. */
  calls_with_confirmed: number;
}

/** Computes the flag changes that `draft` would cause in one page of calls. Runs no model and stores nothing. */
export async function previewThresholds(draft: ThresholdSetting, offset: number): Promise<ThresholdPreviewPage> {
  const confirmed = findCallIdsWithConfirmedFlags();
  const ids = findMatchingCallIds({ status: "done" }).sort(
    (a, b) => Number(confirmed.has(b)) - Number(confirmed.has(a)) || b - a,
  );
  let checked = Math.min(offset, ids.length);
  const changes: FlagChanges = {};

  const compareCall = (id: number) => {
    checked++;
    const [call, measurements] = [findCall(id), getCallMeasurements(id)];
    if (!call || !measurements) return;
    const settings = loadEvalSettings(getCallTags(id).agent, draft);
    const { flags } = buildReport({ callId: call.name, measurements, log: getCallLog(id), settings });
    countFlagChanges(
      changes,
      listCallFlags(id).filter((flag) => flag.raised && !flag.addedBy),
      flags,
    );
  };
  await runInBatches(ids.slice(offset), compareCall, AbortSignal.timeout(PAGE_BUDGET_MS));
  return {
    changes,
    checked,
    calls: ids.length,
    calls_with_confirmed: confirmed.size,
  };
}
