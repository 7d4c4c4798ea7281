import { and, asc, count, desc, eq, gt, gte, inArray, lt, type SQL, sql } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { type Call, calls, callTags } from "@/lib/server/db/schema/calls";
import { CALLS_PER_PAGE, type CallFilter, type CallListQuery } from "../filter";
import { flags } from "../schema";
import { splitTag } from "../tags";
import { buildSearchSubquery, findSearchSnippets } from "./search";
import { getTagsByCallId } from "./tags";

const REVIEW_STATE_CONDITIONS = {
  open: gt(calls.openFlags, 0),
  reviewed: and(eq(calls.openFlags, 0), gt(calls.flagCount, 0)),
  clean: and(eq(calls.flagCount, 0), eq(calls.status, "done"), eq(calls.rolesUnconfirmed, false)),
  "unconfirmed-roles": eq(calls.rolesUnconfirmed, true),
};

function buildTagConditions(tags: string[]): SQL[] {
  const pairs = tags.map(splitTag);
  return [...new Set(pairs.map(([key]) => key))].map((key) => {
    const values = pairs.filter((pair) => pair[0] === key).map(([, value]) => value);
    const tagCondition = and(eq(callTags.key, key), inArray(callTags.value, values));
    return inArray(calls.id, getDatabase().select({ id: callTags.callId }).from(callTags).where(tagCondition));
  });
}

/** Builds the SQL condition on `calls` for a filter. */
export function buildCallFilterSql({ q, status, kind, review, tag, origin, from, to }: CallFilter): SQL | undefined {
  return and(
    q?.trim() ? sql`${calls.id} in ${buildSearchSubquery(q)}` : undefined,
    status ? eq(calls.status, status) : undefined,
    kind
      ? inArray(calls.id, getDatabase().select({ id: flags.callId }).from(flags).where(eq(flags.kind, kind)))
      : undefined,
    review ? REVIEW_STATE_CONDITIONS[review] : undefined,
    origin?.length ? inArray(calls.origin, origin) : undefined,
    from == null ? undefined : gte(calls.startedAt, from),
    to == null ? undefined : lt(calls.startedAt, to),
    ...buildTagConditions(tag ?? []),
  );
}

const SORT_COLUMNS = {
  time: [calls.startedAt],
  name: [calls.name],
  status: [calls.status],
  length: [calls.durationMs],
  flags: [calls.sortPriority, calls.openFlags],
  p50: [calls.gapP50Ms],
  p95: [calls.gapP95Ms],
};

export function countCalls(filter: CallFilter): number {
  return getDatabase().select({ total: count() }).from(calls).where(buildCallFilterSql(filter)).get()?.total ?? 0;
}

export function findMatchingCallIds(filter: CallFilter): number[] {
  const rows = getDatabase().select({ id: calls.id }).from(calls).where(buildCallFilterSql(filter)).all();
  return rows.map(({ id }) => id);
}

function buildOrderBy({ sort, order }: CallListQuery): SQL[] {
  const columns = [...SORT_COLUMNS[sort], calls.id];
  return columns.map((column) => (order === "asc" ? sql`${asc(column)} nulls last` : desc(column)));
}

/** Selects only ids, which sort several times as fast as whole rows. */
function selectOrderedIds(query: CallListQuery) {
  return getDatabase()
    .select({ id: calls.id })
    .from(calls)
    .where(buildCallFilterSql(query))
    .orderBy(...buildOrderBy(query));
}

export function listOrderedCallIds(query: CallListQuery): number[] {
  return selectOrderedIds(query)
    .values()
    .map(([id]) => Number(id));
}

/** Returns the calls in the order of `ids`, omitting deleted ones. */
export function findCallsByIds(ids: number[]): Call[] {
  const rows = getDatabase().select().from(calls).where(inArray(calls.id, ids)).all();
  const byId = new Map(rows.map((call) => [call.id, call]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export function listCalls(query: CallListQuery, perPage = CALLS_PER_PAGE) {
  const ids = selectOrderedIds(query)
    .limit(perPage)
    .offset((Math.max(1, query.page) - 1) * perPage)
    .all()
    .map(({ id }) => id);
  const tags = getTagsByCallId(ids);
  const snippets = query.q?.trim() ? findSearchSnippets(ids, query.q) : undefined;
  const kinds = getDatabase()
    .selectDistinct({ callId: flags.callId, kind: flags.kind })
    .from(flags)
    .where(and(inArray(flags.callId, ids), sql`+${flags.verdict} is null`, eq(flags.raised, true)))
    .orderBy(desc(flags.sortPriority))
    .all();

  return {
    total: countCalls(query),
    calls: findCallsByIds(ids).map(({ directory: _directory, audioHash: _audioHash, ...call }) => ({
      ...call,
      tags: tags.get(call.id) ?? {},
      openKinds: kinds.filter(({ callId }) => callId === call.id).map(({ kind }) => kind),
      snippet: snippets?.get(call.id),
    })),
  };
}

export type CallListRow = ReturnType<typeof listCalls>["calls"][number];

export function loadCallListPage(query: CallListQuery) {
  const page = listCalls(query);
  return {
    ...page,
    samples: countCalls({ origin: ["sample"] }),
    pending: countCalls({ status: "queued" }) + countCalls({ status: "running" }),
    /** True if the database has no calls, regardless of the filter. */
    empty: page.total === 0 && countCalls({}) === 0,
  };
}

export type CallListPage = ReturnType<typeof loadCallListPage>;
