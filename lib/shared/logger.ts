import pino from "pino";
import { getErrorMessage } from "./errors";

/** JSON lines on standard error. Log ids and causes, never a call's words or a key. */
export const logger = pino(
  { level: process.env.HEARSAY_LOG_LEVEL ?? "info", base: undefined, timestamp: pino.stdTimeFunctions.isoTime },
  process.stderr,
);

/** Awaits `task` and logs any error, for background work whose failure, as on a full disk, must not end the process. */
export async function runLoggingErrors(task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (error) {
    logger.error({ error: getErrorMessage(error) }, "background work failed");
  }
}
