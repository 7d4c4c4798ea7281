import { randomUUID } from "node:crypto";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { logger } from "@/lib/shared/logger";
import { sleep } from "@/lib/shared/timers";
import type { JobMessage } from "@/lib/worker/protocol";
import type { RedisFeed } from "../app-context";
import { EVALUATE_JOB_KIND, listDueJobs, waitForJob } from "./queue";

/** Redis stores only this many jobs from the head of the queue, so a pass costs the same for any backlog. */
const MAX_PUBLISHED_JOBS = 500;
const RECONCILE_INTERVAL_MS = 100;
const RECONNECT_DELAY_MS = 1000;
const COMMAND_TIMEOUT_MS = 10_000;

const parseJobId = (messageId: string) => Number(messageId.split("_")[0]);

/**
 * Makes the waiting messages match the jobs table. This publishes new jobs and retries, and recovers from a crash
 * before publishing or from data loss in Redis. A duplicate message is harmless, because its claim is rejected.
 */
async function reconcileMessages(queue: Queue<JobMessage>): Promise<void> {
  const waiting = await queue.getRanges(["prioritized", "waiting"], 0, -1);
  const missing = new Map(listDueJobs(EVALUATE_JOB_KIND, MAX_PUBLISHED_JOBS).map((job) => [job.id, job]));
  const stale = waiting.filter((messageId) => !missing.delete(parseJobId(messageId)));
  await queue.addBulk(
    [...missing.values()].map(({ id, priority }) => ({
      name: EVALUATE_JOB_KIND,
      data: { job: id },
      // Each message has a unique id. Otherwise a message locked by a dead worker would block its replacement.
      opts: { jobId: `${id}_${randomUUID()}`, priority, removeOnComplete: true, removeOnFail: true },
    })),
  );
  await Promise.all(stale.map((messageId) => queue.remove(messageId)));
}

/**
 * Publishes due jobs to BullMQ until `stopSignal` aborts. Uploads do not depend on it, so they continue in a Redis
 * outage.
 */
export async function runRedisFeed(url: string, feed: RedisFeed, stopSignal: AbortSignal): Promise<void> {
  while (!stopSignal.aborted) {
    const connection = new Redis(url, { retryStrategy: null, commandTimeout: COMMAND_TIMEOUT_MS });
    const queue = new Queue<JobMessage>(feed.queue, { connection, streams: { events: { maxLen: 100 } } });
    let cause: Error | undefined;
    queue.on("error", (error) => {
      cause ??= error;
    });
    try {
      while (!stopSignal.aborted) {
        await reconcileMessages(queue);
        if (feed.error) logger.info("reached Redis again");
        feed.error = null;
        await Promise.all([waitForJob(EVALUATE_JOB_KIND, stopSignal), sleep(RECONCILE_INTERVAL_MS, stopSignal)]);
      }
    } catch (error) {
      const message = String(cause ?? error);
      if (!feed.error) logger.warn({ error: message }, "Redis failed");
      feed.error = message;
    } finally {
      connection.disconnect();
    }
    await sleep(RECONNECT_DELAY_MS, stopSignal);
  }
}
