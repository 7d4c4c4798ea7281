import { mkdirSync } from "node:fs";
import Database from "better-sqlite3";
import { InputError } from "@/lib/shared/errors";
import { getDataPath } from "@/lib/shared/paths";
import { getAppContext } from "../app-context";
import { LOCK_FILE } from "./file-names";

/** Long enough for another process to finish creating the database or shutting down. */
const LOCK_TIMEOUT_MS = 3000;

/**
 * Acquires an exclusive lock on the data directory and returns the function that releases it. It is SQLite's lock on an
 * empty file, so the operating system releases it however the process exits.
 */
export function lockDataDirectory(): () => void {
  const directory = getDataPath();
  if (getAppContext().dataDirectoryLocks.has(directory)) return () => {};
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const lock = new Database(getDataPath(LOCK_FILE), { timeout: LOCK_TIMEOUT_MS });
  try {
    lock.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    lock.close();
    if (!(error instanceof Database.SqliteError) || error.code !== "SQLITE_BUSY") throw error;
    throw new InputError(`Another Hearsay server is using ${directory}. Stop it first, or choose another with --data.`);
  }
  getAppContext().dataDirectoryLocks.set(directory, lock);
  return () => {
    getAppContext().dataDirectoryLocks.delete(directory);
    lock.close();
  };
}
