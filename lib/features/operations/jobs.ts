import type { Job } from "@/lib/server/db/schema/jobs";
import { runInBatches } from "@/lib/server/db/transaction";
import { getDiskSpace } from "@/lib/server/disk";
import { EVALUATE_JOB_KIND, PRIORITY, retryJob } from "@/lib/server/jobs/queue";
import { getRedisFeed } from "@/lib/server/jobs/redis-status";
import { listWorkers } from "@/lib/server/jobs/workers";
import { countJobs, listFailedJobs, listJobsByState } from "./queries";

const MAX_FAILED_JOBS = 100;
const MAX_RUNNING_JOBS = 1000;

/** Returns job counts by state: one row for each evaluation priority, then one for each other job kind. */
function buildQueueRows() {
  const createEmptyRow = (name: string) => ({
    name,
    ...({ queued: 0, running: 0, failed: 0 } as Record<Job["state"], number>),
  });
  const namesByPriority = new Map<number, string>(
    Object.entries(PRIORITY).map(([name, level]) => [level, `${EVALUATE_JOB_KIND}-${name}`]),
  );
  const rows = new Map([...namesByPriority.values()].map((name) => [name, createEmptyRow(name)]));
  for (const { kind, priority, state, total } of countJobs()) {
    const name = (kind === EVALUATE_JOB_KIND && namesByPriority.get(priority)) || kind;
    const row = rows.get(name) ?? createEmptyRow(name);
    row[state] += total;
    rows.set(name, row);
  }
  return [...rows.values()];
}

export function getJobsOverview() {
  const runningEvaluations = listJobsByState("running", MAX_RUNNING_JOBS).filter(
    ({ kind }) => kind === EVALUATE_JOB_KIND,
  );
  const queue = buildQueueRows();
  const feed = getRedisFeed();
  return {
    queue,
    callsWaiting: queue.some(({ name, queued }) => name.startsWith(EVALUATE_JOB_KIND) && queued > 0),
    workers: listWorkers().map((worker) => ({
      ...worker,
      jobs: runningEvaluations.filter((job) => job.worker === worker.name),
    })),
    failed: listJobsByState("failed", MAX_FAILED_JOBS),
    redis: feed ? { error: feed.error } : null,
    disk: getDiskSpace(),
  };
}

export type JobsOverview = ReturnType<typeof getJobsOverview>;

/** Retries failed job `id`, or all failed jobs if `id` is undefined. Returns the number retried. */
export async function retryFailedJobs(id?: number): Promise<number> {
  const failed = listFailedJobs(id);
  await runInBatches(failed, retryJob);
  return failed.length;
}
