import { and, eq } from "drizzle-orm";
import type { CallLog } from "@/lib/eval/call-log";
import { type Measurements, parseStoredMeasurements } from "@/lib/eval/measurements";
import type { Report } from "@/lib/eval/report";
import { getDatabase } from "@/lib/server/db/client";
import { type Call, callLogs, calls, evaluations } from "@/lib/server/db/schema/calls";
import { InputError } from "@/lib/shared/errors";

export function findCall(id: number): Call | undefined {
  return getDatabase().select().from(calls).where(eq(calls.id, id)).get();
}

/** Throws 404 if no call has `id`, which may be an unvalidated URL parameter. */
export function requireCall(id: number | string): Call {
  const call = findCall(Number(id));
  if (!call) throw new InputError(`There is no such call (id ${id}). It may have been deleted.`, 404);
  return call;
}

export function findUnconfirmedCallIds(source: string): number[] {
  const condition = and(eq(calls.source, source), eq(calls.rolesUnconfirmed, true));
  return getDatabase()
    .select({ id: calls.id })
    .from(calls)
    .where(condition)
    .all()
    .map(({ id }) => id);
}

export function updateCall(id: number, changes: Partial<Call>): void {
  getDatabase().update(calls).set(changes).where(eq(calls.id, id)).run();
}

export function getCallLog(callId: number): CallLog | null {
  return getDatabase().select().from(callLogs).where(eq(callLogs.callId, callId)).get()?.log ?? null;
}

export function saveCallLog(callId: number, log: CallLog): void {
  getDatabase()
    .insert(callLogs)
    .values({ callId, log })
    .onConflictDoUpdate({ target: callLogs.callId, set: { log } })
    .run();
}

export function getCallReport(callId: number): Report | null {
  const row = getDatabase()
    .select({ report: evaluations.report })
    .from(evaluations)
    .where(eq(evaluations.callId, callId))
    .get();
  return row?.report ?? null;
}

/** Returns null if the call has no evaluation. Throws if its measurements are invalid or from a later release. */
export function getCallMeasurements(callId: number): Measurements | null {
  const { measurements } = evaluations;
  const row = getDatabase().select({ measurements }).from(evaluations).where(eq(evaluations.callId, callId)).get();
  return row ? parseStoredMeasurements(row.measurements, callId) : null;
}

export function saveEvaluation(callId: number, measurements: Measurements, report: Report): void {
  const values = { measurements, report, evaluatedAt: Date.now() };
  getDatabase()
    .insert(evaluations)
    .values({ callId, ...values })
    .onConflictDoUpdate({ target: evaluations.callId, set: values })
    .run();
}
