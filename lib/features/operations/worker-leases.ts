import type { Measurements } from "@/lib/eval/measurements";
import { getCallLog, getCallMeasurements, requireCall, updateCall } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { getSourceDefaults, loadEvalSettings } from "@/lib/features/evaluation/eval-settings";
import { storeMeasurements } from "@/lib/features/evaluation/store-report";
import { queueJudging } from "@/lib/features/judges/task";
import { runInTransaction } from "@/lib/server/db/transaction";
import { completeJob, failJob, interruptJob, type LeasedJob, releaseJob, renewLease } from "@/lib/server/jobs/queue";
import { InputError } from "@/lib/shared/errors";
import { logger } from "@/lib/shared/logger";
import { type Assignment, LEASE_ENDED_STATUS, type WorkerReport } from "@/lib/worker/protocol";

export function buildAssignment(job: LeasedJob): Assignment {
  const call = requireCall(Number(job.callId));
  return {
    lease: job.lease,
    call_id: call.name,
    file_per_speaker: call.filePerSpeaker,
    log: getCallLog(call.id),
    alignment: { ...getSourceDefaults(call.source), ...call.alignment },
    settings: loadEvalSettings(getCallTags(call.id).agent),
    previous: getCallMeasurements(call.id) ?? undefined,
  };
}

/** Extends `lease` by `LEASE_MS` and returns its job and call. Throws 409 if no job has that lease. */
export function renewLeaseOrThrow(lease: string) {
  const job = renewLease(lease);
  if (!job) throw new InputError(`The lease ${lease} expired or was released.`, LEASE_ENDED_STATUS);
  return { job, call: requireCall(Number(job.callId)) };
}

/** Keeps the stored `judges`, which were paid for and remain valid until the call is judged again. */
function storeWorkerMeasurements(callId: number, measurements: Measurements): void {
  storeMeasurements(callId, { ...measurements, judges: getCallMeasurements(callId)?.judges });
}

export function applyWorkerReport(lease: string, report: WorkerReport): void {
  runInTransaction(() => {
    const { job, call } = renewLeaseOrThrow(lease);
    if (report.type === "progress") updateCall(call.id, { statusMessage: report.message });

    if (report.type === "layer") {
      // If the stored measurements include `words`, keep that complete report until the new one is complete.
      if (!getCallMeasurements(call.id)?.words) storeWorkerMeasurements(call.id, report.measurements);
      updateCall(call.id, { finishedLayer: report.layer, statusMessage: null });
    }

    if (report.type === "done") {
      storeWorkerMeasurements(call.id, report.measurements);
      updateCall(call.id, { status: "done", finishedLayer: null, statusMessage: null });
      completeJob(job);
      queueJudging(call.id, job.priority);
      logger.info({ call: call.id, worker: job.worker }, "evaluated");
    }

    if (report.type === "returned") releaseJob(job);

    if (report.type === "interrupted") {
      interruptJob(job, report.message);
      logger.warn({ call: call.id, worker: job.worker, error: report.message }, "evaluation interrupted");
    }

    if (report.type === "failed") {
      failJob(job, report.message, report.retry ? {} : { maxFailures: 1 });
      logger.warn({ call: call.id, worker: job.worker, error: report.message }, "evaluation failed");
    }
  });
}
