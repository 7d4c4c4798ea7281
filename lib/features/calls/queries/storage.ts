import { eq, inArray } from "drizzle-orm";
import { getConnection, getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import type { CallLocation } from "../files";

/** Deletes the row of `callId` and returns the location of its files, or undefined if there is no such row. */
export function deleteCallRow(callId: number): CallLocation | undefined {
  return getDatabase().delete(calls).where(eq(calls.id, callId)).returning({ directory: calls.directory }).get();
}

/** Returns the subset of `directoryNames` that a call row references. */
export function findReferencedDirectories(directoryNames: string[]): Set<string> {
  const rows = getDatabase()
    .select({ name: calls.directory })
    .from(calls)
    .where(inArray(calls.directory, directoryNames))
    .all();
  return new Set(rows.map(({ name }) => name));
}

/** Checkpoints and empties the write-ahead log, which otherwise retains the pages of deleted rows. */
export function truncateWriteAheadLog(): void {
  getConnection().pragma("wal_checkpoint(TRUNCATE)");
}
