import { EventEmitter } from "node:events";
import type Database from "better-sqlite3";
import type { RateLimiterMemory } from "rate-limiter-flexible";
import type { WorkerIdentity } from "@/lib/worker/protocol";

export interface RedisFeed {
  queue: string;
  /** Why Redis is unavailable, or null while it is connected. */
  error: string | null;
}

/**
 * All in-memory state of the web process. An optional field is created by its owner on first use, and a feature adds
 * a field of its own type by declaration merging.
 */
export interface AppContext {
  /** By data directory. */
  connections: Map<string, Database.Database>;
  /** By data directory. The reference also keeps the garbage collector from closing the lock's connection. */
  dataDirectoryLocks: Map<string, Database.Database>;
  /** Emits a job's kind when one is enqueued. */
  jobArrivals: EventEmitter;
  /** By worker name. After a restart, each worker registers again within seconds. */
  workers: Map<string, WorkerIdentity & { seenAt: number }>;
  /** By holder. After a restart, each open review queue reserves its flags again at its next request. */
  reviewReservations: Map<string, { flagIds: number[]; expiresAt: number }>;
  /** When each source last had a delivery rejected. A bad signature must store nothing, so this is not in SQLite. */
  webhookRejectionTimes: Map<number, number>;
  redisFeed?: RedisFeed;
  localWorkerToken?: string;
  audioAuditLimiter?: RateLimiterMemory;
  signInLimiters?: Record<"account" | "overall", RateLimiterMemory>;
}

const CONTEXT_KEY = Symbol.for("hearsay.appContext");

/**
 * The process holds two bundles: esbuild's, for start-up and background tasks, and Next.js's, for pages, actions and
 * routes. Each has its own copy of every module, so state that they share is kept on `globalThis`.
 */
export function getAppContext(): AppContext {
  const globals = globalThis as { [CONTEXT_KEY]?: AppContext };
  globals[CONTEXT_KEY] ??= {
    connections: new Map(),
    dataDirectoryLocks: new Map(),
    jobArrivals: new EventEmitter().setMaxListeners(0),
    workers: new Map(),
    reviewReservations: new Map(),
    webhookRejectionTimes: new Map(),
  };
  return globals[CONTEXT_KEY];
}
