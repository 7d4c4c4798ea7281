import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { type Call, calls } from "@/lib/server/db/schema/calls";

export interface CallIdentity {
  source: string;
  /** The call's id at `source`. */
  externalId?: string;
}

export function findCallByIdentity({ source, externalId }: CallIdentity): Call | undefined {
  if (!externalId) return undefined;
  const condition = and(eq(calls.source, source), eq(calls.externalId, externalId));
  return getDatabase().select().from(calls).where(condition).get();
}

export function listCallsByAudioHash(audioHash: string): Call[] {
  return getDatabase().select().from(calls).where(eq(calls.audioHash, audioHash)).all();
}

/** The distinct `source` values of all calls. */
export function listCallSources(): { source: string }[] {
  return getDatabase().selectDistinct({ source: calls.source }).from(calls).all();
}

/** Inserts a call that has no recording or log yet. */
export function insertWaitingCall(values: CallIdentity & Pick<Call, "name" | "origin">): Call {
  return getDatabase()
    .insert(calls)
    .values({ ...values, directory: randomUUID(), startedAt: Date.now(), status: "waiting" })
    .returning()
    .get();
}

/** Deletes only the row, so `id` must be a call that has no files. */
export function deleteDuplicateCall(id: number): void {
  getDatabase().delete(calls).where(eq(calls.id, id)).run();
}
