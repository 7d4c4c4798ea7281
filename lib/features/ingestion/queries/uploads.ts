import { and, desc, eq, inArray, ne, type SQL, sql } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { callLogs, calls } from "@/lib/server/db/schema/calls";

const MAX_INCOMPLETE_CALLS = 500;

/** True with no log, and for a log that has only header fields such as a start time or a language. */
const hasNoEvents = sql`coalesce(json_array_length(${callLogs.log}, '$.events'), 0) = 0`;

/** The latest calls that lack their recording or their log, for an upload to complete. */
export function listIncompleteCalls() {
  const listLatestCalls = (condition: SQL | undefined) =>
    getDatabase()
      .select({ id: calls.id, name: calls.name })
      .from(calls)
      .leftJoin(callLogs, eq(callLogs.callId, calls.id))
      .where(condition)
      .orderBy(desc(calls.id))
      .limit(MAX_INCOMPLETE_CALLS)
      .all();
  return {
    lackingAudio: listLatestCalls(eq(calls.status, "waiting")),
    lackingLog: listLatestCalls(and(hasNoEvents, ne(calls.status, "waiting"))),
  };
}

export type IncompleteCalls = ReturnType<typeof listIncompleteCalls>;

export function listCallProgress(ids: number[]) {
  const { id, status, finishedLayer, statusMessage, flagCount } = calls;
  return getDatabase()
    .select({ id, status, finishedLayer, statusMessage, flagCount })
    .from(calls)
    .where(inArray(id, ids))
    .all();
}

export type UploadedCallProgress = ReturnType<typeof listCallProgress>[number];
