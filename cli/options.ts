import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { InputError } from "@/lib/shared/errors";

export function parseWholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

export function createDataOption(): Option {
  return new Option("--data <dir>", "the data folder").env("HEARSAY_DATA").default("data");
}

/** Points this process at a data directory, and makes the files that it writes private to their owner. */
export function selectDataDirectory(directory: string): void {
  process.env.HEARSAY_DATA = resolve(directory);
  process.umask(0o077);
}

/** Parses an option such as "signal,words" into names from a known list. */
export function createListParser<Name extends string>(known: readonly Name[]): (value: string) => Name[] {
  return (value) => {
    const requested = value
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    if (requested.join() === "all") return [...known];
    if (requested.length > 0 && requested.every((name) => known.some((candidate) => candidate === name))) {
      return known.filter((name) => requested.includes(name));
    }
    throw new InvalidArgumentError(`Choose "all", or from: ${known.join(", ")}.`);
  };
}

export function parseChannelNumber(value: string): number {
  if (value !== "0" && value !== "1") throw new InvalidArgumentError("It must be 0 (left) or 1 (right).");
  return Number(value);
}

/** Each evaluator holds its own copy of the models, so a few with several threads each need the least memory. */
export const DEFAULT_SLOTS = Math.max(1, Math.floor(availableParallelism() / 4));

export function createRedisOption(): Option {
  return new Option("--redis-url <url>", "dispatch evaluations through BullMQ")
    .env("HEARSAY_REDIS_URL")
    .argParser((url) => {
      // Not commander's own error, which would repeat the URL with its password.
      if (url && !/^rediss?:$/.test(URL.parse(url)?.protocol ?? "")) {
        throw new InputError("Write the Redis URL like redis://:PASSWORD@HOST:6379, or with rediss:// for TLS.");
      }
      return url;
    });
}
