import { and, desc, eq } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { testRunItems, testRuns } from "../schema";

export type TestRunItem = typeof testRunItems.$inferSelect;

/** Returns the run's id. */
export function insertTestRun(run: typeof testRuns.$inferInsert): number {
  return getDatabase().insert(testRuns).values(run).returning().get().id;
}

export function listLatestTestRuns(limit: number) {
  return getDatabase().select().from(testRuns).orderBy(desc(testRuns.id)).limit(limit).all();
}

/** Returns the item's id. */
export function insertTestRunItem(item: typeof testRunItems.$inferInsert): number {
  return getDatabase().insert(testRunItems).values(item).returning().get().id;
}

export function findTestRunItem(id: number): TestRunItem | undefined {
  return getDatabase().select().from(testRunItems).where(eq(testRunItems.id, id)).get();
}

export function listTestRunItems(runId: number): TestRunItem[] {
  return getDatabase().select().from(testRunItems).where(eq(testRunItems.runId, runId)).all();
}

export function updateTestRunItem(id: number, changes: Partial<TestRunItem>): void {
  getDatabase().update(testRunItems).set(changes).where(eq(testRunItems.id, id)).run();
}

export function cancelWaitingTestRunItems(runId: number, error: string): void {
  getDatabase()
    .update(testRunItems)
    .set({ state: "ended", error })
    .where(and(eq(testRunItems.runId, runId), eq(testRunItems.state, "waiting")))
    .run();
}
