import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { flags } from "@/lib/features/calls/schema";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { regressionCases } from "./schema";

/** Lists all suites, most recently extended first, each with whether it contains `flagId`. */
export function listSuitesForFlag(flagId: number) {
  const { suite, createdAt } = regressionCases;
  return getDatabase()
    .select({ name: suite, holds: sql`max(${regressionCases.flagId} = ${flagId})`.mapWith(Boolean) })
    .from(regressionCases)
    .groupBy(suite)
    .orderBy(desc(sql`max(${createdAt})`))
    .all();
}

export function listSuiteCases(suite?: string) {
  return getDatabase()
    .select({ suite: regressionCases.suite, addedAt: regressionCases.createdAt, flag: flags, callName: calls.name })
    .from(regressionCases)
    .innerJoin(flags, eq(flags.id, regressionCases.flagId))
    .innerJoin(calls, eq(calls.id, flags.callId))
    .where(suite === undefined ? undefined : eq(regressionCases.suite, suite))
    .orderBy(regressionCases.suite, regressionCases.createdAt)
    .all();
}

export type SuiteCase = ReturnType<typeof listSuiteCases>[number];

export function insertCase(values: typeof regressionCases.$inferInsert): void {
  getDatabase().insert(regressionCases).values(values).onConflictDoNothing().run();
}

/** Deletes the case `flagId` from `suite`, or the whole suite if `flagId` is undefined. */
export function deleteCases(suite: string, flagId?: number): void {
  const flagCondition = flagId === undefined ? undefined : eq(regressionCases.flagId, flagId);
  getDatabase()
    .delete(regressionCases)
    .where(and(eq(regressionCases.suite, suite), flagCondition))
    .run();
}

/** Confirmed failures: those in regression suites first, then the most recent. */
export function listReplayableFailures() {
  return getDatabase()
    .select({ id: flags.id, kind: flags.kind, message: flags.message, call: calls.name, suite: regressionCases.suite })
    .from(flags)
    .innerJoin(calls, eq(calls.id, flags.callId))
    .leftJoin(regressionCases, eq(regressionCases.flagId, flags.id))
    .where(eq(flags.verdict, "confirmed"))
    .orderBy(isNull(regressionCases.suite), regressionCases.suite, desc(flags.verdictAt))
    .limit(500)
    .all();
}

export type ReplayableFailure = ReturnType<typeof listReplayableFailures>[number];
