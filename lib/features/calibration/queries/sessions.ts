import { and, count, countDistinct, desc, eq, getTableColumns, isNotNull, sql } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { users } from "@/lib/server/db/schema/users";
import { InputError } from "@/lib/shared/errors";
import {
  type CalibrationSession,
  calibrationItems,
  calibrationLabels,
  calibrationSessions,
  transcribedTurns,
} from "../schema";

/** The session with this id, which may come straight from a URL. */
export function findCalibrationSession(id: number | string) {
  return getDatabase()
    .select()
    .from(calibrationSessions)
    .where(eq(calibrationSessions.id, Number(id)))
    .get();
}

export function requireCalibrationSession(id: number | string) {
  const session = findCalibrationSession(id);
  if (!session) throw new InputError(`There is no session with id ${id}.`, 404);
  return session;
}

/** Newest first. */
export function listCalibrationSessions() {
  return getDatabase().select().from(calibrationSessions).orderBy(desc(calibrationSessions.id)).all();
}

export function listSessionItems(sessionId: number) {
  const { sessionId: session, position } = calibrationItems;
  return getDatabase().select().from(calibrationItems).where(eq(session, sessionId)).orderBy(position).all();
}

export function requireCalibrationItem(id: string) {
  const item = getDatabase().select().from(calibrationItems).where(eq(calibrationItems.id, id)).get();
  if (!item) throw new InputError(`Item ${id} does not exist. Its call may have been deleted.`, 404);
  return item;
}

/** Oldest first. */
export function listSessionLabels(sessionId: number) {
  return getDatabase()
    .select(getTableColumns(calibrationLabels))
    .from(calibrationLabels)
    .innerJoin(calibrationItems, eq(calibrationItems.id, calibrationLabels.itemId))
    .where(eq(calibrationItems.sessionId, sessionId))
    .orderBy(calibrationLabels.id)
    .all();
}

export function countItemsBySession(): Map<number, number> {
  const { sessionId } = calibrationItems;
  const rows = getDatabase().select({ sessionId, items: count() }).from(calibrationItems).groupBy(sessionId).all();
  return new Map(rows.map((row) => [row.sessionId, row.items]));
}

/** The number of items that each rater was assigned and has answered. Includes no labels. */
export function listRaterProgress(sessionId: number) {
  const { id, sessionId: session, raters } = calibrationItems;
  const { itemId, userId, ruling } = calibrationLabels;
  return getDatabase().all<{ userId: string; name: string; given: number; done: number }>(sql`
    select asked.value as userId, (select ${users.name} from ${users} where ${users.id} = asked.value) as name,
      count(*) as given,
      sum(exists (select 1 from ${calibrationLabels} where ${itemId} = ${id} and ${userId} = asked.value and not ${ruling})) as done
    from ${calibrationItems}, json_each(${raters}) as asked
    where ${session} = ${sessionId} group by asked.value order by name`);
}

/** The number of items that each external rater has labeled. */
export function listImportedRaterProgress(sessionId: number) {
  const { itemId, rater } = calibrationLabels;
  return getDatabase()
    .select({ name: sql<string>`${rater}`, done: countDistinct(itemId) })
    .from(calibrationLabels)
    .innerJoin(calibrationItems, eq(calibrationItems.id, itemId))
    .where(and(eq(calibrationItems.sessionId, sessionId), isNotNull(rater)))
    .groupBy(rater)
    .all();
}

export function listRaterAccounts() {
  const { id, name, email, active } = users;
  return getDatabase().select({ id, name, email, active }).from(users).orderBy(name).all();
}

/** Returns the new session's id. */
export function insertCalibrationSession(session: typeof calibrationSessions.$inferInsert): number {
  return getDatabase().insert(calibrationSessions).values(session).returning().get().id;
}

export function updateCalibrationSession(id: number, changes: Partial<CalibrationSession>): void {
  getDatabase().update(calibrationSessions).set(changes).where(eq(calibrationSessions.id, id)).run();
}

export function deleteCalibrationSessionRow(id: number): void {
  getDatabase().delete(calibrationSessions).where(eq(calibrationSessions.id, id)).run();
}

export function insertCalibrationItem(item: typeof calibrationItems.$inferInsert): void {
  getDatabase().insert(calibrationItems).values(item).run();
}

export function insertCalibrationLabel(label: typeof calibrationLabels.$inferInsert): void {
  getDatabase().insert(calibrationLabels).values(label).run();
}

/** An existing turn keeps its `weight`; only its word and error counts are updated. */
export function upsertTranscribedTurn(turn: typeof transcribedTurns.$inferInsert): void {
  const { referenceWords, liveErrors, independentErrors } = turn;
  getDatabase()
    .insert(transcribedTurns)
    .values(turn)
    .onConflictDoUpdate({ target: transcribedTurns.itemId, set: { referenceWords, liveErrors, independentErrors } })
    .run();
}
