import { and, eq, inArray, sql } from "drizzle-orm";
import type { Tags } from "@/lib/eval/call-types";
import { getDatabase } from "@/lib/server/db/client";
import { callTags } from "@/lib/server/db/schema/calls";

const MAX_VALUES_PER_KEY = 100;

export function getTagsByCallId(callIds: number[]): Map<number, Tags> {
  const byCall = new Map<number, Tags>();
  for (const { callId, key, value } of getDatabase()
    .select()
    .from(callTags)
    .where(inArray(callTags.callId, callIds))
    .all()) {
    byCall.set(callId, { ...byCall.get(callId), [key]: value });
  }
  return byCall;
}

export function getCallTags(callId: number): Tags {
  return getTagsByCallId([callId]).get(callId) ?? {};
}

/** An empty value removes its tag. */
export function setTags(callId: number, tags: Tags): void {
  for (const [key, value] of Object.entries(tags)) {
    getDatabase()
      .delete(callTags)
      .where(and(eq(callTags.callId, callId), eq(callTags.key, key)))
      .run();
    if (value) getDatabase().insert(callTags).values({ callId, key, value }).run();
  }
}

/** Lists each tag key with up to `MAX_VALUES_PER_KEY` values. The index skip scan is independent of the call count. */
export function listTagValues(): Record<string, string[]> {
  const keys = getDatabase().all<{ key: string }>(sql`
    with recursive step(key) as (
      select min(key) from call_tags
      union all select (select min(key) from call_tags where key > step.key) from step where key is not null
    ) select key from step where key is not null`);
  const listValues = (key: string) =>
    getDatabase().all<{ value: string }>(sql`
      with recursive step(value) as (
        select max(value) from call_tags where key = ${key}
        union all select (select max(value) from call_tags where key = ${key} and value < step.value)
        from step where value is not null limit ${MAX_VALUES_PER_KEY}
      ) select value from step where value is not null`);
  return Object.fromEntries(keys.map(({ key }) => [key, listValues(key).map(({ value }) => value)]));
}
