import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { getErrorMessage, InputError, isInputError } from "@/lib/shared/errors";
import { logger } from "@/lib/shared/logger";
import { RELEASE } from "@/lib/shared/release";
import { runPeriodically, sleep } from "@/lib/shared/timers";
import { createWorkerClient } from "./client";
import { LEASE_RENEWAL_INTERVAL_MS, type RegistrationResponse, type WorkerIdentity } from "./protocol";
import { removeAbandonedScratchDirectories } from "./scratch";
import { type Dispatch, dispatchByPolling, runSlot, type SlotOptions } from "./slot";

const CLEANUP_INTERVAL_MS = 60_000;
const MAX_THREADS = 4;

export interface WorkerOptions extends Omit<SlotOptions, "identity" | "dispatch"> {
  name: string;
  /** The number of calls evaluated concurrently. */
  slots: number;
  /** If set, jobs are dispatched through BullMQ. */
  redisUrl?: string;
}

function buildWorkerIdentity({ name, slots, redisUrl }: WorkerOptions): WorkerIdentity {
  const threadsPerSlot = Math.max(1, Math.min(MAX_THREADS, Math.floor(availableParallelism() / slots)));
  const threads = Number(process.env.HEARSAY_THREADS) || threadsPerSlot;
  return { name, slots, threads, release: RELEASE, dispatch: redisUrl ? "bullmq" : "polling" };
}

async function createDispatch(redisUrl: string | undefined, { queue }: RegistrationResponse): Promise<Dispatch> {
  if (!redisUrl) return dispatchByPolling;
  if (!queue) throw new InputError("This worker has a Redis URL and the server has none. Give it to both or neither.");
  return (await import("./bullmq-dispatch")).createBullmqDispatch(redisUrl, queue);
}

/**
 * Yields each check-in response until `stopSignal` aborts. Retries while the server is unavailable, and throws if it
 * rejects the worker.
 */
async function* runCheckIns(
  { server, stopSignal }: WorkerOptions,
  identity: WorkerIdentity,
): AsyncGenerator<RegistrationResponse> {
  const client = createWorkerClient(server);
  let isConnected: boolean | undefined;
  while (!stopSignal.aborted) {
    try {
      const registration = await client.checkIn(identity, stopSignal);
      if (!isConnected) logger.info(identity, "worker connected");
      isConnected = true;
      yield registration;
    } catch (error) {
      if (isInputError(error)) throw error;
      if (isConnected !== false && !stopSignal.aborted)
        logger.warn({ error: getErrorMessage(error) }, "waiting for the server");
      isConnected = false;
    }
    await sleep(isConnected ? LEASE_RENEWAL_INTERVAL_MS : 1000, stopSignal);
  }
}

/** Evaluates calls for a server until `stopSignal` aborts. Throws InputError if the server rejects the worker. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const identity = buildWorkerIdentity(options);
  const exitController = new AbortController();
  const stopSignal = AbortSignal.any([options.stopSignal, exitController.signal]);
  setMaxListeners(0, stopSignal);
  const running = [
    runPeriodically(() => removeAbandonedScratchDirectories(options.scratchRoot), CLEANUP_INTERVAL_MS, stopSignal),
  ];
  let firstRegistration: RegistrationResponse | undefined;
  try {
    for await (const registration of runCheckIns(options, identity)) {
      if (!firstRegistration) {
        firstRegistration = registration;
        const slot = {
          ...options,
          identity,
          stopSignal,
          dispatch: await createDispatch(options.redisUrl, registration),
        };
        running.push(...Array.from({ length: options.slots }, () => runSlot(slot)));
      }
      if (options.redisUrl && registration.queue !== firstRegistration.queue) {
        throw new InputError(
          `The server no longer publishes to this worker's queue (${firstRegistration.queue}). Start the worker again.`,
        );
      }
    }
  } finally {
    exitController.abort();
    await Promise.all(running);
  }
}
