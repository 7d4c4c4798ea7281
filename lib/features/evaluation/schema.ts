import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { CallMetrics } from "@/lib/eval/metrics/call-metrics";
import { defineIdColumn } from "@/lib/server/db/columns";
import { defineCallReference } from "@/lib/server/db/schema/calls";

/**
 * A cache: a missing row is recomputed from its report, so a migration that changes the metrics only needs to empty it.
 */
export const callMetrics = sqliteTable("call_figures", {
  callId: defineCallReference().primaryKey(),
  metrics: text("figures", { mode: "json" }).$type<CallMetrics>().notNull(),
});

/** Each call's latest change that affects a metric, including deletion. Written by database triggers. */
export const callChanges = sqliteTable("call_changes", { id: defineIdColumn(), callId: integer().notNull().unique() });
