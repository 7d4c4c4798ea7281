import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Aborts on SIGINT or SIGTERM. A repeated signal is ignored, since npm forwards each Ctrl-C a second time. */
export function createStopSignal(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const signal of STOP_SIGNALS) process.on(signal, () => controller.abort());
  return controller.signal;
}

/** A temporary directory for unpacked and rebuilt audio, created on first write and removed on exit. */
export function createTemporaryDirectory(): string {
  const directory = join(tmpdir(), `hearsay-${randomUUID()}`);
  process.on("exit", () => rmSync(directory, { recursive: true, force: true }));
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return directory;
}
