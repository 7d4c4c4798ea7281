import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach } from "vitest";
import { getConnection, getDatabase } from "@/lib/server/db/client";
import { migrateDatabase } from "@/lib/server/db/migrate";
import { users } from "@/lib/server/db/schema/users";

/** Gives each test in the file an empty, migrated data directory, in this process. */
export function setupDataDirectory() {
  let directory: string;
  beforeEach(async () => {
    directory = mkdtempSync(join(tmpdir(), "hearsay-test-"));
    process.env.HEARSAY_DATA = directory;
    await migrateDatabase();
  });
  afterEach(() => {
    getConnection().close();
    rmSync(directory, { recursive: true, force: true });
  });
}

export function addUser(id: string, role = "reviewer") {
  return getDatabase()
    .insert(users)
    .values({ id, name: id, email: `${id}@example.com`, role })
    .returning()
    .get();
}
