import { setImmediate } from "node:timers/promises";
import { getConnection } from "./client";

/** Runs the synchronous `callback` atomically. It covers every query through `getDatabase()`, and calls may nest. */
export function runInTransaction<T>(callback: () => T): T {
  return getConnection().transaction(callback).immediate();
}

const BATCH_DURATION_MS = 20;

/**
 * Calls `callback` for each item in transactions of about `BATCH_DURATION_MS`, yielding to the event loop between them.
 */
export async function runInBatches<T>(
  items: Iterable<T>,
  callback: (item: T) => void,
  signal?: AbortSignal,
): Promise<void> {
  const iterator = items[Symbol.iterator]();
  const runBatch = () => {
    const deadline = performance.now() + BATCH_DURATION_MS;
    for (let next = iterator.next(); !next.done; next = iterator.next()) {
      callback(next.value);
      if (performance.now() > deadline) return true;
    }
    return false;
  };
  while (!signal?.aborted && runInTransaction(runBatch)) await setImmediate();
}
