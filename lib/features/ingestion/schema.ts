import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "@/lib/server/db/columns";
import { defineCallReference } from "@/lib/server/db/schema/calls";
import type { DeliveryState, PlatformName } from "./webhooks/platform-names";

/** A platform account that sends us webhooks. */
export const sources = sqliteTable("sources", {
  id: defineIdColumn(),
  platform: text().$type<PlatformName>().notNull(),
  name: text().notNull(),
  /** The last part of its webhook's URL. */
  hook: text().notNull().unique(),
  secret: text().notNull(),
  apiKey: text().notNull(),
  /** Empty for the platform's default API URL. */
  apiUrl: text().notNull(),
  /** Recording hosts that an admin allowed in addition to the platform's own. */
  hosts: defineJsonColumn<string[]>().notNull(),
  callerChannel: integer(),
  createdAt: defineCreatedAtColumn(),
});

export type Source = typeof sources.$inferSelect;

/** The outcome of each webhook request. The body is not stored, as it contains prompts and secrets. */
export const deliveries = sqliteTable(
  "deliveries",
  {
    id: defineIdColumn(),
    sourceId: integer()
      .notNull()
      .references(() => sources.id, { onDelete: "cascade" }),
    callId: defineCallReference(),
    event: text().notNull(),
    state: text().$type<DeliveryState>().notNull(),
    message: text(),
    /** Candidate URLs in order of preference. Emptied once the recording has been fetched. */
    recordingUrls: defineJsonColumn<string[]>().notNull().default([]),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [index("deliveries_source").on(table.sourceId), index("deliveries_call").on(table.callId)],
);

export type Delivery = typeof deliveries.$inferSelect;
