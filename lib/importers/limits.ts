import { MAX_RECORDING_BYTES } from "@/lib/eval/audio/types";
import { InputError } from "@/lib/shared/errors";
import { formatCount } from "@/lib/shared/format";
import { getFileKind } from "./file-kinds";

const MEGABYTE = 1024 * 1024;

export const MAX_LOG_BYTES = 50 * MEGABYTE;
export const MAX_JSON_DEPTH = 64;
export const MAX_ZIP_UNPACKED_BYTES = 4096 * MEGABYTE;

// A parsed file takes many times its size in memory, so its element counts are limited as well as its bytes.
const MAX_COUNTS = {
  "JSON values": 2_000_000,
  "entries in one list": 200_000,
  lines: 200_000,
  "characters on one line": 100_000,
  events: 50_000,
  "characters of speech": 2_000_000,
  "zip entries": 20_000,
};

export function checkCount(count: number, unit: keyof typeof MAX_COUNTS): void {
  if (count <= MAX_COUNTS[unit]) return;
  throw new InputError(`The file holds more than the limit of ${formatCount(MAX_COUNTS[unit])} ${unit}.`, 413);
}

export function checkLogSize(byteCount: number): void {
  if (byteCount <= MAX_LOG_BYTES) return;
  throw new InputError(
    `The log is over the limit of ${MAX_LOG_BYTES / MEGABYTE} MB: it has ${formatCount(byteCount)} bytes.`,
    413,
  );
}

export function getMaxFileBytes(path: string): number {
  return getFileKind(path) === "log" ? MAX_LOG_BYTES : MAX_RECORDING_BYTES;
}
