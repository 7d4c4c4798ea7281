import { and, desc, eq, inArray, isNotNull, isNull, sql } from "drizzle-orm";
import type { Verdict } from "@/lib/eval/call-types";
import type { FlagKind } from "@/lib/eval/flags";
import type { CallFilter } from "@/lib/features/calls/filter";
import { buildCallFilterSql } from "@/lib/features/calls/queries/call-list";
import { flags, labels } from "@/lib/features/calls/schema";
import { judgeResults } from "@/lib/features/judges/schema";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { users } from "@/lib/server/db/schema/users";
import type { CalibrationTarget } from "../targets";

/** Each call that a judge has answered on, with the version that answered, latest first. */
export function listJudgedCalls({ subject, topic }: CalibrationTarget): { callId: number; version: string }[] {
  const { callId, answers, judgedAt } = judgeResults;
  const [list, topicField] = subject === "text" ? ["$.verdicts", "id"] : ["$.comparisons", "dimension"];
  const rows =
    subject === "voice-audit"
      ? sql`${answers} ->> '$.voice_audit.version' as version from ${judgeResults} where version is not null`
      : sql`value ->> 'version' as version from ${judgeResults}, json_each(${answers}, ${list}) where value ->> ${topicField} = ${topic}`;
  return getDatabase().all(sql`select distinct ${callId} as callId, ${rows} order by ${judgedAt} desc`);
}

export function findCallIdsFlaggedBy({ subject, topic, raises }: CalibrationTarget): Set<number> {
  if (!raises) return new Set();
  const matchesTarget = and(eq(flags.kind, raises), subject === "flag" ? undefined : eq(flags.subject, topic));
  const rows = getDatabase()
    .selectDistinct({ id: flags.callId })
    .from(flags)
    .where(and(matchesTarget, flags.raised))
    .all();
  return new Set(rows.map(({ id }) => id));
}

/** For each kind, the verdict counts of currently raised flags, and the count of flags that reviewers added. */
export function countVerdictsByKind(filter: CallFilter) {
  const detected = and(flags.raised, isNull(flags.addedBy));
  const buildVerdictCountSql = (verdict: Verdict) =>
    sql<number>`count(*) filter (where ${detected} and ${flags.verdict} = ${verdict})`;
  const rows = getDatabase()
    .select({
      kind: flags.kind,
      raised: sql<number>`count(*) filter (where ${detected})`,
      confirmed: buildVerdictCountSql("confirmed"),
      rejected: buildVerdictCountSql("rejected"),
      added: sql<number>`count(${flags.addedBy}) filter (where ${flags.verdict} = 'confirmed')`,
    })
    .from(flags)
    .innerJoin(calls, eq(calls.id, flags.callId))
    .where(buildCallFilterSql(filter))
    .groupBy(flags.kind)
    .all();
  return new Map<FlagKind, (typeof rows)[number]>(rows.map((row) => [row.kind, row]));
}

/** Every flag that has a verdict, with its call and whoever gave it. */
export function listFlagsWithVerdicts() {
  const importer = getDatabase()
    .select({ rater: labels.rater })
    .from(labels)
    .where(and(eq(labels.flagId, flags.id), isNotNull(labels.rater)))
    .orderBy(desc(labels.id))
    .limit(1);
  return getDatabase()
    .select({
      flag: flags,
      call: { name: calls.name, source: calls.source, directory: calls.directory },
      rater: sql<string | null>`coalesce(${users.name}, ${importer})`,
    })
    .from(flags)
    .innerJoin(calls, eq(calls.id, flags.callId))
    .leftJoin(users, eq(users.id, flags.verdictBy))
    .where(isNotNull(flags.verdict))
    .orderBy(flags.id)
    .all();
}

export function findCallIdsWithConfirmedFlags(): Set<number> {
  const confirmed = and(eq(flags.verdict, "confirmed"), flags.raised, isNull(flags.addedBy));
  return new Set(
    getDatabase()
      .selectDistinct({ id: flags.callId })
      .from(flags)
      .where(confirmed)
      .all()
      .map(({ id }) => id),
  );
}

export function listCallsByName(names: string[]) {
  const { id, name, source } = calls;
  return getDatabase().select({ id, name, source }).from(calls).where(inArray(name, names)).all();
}
