import { and, count, desc, eq, getTableColumns, inArray, isNull, notInArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Verdict } from "@/lib/eval/call-types";
import { FLAG_KIND_NAMES } from "@/lib/eval/flags";
import { buildCallFilterSql } from "@/lib/features/calls/queries/call-list";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { flags, labels } from "@/lib/features/calls/schema";
import { getDatabase } from "@/lib/server/db/client";
import { type Call, calls } from "@/lib/server/db/schema/calls";
import { users } from "@/lib/server/db/schema/users";
import { defineSetting } from "@/lib/server/db/settings";
import { filterActiveCorrections } from "./corrections";
import { ASSIGNEE_ANY, ASSIGNEE_NONE, type FlagFilter, type QueueFilter } from "./filter";
import { callAssignments, corrections, filterAssignments } from "./schema";

/** Kinds kept out of the queue unless it is filtered to them. */
export const mutedKindsSetting = defineSetting(
  "muted-kinds",
  z.object({ kinds: z.array(z.enum(FLAG_KIND_NAMES)).default([]) }),
);

function buildFlagFilterSql({ kind, severity, tag }: FlagFilter): SQL | undefined {
  const tagged = getDatabase().select({ id: calls.id }).from(calls).where(buildCallFilterSql({ tag }));
  return and(
    kind ? eq(flags.kind, kind) : undefined,
    severity ? eq(flags.severity, severity) : undefined,
    tag.length > 0 ? inArray(flags.callId, tagged) : undefined,
  );
}

export function listFilterAssignments() {
  return getDatabase()
    .select({ ...getTableColumns(filterAssignments), userName: users.name })
    .from(filterAssignments)
    .innerJoin(users, eq(users.id, filterAssignments.userId))
    .orderBy(desc(filterAssignments.id))
    .all();
}

/** A flag's assignee: its call's, else that of the newest matching filter assignment, else `ASSIGNEE_NONE`. */
function buildAssigneeSql(): SQL {
  const callAssignee = getDatabase()
    .select({ id: callAssignments.userId })
    .from(callAssignments)
    .where(eq(callAssignments.callId, flags.callId));
  const filterAssignees = listFilterAssignments().map(
    ({ filter, userId }) => sql`iif(${buildFlagFilterSql(filter) ?? sql`1`}, ${userId}, null)`,
  );
  return sql`coalesce(${sql.join([sql`${callAssignee}`, ...filterAssignees, sql`${ASSIGNEE_NONE}`], sql`, `)})`;
}

function buildQueueConditionSql(filter: QueueFilter, userId: string, verdict: Verdict | null = null): SQL | undefined {
  const { assignee } = filter;
  return and(
    verdict ? eq(flags.verdict, verdict) : isNull(flags.verdict),
    eq(flags.raised, true),
    buildFlagFilterSql(filter),
    filter.kind ? undefined : notInArray(flags.kind, mutedKindsSetting.get().kinds),
    assignee === ASSIGNEE_ANY
      ? undefined
      : inArray(buildAssigneeSql(), assignee ? [assignee] : [userId, ASSIGNEE_NONE]),
  );
}

interface QueueQueryOptions {
  except?: number[];
  limit?: number;
  /** Selects flags with this verdict instead of open flags. */
  verdict?: Verdict;
}

/** Highest sort priority first. */
export function listQueuedFlagIds(
  filter: QueueFilter,
  userId: string,
  { except = [], limit = -1, verdict }: QueueQueryOptions = {},
): number[] {
  const isExcluded = sql`${flags.id} in (select value from json_each(${JSON.stringify(except)}))`;
  const rows = getDatabase()
    .select({ id: flags.id })
    .from(flags)
    .where(and(buildQueueConditionSql(filter, userId, verdict), sql`not ${isExcluded}`))
    .orderBy(desc(flags.sortPriority))
    .limit(limit)
    .all();
  return rows.map(({ id }) => id);
}

export function countQueuedFlags(filter: QueueFilter, userId: string, verdict?: Verdict): number {
  return (
    getDatabase()
      .select({ total: count() })
      .from(flags)
      .where(buildQueueConditionSql(filter, userId, verdict))
      .get()?.total ?? 0
  );
}

/** Returns the new flag's id. */
export function insertReviewerFlag(flag: typeof flags.$inferInsert): number {
  return getDatabase().insert(flags).values(flag).returning().get().id;
}

export function updateReviewedFlag(flagId: number, changes: Partial<typeof flags.$inferInsert>): void {
  getDatabase().update(flags).set(changes).where(eq(flags.id, flagId)).run();
}

export function insertFlagLabel(label: typeof labels.$inferInsert): void {
  getDatabase().insert(labels).values(label).run();
}

export function assignCall(callId: number, userId: string | null): void {
  getDatabase().delete(callAssignments).where(eq(callAssignments.callId, callId)).run();
  if (userId) getDatabase().insert(callAssignments).values({ callId, userId }).run();
}

export function findCallAssigneeName(callId: number): string | null {
  const row = getDatabase()
    .select({ name: users.name })
    .from(callAssignments)
    .innerJoin(users, eq(users.id, callAssignments.userId))
    .where(eq(callAssignments.callId, callId))
    .get();
  return row?.name ?? null;
}

export function assignFilter(filter: FlagFilter, userId: string): void {
  getDatabase().insert(filterAssignments).values({ filter, userId }).run();
}

export function removeFilterAssignment(id: number): void {
  getDatabase().delete(filterAssignments).where(eq(filterAssignments.id, id)).run();
}

export function addCorrection(correction: typeof corrections.$inferInsert): void {
  getDatabase().insert(corrections).values(correction).run();
}

export function listCallCorrections(callId: number) {
  const history = getDatabase()
    .select({ ...getTableColumns(corrections), userName: users.name })
    .from(corrections)
    .innerJoin(users, eq(users.id, corrections.userId))
    .where(eq(corrections.callId, callId))
    .orderBy(corrections.id)
    .all();
  return filterActiveCorrections(history);
}

export type Correction = ReturnType<typeof listCallCorrections>[number];

/** The mutable state of the call page. The report is large, so it is refetched only when `revision` changes. */
export function loadCallView({ directory: _directory, audioHash: _audioHash, ...call }: Call) {
  return {
    ...call,
    tags: getCallTags(call.id),
    flags: listCallFlags(call.id),
    corrections: listCallCorrections(call.id),
    assignee: findCallAssigneeName(call.id),
  };
}

export type CallView = ReturnType<typeof loadCallView>;
