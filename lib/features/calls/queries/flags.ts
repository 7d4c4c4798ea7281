import { eq, getTableColumns, sql } from "drizzle-orm";
import type { Flag } from "@/lib/eval/flags";
import { toSpan } from "@/lib/eval/span";
import { getDatabase } from "@/lib/server/db/client";
import { users } from "@/lib/server/db/schema/users";
import { matchFlags } from "../match-flags";
import { flags, labels, type StoredFlag } from "../schema";
import { computeSortPriority } from "../sort-priority";
import { updateCall } from "./calls";

function selectFlags() {
  return getDatabase()
    .select({ ...getTableColumns(flags), verdictByName: users.name })
    .from(flags)
    .leftJoin(users, eq(users.id, flags.verdictBy));
}

export function listCallFlags(callId: number) {
  return selectFlags().where(eq(flags.callId, callId)).orderBy(flags.start_ms).all();
}

export type ReviewedFlag = ReturnType<typeof listCallFlags>[number];

export function findFlag(id: number): ReviewedFlag | undefined {
  return selectFlags().where(eq(flags.id, id)).get();
}

/** Updates the stored flags of `callId` to match `newFlags`. A flag that a user added or labeled is never deleted. */
export function syncFlags(callId: number, newFlags: Flag[]): void {
  const previousFlags = listCallFlags(callId)
    .filter((flag) => !flag.addedBy)
    .map((flag) => ({ ...flag, ...flag.detected, shown: toSpan(flag) }));
  const matches = matchFlags(previousFlags, newFlags);
  for (const flag of newFlags) {
    const values = {
      ...flag,
      callId,
      sortPriority: computeSortPriority(flag),
      raised: true,
    } satisfies Partial<StoredFlag>;
    const previousFlag = matches.get(flag);
    // Preserve a span that a user moved.
    const movedSpan = previousFlag?.detected && { ...previousFlag.shown, detected: toSpan(flag) };
    if (previousFlag)
      getDatabase()
        .update(flags)
        .set({ ...values, ...movedSpan })
        .where(eq(flags.id, previousFlag.id))
        .run();
    else getDatabase().insert(flags).values(values).run();
  }

  const matchedFlags = new Set(matches.values());
  for (const { id } of previousFlags.filter((flag) => !matchedFlags.has(flag))) {
    const existingLabel = getDatabase().select({ id: labels.id }).from(labels).where(eq(labels.flagId, id)).get();
    if (existingLabel) getDatabase().update(flags).set({ raised: false }).where(eq(flags.id, id)).run();
    else getDatabase().delete(flags).where(eq(flags.id, id)).run();
  }
  updateFlagCounts(callId);
}

/** Refreshes the counts that the calls list sorts by. */
export function updateFlagCounts(callId: number): void {
  const openCondition = sql`${flags.verdict} is null and ${flags.raised}`;
  const counts = getDatabase()
    .select({
      flagCount: sql<number>`count(*) filter (where ${flags.raised} or ${flags.verdict} is not null)`,
      openFlags: sql<number>`count(*) filter (where ${openCondition})`,
      maxSortPriority: sql<number>`coalesce(max(${flags.sortPriority}) filter (where ${openCondition}), 0)`,
    })
    .from(flags)
    .where(eq(flags.callId, callId))
    .get();
  if (!counts) return;
  updateCall(callId, {
    flagCount: counts.flagCount,
    openFlags: counts.openFlags,
    sortPriority: counts.maxSortPriority,
  });
}
