import type { z } from "zod";
import { getErrorMessage, isDiskFull, isInputError } from "@/lib/shared/errors";
import { logger } from "@/lib/shared/logger";
import { runPeriodically } from "@/lib/shared/timers";
import { LEASE_RENEWAL_INTERVAL_MS } from "@/lib/worker/protocol";
import {
  claimJobWhenReady,
  completeJob,
  enqueueJob,
  failJob,
  interruptJob,
  type LeasedJob,
  LOCAL_WORKER_NAME,
  type NewJob,
  type RetryPolicy,
  renewLease,
} from "./queue";

export interface TaskContext {
  job: LeasedJob;
  /** Aborts when the server stops or a newer job replaces this one. */
  signal: AbortSignal;
}

interface TaskDefinition<Payload> extends RetryPolicy {
  kind: string;
  payload: z.ZodType<Payload>;
  concurrency?: number;
  /** Must be idempotent, because it can run more than once. An InputError is not retried. */
  run(payload: Payload, context: TaskContext): Promise<void>;
}

export interface Task<Payload> {
  enqueue(payload: Payload, options?: Omit<NewJob, "kind" | "payload">): void;
  /** Runs jobs of this kind until `stopSignal` aborts. */
  serve(stopSignal: AbortSignal): Promise<void>;
}

/** Durable background work that the web process does itself, because it needs the database and no model. */
export function defineTask<Payload>(task: TaskDefinition<Payload>): Task<Payload> {
  async function runJob(job: LeasedJob, stopSignal: AbortSignal) {
    const replaced = new AbortController();
    const finished = new AbortController();
    void runPeriodically(() => renewLease(job.lease) ?? replaced.abort(), LEASE_RENEWAL_INTERVAL_MS, finished.signal);
    try {
      await task.run(task.payload.parse(job.payload), { job, signal: AbortSignal.any([stopSignal, replaced.signal]) });
      if (!stopSignal.aborted) completeJob(job);
    } catch (error) {
      if (stopSignal.aborted) return;
      logger.warn({ job: job.id, kind: job.kind, error: getErrorMessage(error) }, "task failed");
      if (isDiskFull(error)) interruptJob(job, "The server's disk is full.");
      else failJob(job, getErrorMessage(error), isInputError(error) ? { maxFailures: 1 } : task);
    } finally {
      finished.abort();
    }
  }

  async function consumeJobs(stopSignal: AbortSignal) {
    while (!stopSignal.aborted) {
      const job = await claimJobWhenReady(task.kind, LOCAL_WORKER_NAME, stopSignal);
      if (job) await runJob(job, stopSignal);
    }
  }

  return {
    enqueue: (payload, options) => enqueueJob({ ...options, kind: task.kind, payload }),
    async serve(stopSignal) {
      const runConsumer = () => runPeriodically(() => consumeJobs(stopSignal), LEASE_RENEWAL_INTERVAL_MS, stopSignal);
      await Promise.all(Array.from({ length: task.concurrency ?? 1 }, runConsumer));
    },
  };
}
