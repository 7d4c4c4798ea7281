import { and, desc, eq, lt, ne } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { type Delivery, deliveries, type Source, sources } from "../schema";

const DELIVERY_RETENTION_MS = 30 * 24 * 3_600_000;
const MAX_RECENT_DELIVERIES = 10;

export function listWebhookSources(): Source[] {
  return getDatabase().select().from(sources).orderBy(sources.id).all();
}

export function findSource(key: { id: number } | { hook: string }): Source | undefined {
  const condition = "id" in key ? eq(sources.id, key.id) : eq(sources.hook, key.hook);
  return getDatabase().select().from(sources).where(condition).get();
}

export function insertSource(source: typeof sources.$inferInsert): Source {
  return getDatabase().insert(sources).values(source).returning().get();
}

export function updateSource(id: number, changes: Partial<Source>): void {
  getDatabase().update(sources).set(changes).where(eq(sources.id, id)).run();
}

export function deleteSource(id: number): void {
  getDatabase().delete(sources).where(eq(sources.id, id)).run();
}

/** Keeps only the latest `ignored` delivery of a source, which is enough to show that its webhooks arrive. */
export function insertDelivery(delivery: typeof deliveries.$inferInsert): Delivery {
  const isIgnored = and(eq(deliveries.sourceId, delivery.sourceId), eq(deliveries.state, "ignored"));
  if (delivery.state === "ignored") getDatabase().delete(deliveries).where(isIgnored).run();
  return getDatabase().insert(deliveries).values(delivery).returning().get();
}

export function findDelivery(id: number): Delivery | undefined {
  return getDatabase().select().from(deliveries).where(eq(deliveries.id, id)).get();
}

export function updateDelivery(id: number, changes: Partial<Delivery>): void {
  getDatabase().update(deliveries).set(changes).where(eq(deliveries.id, id)).run();
}

export function listRecentDeliveries(sourceId: number) {
  const { id, callId, event, state, message, createdAt } = deliveries;
  return getDatabase()
    .select({ id, callId, event, state, message, createdAt, callName: calls.name })
    .from(deliveries)
    .leftJoin(calls, eq(calls.id, callId))
    .where(eq(deliveries.sourceId, sourceId))
    .orderBy(desc(id))
    .limit(MAX_RECENT_DELIVERIES)
    .all();
}

/** The deliveries whose call is still waiting for a recording that could not be fetched. */
export function listFailedFetches(sourceId: number) {
  return getDatabase()
    .select({ id: deliveries.id, callId: calls.id })
    .from(deliveries)
    .innerJoin(calls, eq(calls.id, deliveries.callId))
    .where(and(eq(deliveries.sourceId, sourceId), eq(deliveries.state, "failed"), eq(calls.status, "waiting")))
    .all();
}

export function deleteExpiredDeliveries(): void {
  const isFinished = ne(deliveries.state, "fetching");
  getDatabase()
    .delete(deliveries)
    .where(and(isFinished, lt(deliveries.createdAt, Date.now() - DELIVERY_RETENTION_MS)))
    .run();
}
