import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "../columns";
import { defineCallReference } from "./calls";

/** Queued, running and failed jobs. A job's row is deleted in the transaction that stores its result. */
export const jobs = sqliteTable(
  "jobs",
  {
    id: defineIdColumn(),
    kind: text().notNull(),
    /** A newer job with the same key replaces this one. */
    key: text().unique(),
    callId: defineCallReference(),
    payload: defineJsonColumn<unknown>(),
    /** Lower runs first. */
    priority: integer().notNull(),
    state: text().$type<"queued" | "running" | "failed">().notNull().default("queued"),
    runAt: integer().notNull(),
    /** `attempts` counts claims and `failures` counts reported errors. A killed worker increments only `attempts`. */
    attempts: integer().notNull().default(0),
    failures: integer().notNull().default(0),
    error: text(),
    worker: text(),
    lease: text().unique(),
    leaseExpiresAt: integer(),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [
    index("jobs_next").on(table.state, table.kind, table.priority, table.id),
    index("jobs_call").on(table.callId),
  ],
);

export type Job = typeof jobs.$inferSelect;
