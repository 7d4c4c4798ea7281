import { randomUUID } from "node:crypto";
import { and, eq, lt, lte, ne, type SQL, sql } from "drizzle-orm";
import { LEASE_MS } from "@/lib/worker/protocol";
import { getAppContext } from "../app-context";
import { getDatabase } from "../db/client";
import { calls } from "../db/schema/calls";
import { type Job, jobs } from "../db/schema/jobs";
import { runInTransaction } from "../db/transaction";

/** Lower values run first: interactive requests, then API and webhook calls, then bulk imports. */
export const PRIORITY = { person: 1, api: 2, bulk: 3 } as const;

export type Priority = (typeof PRIORITY)[keyof typeof PRIORITY];

/** The only job kind that workers run. All other kinds are tasks of the web process. */
export const EVALUATE_JOB_KIND = "evaluate";

/** The worker name on the leases of the server's own tasks and local workers. */
export const LOCAL_WORKER_NAME = "this server";

const MAX_FAILURES = 3;
const MAX_INTERRUPTIONS = 10;
const POLL_INTERVAL_MS = 1000;

export type LeasedJob = Job & { lease: string };

/**
 * Resolves when a job of `kind` is enqueued, `signal` aborts or `POLL_INTERVAL_MS` elapses. A retry becomes due without
 * an event, which is why it polls.
 */
export function waitForJob(kind: string, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const stopWaiting = () => {
      clearTimeout(timer);
      getAppContext().jobArrivals.off(kind, stopWaiting);
      signal.removeEventListener("abort", stopWaiting);
      resolve();
    };
    const timer = setTimeout(stopWaiting, POLL_INTERVAL_MS);
    getAppContext().jobArrivals.on(kind, stopWaiting);
    signal.addEventListener("abort", stopWaiting);
  });
}

/** Copies an evaluation job's state to its call. Does nothing for other job kinds. */
function syncCallStatus(job: Job, status: "queued" | "running" | "failed", statusMessage: string | null = null): void {
  if (job.kind === EVALUATE_JOB_KIND && job.callId) {
    getDatabase()
      .update(calls)
      .set({ status, statusMessage, finishedLayer: null })
      .where(eq(calls.id, job.callId))
      .run();
  }
}

export interface NewJob {
  kind: string;
  /** Replaces any job with this key. If that job is running, its lease ends and its result is rejected. */
  key?: string;
  callId?: number;
  payload?: unknown;
  priority?: Priority;
}

export function enqueueJob({ priority = PRIORITY.api, ...job }: NewJob): void {
  runInTransaction(() => {
    const replaced = job.key ? getDatabase().delete(jobs).where(eq(jobs.key, job.key)).returning().get() : undefined;
    // Keep the more urgent priority, because a user may still be waiting for the replaced job.
    const inheritedPriority = replaced && replaced.state !== "failed" ? replaced.priority : priority;
    const values = { ...job, priority: Math.min(priority, inheritedPriority), runAt: Date.now() };
    syncCallStatus(getDatabase().insert(jobs).values(values).returning().get(), "queued");
  });
  getAppContext().jobArrivals.emit(job.kind);
}

const buildDueCondition = (kind: string) =>
  and(eq(jobs.state, "queued"), eq(jobs.kind, kind), lte(jobs.runAt, Date.now()));

/** Returns up to `limit` due jobs of `kind`, in execution order. */
export function listDueJobs(kind: string, limit: number): Pick<Job, "id" | "priority">[] {
  const { id, priority } = jobs;
  return getDatabase()
    .select({ id, priority })
    .from(jobs)
    .where(buildDueCondition(kind))
    .orderBy(priority, id)
    .limit(limit)
    .all();
}

/** Leases job `id`, by default the next of `kind`. Returns undefined if it is not queued and due. */
export function claimJob(kind: string, worker: string, id = listDueJobs(kind, 1)[0]?.id): LeasedJob | undefined {
  const job =
    id &&
    getDatabase()
      .select()
      .from(jobs)
      .where(and(eq(jobs.id, id), buildDueCondition(kind)))
      .get();
  if (!job) return undefined;
  const lease = { lease: randomUUID(), leaseExpiresAt: Date.now() + LEASE_MS, worker, attempts: job.attempts + 1 };
  runInTransaction(() => {
    getDatabase()
      .update(jobs)
      .set({ ...lease, state: "running" })
      .where(eq(jobs.id, job.id))
      .run();
    syncCallStatus(job, "running");
  });
  return { ...job, ...lease, state: "running" };
}

/** Waits for a job of `kind` and leases it. Returns undefined when `signal` aborts. */
export async function claimJobWhenReady(kind: string, worker: string, signal: AbortSignal) {
  while (!signal.aborted) {
    const job = claimJob(kind, worker);
    if (job) return job;
    await waitForJob(kind, signal);
  }
  return undefined;
}

/** Extends `lease` by `LEASE_MS` and returns its job, or undefined if the lease has ended. */
export function renewLease(lease: string): LeasedJob | undefined {
  const leaseExpiresAt = Date.now() + LEASE_MS;
  const [job] = getDatabase().update(jobs).set({ leaseExpiresAt }).where(eq(jobs.lease, lease)).returning().all();
  return job && { ...job, lease };
}

/** Call it in the transaction that stores the job's result, so that the result applies once. */
export function completeJob(job: LeasedJob): void {
  getDatabase().delete(jobs).where(eq(jobs.lease, job.lease)).run();
}

function endLease(job: Job, changes: Partial<Job> & { state: "queued" | "failed" }): void {
  runInTransaction(() => {
    const leaseCondition = and(eq(jobs.id, job.id), sql`${jobs.lease} is ${job.lease}`);
    const released = getDatabase()
      .update(jobs)
      .set({ ...changes, lease: null, leaseExpiresAt: null })
      .where(leaseCondition)
      .run();
    if (released.changes > 0) syncCallStatus(job, changes.state, changes.error);
  });
  getAppContext().jobArrivals.emit(job.kind);
}

export interface RetryPolicy {
  maxFailures?: number;
  firstDelayMs?: number;
}

/** Schedules a retry with exponential backoff, or marks the job failed after `maxFailures` failures. */
export function failJob(
  job: Job,
  error: string,
  { maxFailures = MAX_FAILURES, firstDelayMs = 2000 }: RetryPolicy = {},
) {
  const failures = job.failures + 1;
  const runAt = Date.now() + firstDelayMs * 2 ** job.failures;
  endLease(job, { state: failures < maxFailures ? "queued" : "failed", error, failures, runAt });
}

/**
 * Requeues a job whose attempt ended without a reported error. The job may still be the cause, for example by
 * exhausting memory, so it backs off from the second interruption and fails at `MAX_INTERRUPTIONS`.
 */
export function interruptJob(job: Job, cause: string): void {
  const interruptionCount = job.attempts - job.failures;
  if (interruptionCount >= MAX_INTERRUPTIONS)
    endLease(job, { state: "failed", error: `Interrupted ${interruptionCount} times. ${cause}` });
  else endLease(job, { state: "queued", runAt: Date.now() + 1000 * (2 ** (interruptionCount - 1) - 1) });
}

/** Requeues a job that a graceful shutdown stopped. The attempt is not counted. */
export function releaseJob(job: Job): void {
  endLease(job, { state: "queued", attempts: job.attempts - 1 });
}

/** Requeues a failed job and resets its attempt and failure counts. */
export function retryJob(job: Job): void {
  endLease(job, { state: "queued", attempts: 0, failures: 0, error: null, runAt: Date.now() });
}

function listRunningJobs(condition: SQL): Job[] {
  return getDatabase()
    .select()
    .from(jobs)
    .where(and(eq(jobs.state, "running"), condition))
    .all();
}

export function requeueExpiredJobs(): void {
  for (const job of listRunningJobs(lt(jobs.leaseExpiresAt, Date.now())))
    interruptJob(job, "Its worker stopped answering.");
}

/**
 * Call it at start-up. Requeues the server's own jobs, which ended with the previous process, and renews the leases of
 * remote workers, which could not renew them during the downtime.
 */
export function recoverJobs(): void {
  for (const job of listRunningJobs(eq(jobs.worker, LOCAL_WORKER_NAME)))
    interruptJob(job, "The server stopped while running it.");
  for (const { lease } of listRunningJobs(ne(jobs.worker, LOCAL_WORKER_NAME))) if (lease) renewLease(lease);
}

export function releaseLocalJobs(): void {
  for (const job of listRunningJobs(eq(jobs.worker, LOCAL_WORKER_NAME))) releaseJob(job);
}
