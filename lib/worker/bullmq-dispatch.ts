import { once } from "node:events";
import { Worker } from "bullmq";
import { Redis } from "ioredis";
import { logger } from "@/lib/shared/logger";
import type { JobMessage } from "./protocol";
import type { Dispatch } from "./slot";

const RECONNECT_DELAY_MS = 500;

/** Reads job ids from BullMQ. A message is consumed even if its job fails, since the server schedules retries. */
export function createBullmqDispatch(redisUrl: string, queue: string): Dispatch {
  return async (runJob, stopSignal) => {
    const connection = new Redis(redisUrl, { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_DELAY_MS });
    let currentJob = Promise.resolve();
    const worker = new Worker<JobMessage>(queue, ({ data }) => (currentJob = runJob(data.job)), {
      connection,
      runRetryDelay: RECONNECT_DELAY_MS,
    });

    // An outage raises the same error on every reconnection attempt, so only a different error is logged.
    let lastError = "";
    connection.on("ready", () => {
      if (lastError) logger.info("reached Redis again");
      lastError = "";
    });
    worker.on("error", (error) => {
      if (!stopSignal.aborted && String(error) !== lastError) logger.warn({ error: String(error) }, "Redis failed");
      lastError = String(error);
    });

    try {
      // A connection that drops during BullMQ's initialization never recovers, and rejects here.
      await Promise.race([worker.waitUntilReady().then(() => waitForAbort(stopSignal)), waitForAbort(stopSignal)]);
    } finally {
      await currentJob;
      // Not awaited: `close` never resolves while Redis is unreachable.
      void worker.close().finally(() => connection.disconnect());
    }
  };
}

async function waitForAbort(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}
