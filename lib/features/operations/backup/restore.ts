import { rename } from "node:fs/promises";
import { join } from "node:path";
import { DATABASE_FILE } from "@/lib/server/db/file-names";
import { lockDataDirectory } from "@/lib/server/db/lock";
import { assertSchemaSupported } from "@/lib/server/db/migrate";
import { InputError } from "@/lib/shared/errors";
import { getDataPath } from "@/lib/shared/paths";
import { copyWithChecksum, fillEmptyDirectory, isFileNotFoundError, runConcurrently } from "./files";
import { type BackupManifest, readManifest } from "./manifest";

/** Restores the backup at `source` into the empty data directory, and verifies each file's checksum. */
export async function restoreBackup(source: string): Promise<BackupManifest> {
  const manifest = await readManifest(source);

  async function restoreFile(path: string, targetPath = getDataPath(path)): Promise<void> {
    const checksum = await copyWithChecksum(join(source, path), targetPath).catch((error: unknown) => {
      throw isFileNotFoundError(error) ? new InputError(`The backup has lost ${path}. Nothing was restored.`) : error;
    });
    if (checksum !== manifest.files[path])
      throw new InputError(`The backup's ${path} is damaged. Nothing was restored.`);
  }

  await fillEmptyDirectory(getDataPath(), async () => {
    const unlock = lockDataDirectory();
    try {
      // The database is renamed last, so an interrupted restore cannot be mistaken for a complete one.
      const partialDatabasePath = getDataPath(`${DATABASE_FILE}.partial`);
      await restoreFile(DATABASE_FILE, partialDatabasePath);
      assertSchemaSupported(join(source, DATABASE_FILE));
      const otherPaths = Object.keys(manifest.files).filter((path) => path !== DATABASE_FILE);
      await runConcurrently(otherPaths, restoreFile);
      await rename(partialDatabasePath, getDataPath(DATABASE_FILE));
    } finally {
      unlock();
    }
  });
  return manifest;
}
