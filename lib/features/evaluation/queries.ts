import { eq, gt, inArray, isNull, sql } from "drizzle-orm";
import type { CallOrigin, Tags } from "@/lib/eval/call-types";
import type { FlagKind } from "@/lib/eval/flags";
import type { CallMetrics, MetricInputs } from "@/lib/eval/metrics/call-metrics";
import { getDatabase } from "@/lib/server/db/client";
import { calls, evaluations } from "@/lib/server/db/schema/calls";
import { callChanges, callMetrics } from "./schema";

export function saveCallMetrics(callId: number, metrics: CallMetrics): void {
  getDatabase()
    .insert(callMetrics)
    .values({ callId, metrics })
    .onConflictDoUpdate({ target: callMetrics.callId, set: { metrics } })
    .run();
}

export function listCallIdsWithoutMetrics(): number[] {
  const rows = getDatabase()
    .select({ id: evaluations.callId })
    .from(evaluations)
    .leftJoin(callMetrics, eq(callMetrics.callId, evaluations.callId))
    .where(isNull(callMetrics.callId))
    .all();
  return rows.map(({ id }) => id);
}

export function listCallChangesAfter(changeId: number, limit: number) {
  return getDatabase()
    .select()
    .from(callChanges)
    .where(gt(callChanges.id, changeId))
    .orderBy(callChanges.id)
    .limit(limit)
    .all();
}

/** An entity that the log has as `logged`, and the recognizer or a reviewer as `heard`. */
export type EntityConfusion = [flagId: number, kind: FlagKind, logged: string, heard: string];

export interface StoredMetricInputs {
  id: number;
  at: number;
  origin: CallOrigin;
  tags: Tags;
  facts: MetricInputs;
  confusions: EntityConfusion[];
}

/** The metric inputs of each evaluated call in `callIds`. */
export function loadMetricInputs(callIds: number[]): StoredMetricInputs[] {
  const rows = getDatabase()
    .select({
      id: calls.id,
      at: calls.startedAt,
      origin: calls.origin,
      open_flags: calls.openFlags,
      metrics: callMetrics.metrics,
      tags: sql<string>`(select json_group_object(key, value) from call_tags where call_id = calls.id)`,
      confirmed: sql<string>`(select json_group_object(kind, flags) from (
        select kind, count(*) as flags from flags where call_id = calls.id and +verdict = 'confirmed' group by kind))`,
      transcribed: sql<string>`(select json_array(total(weight * live_errors), total(weight * reference_words))
        from transcribed_turns where call_id = calls.id)`,
      confusions: sql<string>`(select json_group_array(
          json_array(id, kind, '' || (evidence ->> 'logged'), coalesce(nullif(said, ''), '' || (evidence ->> 'heard'), '')))
        from flags where call_id = calls.id and kind in ('misheard-entity', 'misspoken-entity')
          and evidence ->> 'logged' is not null and (verdict = 'confirmed' or (raised and verdict is not 'rejected')))`,
    })
    .from(calls)
    .innerJoin(callMetrics, eq(callMetrics.callId, calls.id))
    .where(inArray(calls.id, sql`(select value from json_each(${JSON.stringify(callIds)}))`))
    .all();
  return rows.map(({ id, at, origin, open_flags, metrics, tags, confirmed, transcribed, confusions }) => ({
    id,
    at,
    origin,
    tags: JSON.parse(tags),
    facts: Object.assign(metrics, {
      open_flags,
      confirmed: JSON.parse(confirmed),
      transcribed: JSON.parse(transcribed),
    }),
    confusions: JSON.parse(confusions),
  }));
}
