import { getErrorMessage } from "@/lib/shared/errors";
import { logger } from "@/lib/shared/logger";
import { runPeriodically, sleep } from "@/lib/shared/timers";
import { createWorkerClient, LeaseEndedError, type ServerAddress, ServerUnavailableError } from "./client";
import { EvaluatorProcess } from "./evaluator-process";
import { type Assignment, type EvaluationFailure, LEASE_RENEWAL_INTERVAL_MS, type WorkerIdentity } from "./protocol";
import { createScratchDirectory, removeScratchDirectory, updateScratchTimestamp } from "./scratch";

const RETRY_DELAY_MS = 1000;
const SHUTDOWN_TIMEOUT_MS = 3000;

/** Claims `job`, or else the next queued job, from the server and evaluates it. Never rejects. */
export type JobRunner = (job?: number) => Promise<void>;

/** Calls `runJob` for each available job, one at a time, until `stopSignal` aborts. */
export type Dispatch = (runJob: JobRunner, stopSignal: AbortSignal) => Promise<void>;

/** Long-polls the server, which keeps each claim request open until it has a job. */
export const dispatchByPolling: Dispatch = async (runJob, stopSignal) => {
  while (!stopSignal.aborted) await runJob();
};

export interface SlotOptions {
  server: ServerAddress;
  identity: WorkerIdentity;
  dispatch: Dispatch;
  /** The parent of the scratch directories. */
  scratchRoot: string;
  stopSignal: AbortSignal;
}

/** Evaluates one call at a time until `stopSignal` aborts, and then releases its current job. */
export async function runSlot({ server, identity, dispatch, scratchRoot, stopSignal }: SlotOptions): Promise<void> {
  const client = createWorkerClient(server);
  const evaluator = new EvaluatorProcess(identity.threads);
  stopSignal.addEventListener("abort", () => evaluator.stop());

  async function runEvaluator(assignment: Assignment): Promise<EvaluationFailure | undefined> {
    const scratchDirectory = await createScratchDirectory(scratchRoot);
    const finished = new AbortController();
    async function sendHeartbeat() {
      const reportError = await client.report(assignment.lease, { type: "alive" }).catch((error: unknown) => error);
      if (finished.signal.aborted) return;
      if (reportError instanceof LeaseEndedError) evaluator.stop();
      await updateScratchTimestamp(scratchDirectory);
    }
    void sleep(LEASE_RENEWAL_INTERVAL_MS, finished.signal).then(() =>
      runPeriodically(sendHeartbeat, LEASE_RENEWAL_INTERVAL_MS, finished.signal),
    );
    try {
      stopSignal.throwIfAborted();
      return await evaluator.run({ server, assignment, scratch: scratchDirectory });
    } finally {
      finished.abort();
      await removeScratchDirectory(scratchDirectory);
    }
  }

  async function processAssignment(assignment: Assignment): Promise<void> {
    const failure = await runEvaluator(assignment).catch(
      (error: unknown): EvaluationFailure => ({ type: "interrupted", message: getErrorMessage(error) }),
    );
    if (!failure) return;
    if (stopSignal.aborted)
      await client.report(assignment.lease, { type: "returned" }, AbortSignal.timeout(SHUTDOWN_TIMEOUT_MS));
    else await client.report(assignment.lease, failure);
  }

  const runJob: JobRunner = async (job) => {
    try {
      stopSignal.throwIfAborted();
      await evaluator.ensureStarted();
      const assignment = await client.claim(identity, job, stopSignal);
      if (assignment) await processAssignment(assignment);
    } catch (error) {
      if (stopSignal.aborted || error instanceof LeaseEndedError) return;
      // `runCheckIns` already logs an unavailable server, once for each outage.
      if (!(error instanceof ServerUnavailableError))
        logger.warn({ error: getErrorMessage(error) }, "cannot take a job");
      await sleep(RETRY_DELAY_MS, stopSignal);
    }
  };

  // Started early, so that the first call does not wait for it. `runJob` logs a failure to start.
  if (!stopSignal.aborted) evaluator.ensureStarted().catch(() => {});
  await runPeriodically(() => dispatch(runJob, stopSignal), RETRY_DELAY_MS, stopSignal);
}
