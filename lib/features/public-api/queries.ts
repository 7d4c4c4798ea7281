import { and, eq, getTableColumns, gt, isNull, sql } from "drizzle-orm";
import type { Verdict } from "@/lib/eval/call-types";
import type { FlagKind, Severity } from "@/lib/eval/flags";
import type { CallFilter } from "@/lib/features/calls/filter";
import { buildCallFilterSql } from "@/lib/features/calls/queries/call-list";
import { flags, labels } from "@/lib/features/calls/schema";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { users } from "@/lib/server/db/schema/users";

interface PageQuery extends Pick<CallFilter, "tag" | "origin" | "from" | "to"> {
  call?: number;
  kind?: FlagKind;
  after: number;
  limit: number;
}

function buildPageCondition(
  table: typeof flags | typeof labels,
  { call, kind, after, tag, origin, from, to }: PageQuery,
) {
  return and(
    gt(table.id, after),
    call === undefined ? undefined : eq(table.callId, call),
    kind && eq(table.kind, kind),
    buildCallFilterSql({ tag, origin, from, to }),
  );
}

export function listFlagsAfter({
  severity,
  verdict,
  ...page
}: PageQuery & { severity?: Severity; verdict?: Verdict | "open" }) {
  const verdictCondition =
    verdict === "open" ? and(isNull(flags.verdict), eq(flags.raised, true)) : verdict && eq(flags.verdict, verdict);
  return getDatabase()
    .select(getTableColumns(flags))
    .from(flags)
    .innerJoin(calls, eq(calls.id, flags.callId))
    .where(and(buildPageCondition(flags, page), severity && eq(flags.severity, severity), verdictCondition))
    .orderBy(flags.id)
    .limit(page.limit)
    .all();
}

export function listLabelsAfter(page: PageQuery) {
  return getDatabase()
    .select({ ...getTableColumns(labels), rater: sql<string | null>`coalesce(${labels.rater}, ${users.name})` })
    .from(labels)
    .innerJoin(calls, eq(calls.id, labels.callId))
    .leftJoin(users, eq(users.id, labels.userId))
    .where(buildPageCondition(labels, page))
    .orderBy(labels.id)
    .limit(page.limit)
    .all();
}
