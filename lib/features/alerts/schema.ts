import { integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { MetricName } from "@/lib/eval/metrics/metrics";
import { defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "@/lib/server/db/columns";
import { defineUserReference } from "@/lib/server/db/schema/users";

export const alerts = sqliteTable("alerts", {
  id: defineIdColumn(),
  metric: text().$type<MetricName>().notNull(),
  limit: real().notNull(),
  windowHours: integer().notNull(),
  minCalls: integer().notNull(),
  /** Each `key:value`, as in a filter. */
  tags: defineJsonColumn<string[]>().notNull(),
  createdBy: defineUserReference(),

  // State from the latest check.
  value: real(),
  calls: integer().notNull().default(0),
  firingSince: integer(),
  /** The timestamp at which a firing alert's metric returned within its limit. */
  recoveringSince: integer("calm_since"),
});

export type Alert = typeof alerts.$inferSelect;

/** One row each time an alert starts firing. */
export const alertEvents = sqliteTable("alert_events", {
  id: defineIdColumn(),
  message: text().notNull(),
  /** The path of the Trends page that charts the metric. */
  path: text().notNull(),
  delivery: text().$type<"no-webhook" | "waiting" | "posted" | "failed">().notNull(),
  error: text(),
  createdAt: defineCreatedAtColumn(),
});
