import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { queueEvaluation } from "@/lib/features/evaluation/jobs";
import { runInTransaction } from "@/lib/server/db/transaction";
import { claimJob, EVALUATE_JOB_KIND, PRIORITY } from "@/lib/server/jobs/queue";
import { runRedisFeed } from "@/lib/server/jobs/redis-feed";
import { openRedisFeed } from "@/lib/server/jobs/redis-status";
import { addCall } from "../support/calls";
import { setupDataDirectory } from "../support/data-directory";
import { waitUntil } from "../support/processes";
import { NO_REDIS, TestRedis } from "../support/redis";

setupDataDirectory();

test("publishes an interactive job first when the backlog exceeds the 500 jobs in Redis", async ({ skip }) => {
  if (NO_REDIS) skip(NO_REDIS);
  const redis = await new TestRedis().start();
  const [feed, stopping, connection] = [openRedisFeed(), new AbortController(), new Redis(redis.url)];
  const feedPromise = runRedisFeed(redis.url, feed, stopping.signal);
  onTestFinished(async () => {
    stopping.abort();
    await feedPromise;
    connection.disconnect();
    await redis.kill();
  });
  const queue = new Queue(feed.queue, { connection });
  const listWaitingJobIds = async () =>
    (await queue.getJobs("prioritized", 0, -1, true)).flatMap((message) => message?.data.job ?? []);

  runInTransaction(() => {
    for (let count = 0; count < 600; count++) queueEvaluation(addCall().id, PRIORITY.bulk);
  });
  await waitUntil(async () => (await listWaitingJobIds()).length === 500);
  const [first] = await listWaitingJobIds();
  const urgent = addCall().id;
  queueEvaluation(urgent, PRIORITY.person);
  const [front, second] = await waitUntil(async () => {
    const jobs = await listWaitingJobIds();
    return jobs.length === 500 && jobs[0] !== first && jobs;
  });
  expect([claimJob(EVALUATE_JOB_KIND, "w", front).callId, second]).toEqual([urgent, first]);
});
