import { z } from "zod";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { runInBatches } from "@/lib/server/db/transaction";
import { EVALUATE_JOB_KIND, enqueueJob, type Priority } from "@/lib/server/jobs/queue";
import { defineTask } from "@/lib/server/jobs/task";
import { reflagCall } from "./store-report";

export function queueEvaluation(callId: number, priority: Priority): void {
  if (requireCall(callId).audioHash)
    enqueueJob({ kind: EVALUATE_JOB_KIND, key: `${EVALUATE_JOB_KIND}:${callId}`, callId, priority });
}

export const reflagTask = defineTask({
  kind: "reflag",
  payload: z.null(),
  async run(_payload, { signal }) {
    const newestFirst = findMatchingCallIds({}).sort((a, b) => b - a);
    await runInBatches(newestFirst, reflagCall, signal);
  },
});

/** Queues a rebuild of every call's report, after a change of thresholds or rules. */
export function reflagAllCalls(): void {
  reflagTask.enqueue(null, { key: "reflag" });
}
