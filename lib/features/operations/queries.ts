import { and, count, desc, eq, isNotNull, lt, ne, notInArray } from "drizzle-orm";
import { calibrationItems } from "@/lib/features/calibration/schema";
import { flags, referenceClips } from "@/lib/features/calls/schema";
import { regressionCases } from "@/lib/features/suites/schema";
import { scenarioClips } from "@/lib/features/test-calls/schema";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { type Job, jobs } from "@/lib/server/db/schema/jobs";

const DAY_MS = 24 * 3_600_000;

export function countJobs() {
  const { state, kind, priority } = jobs;
  return getDatabase()
    .select({ state, kind, priority, total: count() })
    .from(jobs)
    .groupBy(state, kind, priority)
    .all();
}

/** Newest first, and without their payloads, which may hold signed links. */
export function listJobsByState(state: Job["state"], limit: number) {
  const { id, kind, worker, error, attempts, createdAt, callId } = jobs;
  return getDatabase()
    .select({ id, kind, worker, error, attempts, createdAt, callId, callName: calls.name })
    .from(jobs)
    .leftJoin(calls, eq(calls.id, callId))
    .where(eq(jobs.state, state))
    .orderBy(desc(id))
    .limit(limit)
    .all();
}

export type JobView = ReturnType<typeof listJobsByState>[number];

const buildFailedCondition = (id?: number) =>
  and(eq(jobs.state, "failed"), id === undefined ? undefined : eq(jobs.id, id));

/** Returns failed job `id`, or all failed jobs if `id` is undefined. */
export function listFailedJobs(id?: number): Job[] {
  return getDatabase().select().from(jobs).where(buildFailedCondition(id)).all();
}

export function dismissFailedJob(id: number): void {
  getDatabase().delete(jobs).where(buildFailedCondition(id)).run();
}

/** Subqueries for the ids of calls that a reference clip, calibration item, scenario clip or regression case uses. */
function buildExemptCallQueries() {
  const referencingColumns = [
    referenceClips.callId,
    calibrationItems.callId,
    calibrationItems.referenceCallId,
    scenarioClips.callId,
  ];
  return [
    ...referencingColumns.map((column) =>
      getDatabase().select({ id: column }).from(column.table).where(isNotNull(column)),
    ),
    getDatabase()
      .select({ id: flags.callId })
      .from(regressionCases)
      .innerJoin(flags, eq(flags.id, regressionCases.flagId)),
  ];
}

export function listExpiredCallIds(days: number): number[] {
  const exemptions = buildExemptCallQueries().map((ids) => notInArray(calls.id, ids));
  const condition = and(lt(calls.startedAt, Date.now() - days * DAY_MS), ne(calls.origin, "sample"), ...exemptions);
  const rows = getDatabase().select({ id: calls.id }).from(calls).where(condition).all();
  return rows.map(({ id }) => id);
}
