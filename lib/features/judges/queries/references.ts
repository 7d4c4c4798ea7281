import { and, desc, eq, lt, min, sql } from "drizzle-orm";
import type { Tags } from "@/lib/eval/call-types";
import { referenceClips } from "@/lib/features/calls/schema";
import { getDatabase } from "@/lib/server/db/client";
import { type Call, calls, callTags } from "@/lib/server/db/schema/calls";
import { users } from "@/lib/server/db/schema/users";

const selectTagValue = (key: string) =>
  sql<string | null>`(select value from ${callTags} where call_id = "calls"."id" and key = ${key})`;

/** The clips of `agent` first, then the others; newest first within each group. */
export function listMarkedClips(limit: number, agent = "") {
  const { id, callId, start_ms, end_ms, note } = referenceClips;
  return getDatabase()
    .select({ id, callId, start_ms, end_ms, note, callName: calls.name, markedBy: users.name })
    .from(referenceClips)
    .innerJoin(calls, eq(calls.id, callId))
    .leftJoin(users, eq(users.id, referenceClips.userId))
    .orderBy(sql`${selectTagValue("agent")} is ${agent} desc`, desc(id))
    .limit(limit)
    .all();
}

export function listMarkedClipsOfCall(callId: number) {
  const { id, start_ms, end_ms, note } = referenceClips;
  return getDatabase()
    .select({ id, start_ms, end_ms, note })
    .from(referenceClips)
    .where(eq(referenceClips.callId, callId))
    .orderBy(start_ms)
    .all();
}

export function addMarkedClip(clip: typeof referenceClips.$inferInsert): void {
  getDatabase().insert(referenceClips).values(clip).run();
}

export function removeMarkedClip(id: number): void {
  getDatabase().delete(referenceClips).where(eq(referenceClips.id, id)).run();
}

/** The latest calls of the release that the same agent ran just before this call's release first appeared. */
export function listPreviousReleaseCallIds(
  { origin }: Pick<Call, "origin">,
  { agent, release }: Tags,
  limit: number,
): number[] {
  if (!release) return [];
  const isSameAgentAndOrigin = and(eq(calls.origin, origin), sql`${selectTagValue("agent")} is ${agent ?? null}`);
  const firstSeen = getDatabase()
    .select({ at: min(calls.startedAt) })
    .from(callTags)
    .innerJoin(calls, eq(calls.id, callTags.callId))
    .where(and(eq(callTags.key, "release"), eq(callTags.value, release), isSameAgentAndOrigin))
    .get()?.at;
  const latest = getDatabase()
    .select({ id: calls.id, release: selectTagValue("release") })
    .from(calls)
    .where(
      and(isSameAgentAndOrigin, lt(calls.startedAt, firstSeen ?? 0), sql`${selectTagValue("release")} is not null`),
    )
    .orderBy(desc(calls.startedAt))
    .limit(limit)
    .all();
  return latest.filter((call) => call.release === latest[0]?.release).map(({ id }) => id);
}
