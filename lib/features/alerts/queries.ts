import { desc, eq } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import type { AlertRule, AlertState } from "./rules";
import { type Alert, alertEvents, alerts } from "./schema";

export type AlertEvent = typeof alertEvents.$inferSelect;

export function listAlerts(): Alert[] {
  return getDatabase().select().from(alerts).orderBy(alerts.id).all();
}

export function findAlert(id: number): Alert | undefined {
  return getDatabase().select().from(alerts).where(eq(alerts.id, id)).get();
}

export function addAlert(rule: AlertRule, createdBy: string | null): void {
  getDatabase()
    .insert(alerts)
    .values({ ...rule, createdBy })
    .run();
}

export function updateAlert(id: number, changes: Partial<AlertRule & AlertState>): void {
  getDatabase().update(alerts).set(changes).where(eq(alerts.id, id)).run();
}

export function deleteAlert(id: number): void {
  getDatabase().delete(alerts).where(eq(alerts.id, id)).run();
}

export function listRecentAlertEvents(limit: number): AlertEvent[] {
  return getDatabase().select().from(alertEvents).orderBy(desc(alertEvents.id)).limit(limit).all();
}

export function findAlertEvent(id: number): AlertEvent | undefined {
  return getDatabase().select().from(alertEvents).where(eq(alertEvents.id, id)).get();
}

export function addAlertEvent(event: typeof alertEvents.$inferInsert): AlertEvent {
  return getDatabase().insert(alertEvents).values(event).returning().get();
}

export function updateAlertEvent(id: number, changes: Pick<AlertEvent, "delivery" | "error">): void {
  getDatabase().update(alertEvents).set(changes).where(eq(alertEvents.id, id)).run();
}
