import { z } from "zod";
import { findCall, getCallMeasurements, getCallReport } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { loadEvalSettings } from "@/lib/features/evaluation/eval-settings";
import { isJudgingEnabled, readProviderSettings } from "@/lib/features/evaluation/provider-settings";
import { storeMeasurements } from "@/lib/features/evaluation/store-report";
import { runInTransaction } from "@/lib/server/db/transaction";
import { PRIORITY, renewLease } from "@/lib/server/jobs/queue";
import { defineTask } from "@/lib/server/jobs/task";
import { createDailyBudget, createStoredAnswerCache, JUDGE_JOB, saveJudgeResults } from "./queries/judges";
import { createAgentClipReader, loadReferenceSources, REFERENCE_HINT } from "./references";

/** Judges need no local model, so they run here and keys, cache and budget never reach a worker. */
export const judgeTask = defineTask({
  kind: JUDGE_JOB,
  payload: z.int(),
  concurrency: 2,
  async run(callId, { job, signal }) {
    const providers = readProviderSettings();
    const [call, report] = [findCall(callId), getCallReport(callId)];
    if (!call || call.rolesUnconfirmed || !report || !isJudgingEnabled(providers)) return;

    // Loaded on demand, so a server with no provider starts without the SDKs.
    const [{ runJudges }, { createJudgeModels }] = await Promise.all([
      import("@/lib/eval/judges/run"),
      import("./models"),
    ]);
    const tags = getCallTags(callId);
    const budget = createDailyBudget(() => readProviderSettings().daily_budget_usd);
    const judges = await runJudges({
      callKey: String(callId),
      report,
      tags,
      readClip: createAgentClipReader(call),
      settings: loadEvalSettings(tags.agent),
      services: {
        models: createJudgeModels(providers),
        prices: providers.prices,
        cache: createStoredAnswerCache(callId),
        // Stopping the queue or turning the provider off ends the lease, and nothing is sent after that.
        budget: {
          reserve: (request) => runInTransaction(() => (renewLease(job.lease) ? budget.reserve(request) : null)),
        },
        references: () => loadReferenceSources(call, report.judges.comparisons),
        referenceHint: REFERENCE_HINT,
        signal,
      },
    });

    runInTransaction(() => {
      const measurements = !signal.aborted && renewLease(job.lease) && getCallMeasurements(callId);
      if (!measurements) return;
      storeMeasurements(callId, { ...measurements, judges });
      saveJudgeResults(callId, judges);
    });
  },
});

/** Does nothing until an admin has turned a provider on. */
export function queueJudging(callId: number, priority: number): void {
  if (!isJudgingEnabled()) return;
  const level = Object.values(PRIORITY).find((known) => known === priority);
  judgeTask.enqueue(callId, { key: `${JUDGE_JOB}:${callId}`, callId, priority: level });
}
