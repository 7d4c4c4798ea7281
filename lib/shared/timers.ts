import { setTimeout } from "node:timers/promises";
import { runLoggingErrors } from "./logger";

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => {});
}

/** Runs `task` immediately, and again `intervalMs` after each run ends or fails, until `signal` aborts. */
export async function runPeriodically(task: () => unknown, intervalMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await runLoggingErrors(task);
    await sleep(intervalMs, signal);
  }
}
