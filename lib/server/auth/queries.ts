import { and, count, desc, eq, isNull } from "drizzle-orm";
import { getDatabase } from "../db/client";
import { auditLog } from "../db/schema/audit";
import { apiTokens } from "../db/schema/users";

export type AuditEntry = typeof auditLog.$inferSelect;

export interface AuditFilter {
  act?: AuditEntry["act"] | null;
  call?: number | null;
}

export function insertAuditEntry(entry: typeof auditLog.$inferInsert): void {
  getDatabase().insert(auditLog).values(entry).run();
}

export function listAuditEntries({ act, call }: AuditFilter, limit: number, offset = 0) {
  const condition = and(act ? eq(auditLog.act, act) : undefined, call ? eq(auditLog.callId, call) : undefined);
  return {
    total: getDatabase().select({ total: count() }).from(auditLog).where(condition).get()?.total ?? 0,
    entries: getDatabase()
      .select()
      .from(auditLog)
      .where(condition)
      .orderBy(desc(auditLog.id))
      .limit(limit)
      .offset(offset)
      .all(),
  };
}

export function insertToken(token: typeof apiTokens.$inferInsert): void {
  getDatabase().insert(apiTokens).values(token).run();
}

/** Returns the token with `tokenHash`, unless it is revoked. */
export function findActiveToken(tokenHash: string) {
  return getDatabase()
    .select()
    .from(apiTokens)
    .where(and(eq(apiTokens.tokenHash, tokenHash), isNull(apiTokens.revokedAt)))
    .get();
}

export function recordTokenUse(id: number): void {
  getDatabase().update(apiTokens).set({ lastUsedAt: Date.now() }).where(eq(apiTokens.id, id)).run();
}
