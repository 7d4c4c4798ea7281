import { TestRedis } from "@/test/support/redis";
import { TestServer } from "@/test/support/server";
import { benchmarkReviewDuringImport } from "./support/scale/reviewers";
import { measureWebProcess } from "./support/scale/web-process";
import { compareWorkers, startIsolatedWorker } from "./support/scale/workers";

/** One install, with a real Redis, through three stages. Each leaves the calls that the next one needs. Linux only. */
export default async function benchmarkScaling(): Promise<void> {
  const redis = await new TestRedis().start();
  const server = new TestServer({ args: ["--workers", "0", "--redis-url", redis.url] });
  const workers = [];
  try {
    await server.start();
    for (const core of [0, 1]) workers.push(startIsolatedWorker(server, redis.url, core));
    await compareWorkers(server, workers);

    await Promise.all(workers.map((worker) => worker.stop()));
    await measureWebProcess(server);

    for (const worker of workers) worker.start();
    await benchmarkReviewDuringImport(server);
  } finally {
    await Promise.all(workers.map((worker) => worker.remove()));
    await server.remove();
    await redis.kill();
  }
}
