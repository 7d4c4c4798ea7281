import { closeSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import Database from "better-sqlite3";
import { getConnection } from "./client";

/** Writes a consistent copy of the database to `path`, without blocking a server that is writing to it. */
export function writeDatabaseSnapshot(path: string): void {
  const partialPath = `${path}.partial`;
  rmSync(partialPath, { force: true });
  try {
    getConnection().prepare("vacuum into ?").run(partialPath);
    const fileDescriptor = openSync(partialPath, "r+");
    fsyncSync(fileDescriptor);
    closeSync(fileDescriptor);
    renameSync(partialPath, path);
  } finally {
    rmSync(partialPath, { force: true });
  }
}

/** Opens the snapshot at `path` for writing, passes its connection to `edit`, and closes it. */
export async function editSnapshot<T>(path: string, edit: (snapshot: Database.Database) => Promise<T>): Promise<T> {
  const snapshot = new Database(path);
  try {
    snapshot.exec("pragma foreign_keys = on; pragma secure_delete = on");
    return await edit(snapshot);
  } finally {
    snapshot.close();
  }
}

/** Throws if the native module of better-sqlite3 cannot be loaded. Opens no file. */
export function assertSqliteLoads(): void {
  new Database(":memory:").close();
}

/** Throws if the `calls` table cannot be read. */
export function assertDatabaseReadable(): void {
  getConnection().prepare("select 1 from calls limit 1").get();
}

/** Returns the first error that `pragma quick_check` reports, or null if the database is intact. */
export function findDatabaseCorruption(): string | null {
  const result = String(getConnection().pragma("quick_check(1)", { simple: true }));
  return result === "ok" ? null : result;
}

export function closeDatabase(): void {
  getConnection().close();
}
