import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import Database from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { getDataPath } from "@/lib/shared/paths";
import { getAppContext } from "../app-context";
import { DATABASE_FILE } from "./file-names";

function openConnection(): Database.Database {
  mkdirSync(getDataPath(), { recursive: true, mode: 0o700 });
  // Restrict an existing directory only if it is empty. One with other content keeps its permissions.
  if (readdirSync(getDataPath()).length === 0) chmodSync(getDataPath(), 0o700);
  const connection = new Database(getDataPath(DATABASE_FILE));
  connection.pragma("journal_mode = WAL");
  // An acknowledged upload or label must survive a power failure.
  connection.pragma("synchronous = FULL");
  connection.pragma("foreign_keys = ON");
  // Overwrite deleted content, so that a deleted call's transcript does not remain in free pages.
  connection.pragma("secure_delete = ON");
  connection.pragma("cache_size = -65536");
  return connection;
}

/** Returns the single connection to the current data directory, which both bundles share. */
export function getConnection(): Database.Database {
  return getAppContext().connections.getOrInsertComputed(getDataPath(), openConnection);
}

const databasesByConnection = new WeakMap<Database.Database, ReturnType<typeof drizzle<Record<string, never>>>>();

export function getDatabase() {
  const connection = getConnection();
  const database = databasesByConnection.get(connection) ?? drizzle(connection, { casing: "snake_case" });
  databasesByConnection.set(connection, database);
  return database;
}
