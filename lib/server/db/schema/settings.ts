import { sqliteTable, text } from "drizzle-orm/sqlite-core";
import { defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "../columns";
import { defineUserReference } from "./users";

export const settings = sqliteTable("settings", {
  key: text().primaryKey(),
  value: defineJsonColumn<unknown>().notNull(),
});

/** When each setting changed. Values are omitted, because some contain API keys. */
export const settingChanges = sqliteTable("setting_changes", {
  id: defineIdColumn(),
  key: text().notNull(),
  userId: defineUserReference(),
  createdAt: defineCreatedAtColumn(),
});
