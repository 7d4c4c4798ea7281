import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Speaker } from "@/lib/eval/span";
import { defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "@/lib/server/db/columns";
import { defineCallReference } from "@/lib/server/db/schema/calls";
import { defineUserReference } from "@/lib/server/db/schema/users";
import type { FlagFilter } from "./filter";

export const callAssignments = sqliteTable("call_assignments", {
  callId: defineCallReference().primaryKey(),
  userId: defineUserReference().notNull(),
});

/** Assigns to `userId` every current and future flag that matches `filter`, unless its call has an assignee. */
export const filterAssignments = sqliteTable("filter_assignments", {
  id: defineIdColumn(),
  filter: defineJsonColumn<FlagFilter>().notNull(),
  userId: defineUserReference().notNull(),
});

/** Append-only corrections of transcript lines. An empty `text` retracts the line's correction. */
export const corrections = sqliteTable(
  "corrections",
  {
    id: defineIdColumn(),
    callId: defineCallReference().notNull(),
    ch: text().$type<Speaker>().notNull(),
    start_ms: integer().notNull(),
    end_ms: integer().notNull(),
    /** The line's text when it was corrected. */
    original: text().notNull(),
    text: text().notNull(),
    userId: defineUserReference().notNull(),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [index("corrections_call").on(table.callId)],
);
