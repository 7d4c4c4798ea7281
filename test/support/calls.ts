import { randomUUID } from "node:crypto";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";

/** A bare row in `calls`, for tests of the tables that reference it. */
export function addCall(values: Partial<typeof calls.$inferInsert> = {}) {
  const directory = randomUUID();
  const defaults = {
    name: directory,
    source: "upload",
    directory,
    audioHash: directory,
    origin: "real",
    status: "done",
  };
  return getDatabase()
    .insert(calls)
    .values({ ...defaults, startedAt: Date.now(), ...values })
    .returning()
    .get();
}

export function createFlag(start_ms: number, end_ms: number, values = {}) {
  const defaults = { kind: "slow-response", ch: "agent", severity: "major", confidence: 0.9 };
  return { ...defaults, start_ms, end_ms, message: "The agent took long to answer.", evidence: {}, ...values };
}
