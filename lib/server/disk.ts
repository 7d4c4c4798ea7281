import { statfsSync } from "node:fs";
import { InputError } from "@/lib/shared/errors";
import { getDataPath } from "@/lib/shared/paths";

const RESERVE_BYTES = 256 * 2 ** 20;
const RESERVE_FRACTION = 0.1;

/** `full` is true when only the reserve is free. The reserve lets users still sign in, label and delete calls. */
export function getDiskSpace(): { freeBytes: number; full: boolean } {
  const { bavail, blocks, bsize } = statfsSync(getDataPath());
  const freeBytes = bavail * bsize;
  return { freeBytes, full: freeBytes < Math.min(RESERVE_BYTES, blocks * bsize * RESERVE_FRACTION) };
}

export function createDiskFullError(): InputError {
  const message = "The server's disk is full, so this was not saved. Free some space and try again.";
  return Object.assign(new InputError(message, 507), { code: "ENOSPC" });
}

/** Throws 507 if the disk is full. Call it before storing audio. */
export function requireDiskSpace(): void {
  if (getDiskSpace().full) throw createDiskFullError();
}
