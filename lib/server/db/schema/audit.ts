import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { AUDITED_ACTS } from "../../auth/audit-params";
import { defineCreatedAtColumn, defineIdColumn } from "../columns";

/** Records each playback, export and deletion. Entries outlive their calls, so they contain no transcript text. */
export const auditLog = sqliteTable(
  "audit_log",
  {
    id: defineIdColumn(),
    createdAt: defineCreatedAtColumn(),
    /** A user's email address, a token's name, or "retention". */
    actor: text().notNull(),
    act: text().$type<(typeof AUDITED_ACTS)[number]>().notNull(),
    callId: integer(),
    /** The request path. */
    detail: text(),
  },
  (table) => [index("audit_log_act").on(table.act), index("audit_log_call").on(table.callId)],
);
