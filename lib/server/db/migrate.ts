import { existsSync, mkdirSync, rmSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import Database from "better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { logger } from "@/lib/shared/logger";
import { getDataPath, getPackagePath } from "@/lib/shared/paths";
import { getConnection, getDatabase } from "./client";
import { UPGRADE_COPIES_DIRECTORY } from "./file-names";
import { lockDataDirectory } from "./lock";
import { writeDatabaseSnapshot } from "./maintenance";

const UPGRADE_COPY_TTL_MS = 14 * 24 * 3_600_000;

const getMigrationConfig = () => ({ migrationsFolder: getPackagePath("drizzle") });

/** Compares the migrations applied to `database` with this release's. Throws if it is from a newer release. */
function getSchemaState(database: Database.Database): "empty" | "behind" | "current" {
  const hasMigrationsTable = database.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get();
  const appliedTimestamp = Number(
    hasMigrationsTable ? database.prepare("select max(created_at) from __drizzle_migrations").pluck().get() : 0,
  );
  const latestTimestamp = Math.max(...readMigrationFiles(getMigrationConfig()).map(({ folderMillis }) => folderMillis));
  if (appliedTimestamp > latestTimestamp) {
    throw new InputError(`${database.name} is from a newer release of Hearsay. Upgrade Hearsay to open it.`);
  }
  if (appliedTimestamp === 0) return "empty";
  return appliedTimestamp < latestTimestamp ? "behind" : "current";
}

/** Throws an InputError if the database file at `path` has a migration that this release does not know. */
export function assertSchemaSupported(path: string): void {
  const database = new Database(path, { readonly: true });
  try {
    getSchemaState(database);
  } finally {
    database.close();
  }
}

function copyBeforeUpgrade(): string {
  const copyPath = getDataPath(UPGRADE_COPIES_DIRECTORY, `${new Date().toISOString().replaceAll(":", "-")}.db`);
  try {
    mkdirSync(getDataPath(UPGRADE_COPIES_DIRECTORY), { recursive: true });
    writeDatabaseSnapshot(copyPath);
  } catch (error) {
    throw new InputError(`The database was not upgraded, as it could not be copied first: ${getErrorMessage(error)}.`);
  }
  logger.info({ copy: copyPath }, "upgrading the database");
  return copyPath;
}

function applyMigrations(): void {
  // A migration that rebuilds a table drops the old one, and that would cascade to every row that refers to it.
  // Its own pragma cannot prevent this, because SQLite ignores it inside a transaction.
  getConnection().pragma("foreign_keys = OFF");
  try {
    migrate(getDatabase(), getMigrationConfig());
  } finally {
    getConnection().pragma("foreign_keys = ON");
  }
}

function upgradeDatabase(): void {
  const copyPath = copyBeforeUpgrade();
  try {
    applyMigrations();
  } catch (error) {
    // The migration was rolled back. If the copy were kept, a restart loop would fill the disk with copies.
    rmSync(copyPath);
    const cause = getErrorMessage((error instanceof Error && error.cause) || error);
    throw new InputError(`The database could not be upgraded, and is as it was: ${cause}.`);
  }
}

/** Creates the database, or copies it to `UPGRADE_COPIES_DIRECTORY` and migrates it in one transaction. */
export async function migrateDatabase(): Promise<void> {
  if (getSchemaState(getConnection()) === "current") return;
  let unlock: () => void;
  try {
    unlock = lockDataDirectory();
  } catch (error) {
    // A server that started concurrently may have completed the migration.
    if (getSchemaState(getConnection()) === "current") return;
    throw error;
  }
  try {
    if (getSchemaState(getConnection()) === "behind") upgradeDatabase();
    else applyMigrations();
  } finally {
    unlock();
  }
}

/** Deletes copies older than `UPGRADE_COPY_TTL_MS`, because they can contain transcripts of deleted calls. */
export async function deleteExpiredUpgradeCopies(): Promise<void> {
  if (!existsSync(getDataPath(UPGRADE_COPIES_DIRECTORY))) return;
  for (const name of await readdir(getDataPath(UPGRADE_COPIES_DIRECTORY))) {
    const copyPath = getDataPath(UPGRADE_COPIES_DIRECTORY, name);
    if ((await stat(copyPath)).mtimeMs < Date.now() - UPGRADE_COPY_TTL_MS) await rm(copyPath, { recursive: true });
  }
}
