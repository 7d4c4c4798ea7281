import { once, setMaxListeners } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { getLocalWorkerToken } from "@/lib/server/auth/tokens";
import { lockDataDirectory } from "@/lib/server/db/lock";
import { closeDatabase } from "@/lib/server/db/maintenance";
import { migrateDatabase } from "@/lib/server/db/migrate";
import { createRequestDrainer } from "@/lib/server/http/drain";
import { createRequestPrioritizer } from "@/lib/server/http/request-prioritizer";
import { addSecurityHeaders } from "@/lib/server/http/security-headers";
import { LOCAL_WORKER_NAME, recoverJobs, releaseLocalJobs } from "@/lib/server/jobs/queue";
import { openRedisFeed } from "@/lib/server/jobs/redis-status";
import { getStagingPath } from "@/lib/server/staging";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { logger, runLoggingErrors } from "@/lib/shared/logger";
import { getPackagePath } from "@/lib/shared/paths";
import { runPeriodically } from "@/lib/shared/timers";
import { runWorker } from "@/lib/worker/worker";
import { runBackgroundWork } from "./background";

export interface ServeOptions {
  host: string;
  port: number;
  workers: number;
  redisUrl?: string;
  dev: boolean;
}

/** How long shutdown waits for in-flight uploads and tasks. */
const SHUTDOWN_TIMEOUT_MS = 20_000;

const LOOPBACK_BY_WILDCARD: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "[::1]" };

/** Starts the dashboard, its background work and its local workers. Returns the function that stops them. */
export async function startServer({ host, port, workers, redisUrl, dev }: ServeOptions): Promise<() => Promise<void>> {
  lockDataDirectory();
  // Node's default of five minutes for a whole request would cut off a long upload on a slow link.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 65_000 });
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new InputError(
      `Cannot listen on ${host}:${port} (${getErrorMessage(error)}). Choose another port with --port.`,
    );
  });
  const boundAddress = server.address() as AddressInfo;
  const localHost =
    LOOPBACK_BY_WILDCARD[boundAddress.address] ??
    (boundAddress.family === "IPv6" ? `[${boundAddress.address}]` : boundAddress.address);
  const localUrl = `http://${localHost}:${boundAddress.port}`;
  process.env.HEARSAY_URL ??= localUrl;
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: dev ? "development" : "production" });

  const stopController = new AbortController();
  setMaxListeners(0, stopController.signal);
  const backgroundTasks: Promise<void>[] = [];
  const drain = createRequestDrainer(server);
  const waitForPriority = createRequestPrioritizer();

  const handlerPromise = (async () => {
    await migrateDatabase();
    // The dashboard must start even if this fails on a full disk. The leases then expire instead.
    await runLoggingErrors(recoverJobs);
    if (redisUrl) backgroundTasks.push(startRedisFeed(redisUrl, stopController.signal));
    const { default: next } = await import("next");
    const app = next({ dev, dir: getPackagePath(), hostname: host, port: boundAddress.port, httpServer: server });
    await app.prepare();
    return app.getRequestHandler();
  })();
  server.on("request", async (request, response) => {
    addSecurityHeaders(request, response, dev);
    request.headers["x-hearsay-path"] = request.url;
    await waitForPriority(request, response);
    await (await handlerPromise)(request, response);
  });
  await handlerPromise.catch((error: unknown) => {
    stopController.abort();
    server.close().closeAllConnections();
    throw error;
  });

  backgroundTasks.push(runBackgroundWork(stopController.signal));
  if (workers > 0) backgroundTasks.push(runLocalWorker(localUrl, workers, stopController.signal));

  return async () => {
    logger.info("stopping");
    stopController.abort();
    await Promise.race([Promise.all([drain(), ...backgroundTasks]), setTimeout(SHUTDOWN_TIMEOUT_MS)]);
    await runLoggingErrors(releaseLocalJobs);
    closeDatabase();
  };
}

function runLocalWorker(url: string, slots: number, stopSignal: AbortSignal): Promise<void> {
  const server = { url, token: getLocalWorkerToken() };
  function run() {
    mkdirSync(getStagingPath(), { recursive: true });
    return runWorker({ server, name: LOCAL_WORKER_NAME, slots, scratchRoot: getStagingPath(), stopSignal });
  }
  return runPeriodically(run, 5000, stopSignal);
}

function startRedisFeed(url: string, stopSignal: AbortSignal): Promise<void> {
  const feed = openRedisFeed();
  return import("@/lib/server/jobs/redis-feed").then(({ runRedisFeed }) => runRedisFeed(url, feed, stopSignal));
}
