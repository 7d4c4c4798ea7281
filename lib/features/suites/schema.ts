import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { flags } from "@/lib/features/calls/schema";
import { defineCreatedAtColumn } from "@/lib/server/db/columns";
import { defineUserReference } from "@/lib/server/db/schema/users";

/** A confirmed failure in a named regression suite. */
export const regressionCases = sqliteTable(
  "regression_cases",
  {
    suite: text().notNull(),
    flagId: integer()
      .notNull()
      .references(() => flags.id, { onDelete: "cascade" }),
    userId: defineUserReference(),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [primaryKey({ columns: [table.suite, table.flagId] }), index("regression_cases_flag").on(table.flagId)],
);
