import { integer, text } from "drizzle-orm/sqlite-core";

/** Ids are never reused, so a link to a deleted row cannot resolve to another row. */
export const defineIdColumn = () => integer().primaryKey({ autoIncrement: true });

/** Epoch milliseconds, set when the row is written. */
export const defineCreatedAtColumn = () => integer().notNull().$defaultFn(Date.now);

export const defineJsonColumn = <T>() => text({ mode: "json" }).$type<T>();

export const defineBooleanColumn = () => integer({ mode: "boolean" });
