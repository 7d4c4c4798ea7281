import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { DATABASE_FILE } from "@/lib/server/db/file-names";
import { InputError } from "@/lib/shared/errors";

/** Written last, so a directory without it is an incomplete backup. */
const MANIFEST_FILE = "backup.json";

const relativePathSchema = z
  .string()
  .refine((path) => path.split(/[/\\]/).every((part) => part !== "" && part !== ".."));

const manifestSchema = z.object({
  release: z.string(),
  created_at: z.string(),
  calls: z.int(),
  /** Each file's SHA-256, by its path relative to the data directory. */
  files: z.record(relativePathSchema, z.string()).refine((files) => DATABASE_FILE in files),
});

export type BackupManifest = z.infer<typeof manifestSchema>;

export function writeManifest(directory: string, manifest: BackupManifest): Promise<void> {
  return writeFile(join(directory, MANIFEST_FILE), `${JSON.stringify(manifest, null, 1)}\n`, { flush: true });
}

export async function readManifest(directory: string): Promise<BackupManifest> {
  try {
    return manifestSchema.parse(JSON.parse(await readFile(join(directory, MANIFEST_FILE), "utf8")));
  } catch {
    throw new InputError(`${directory} is not a finished backup: its ${MANIFEST_FILE} is missing or damaged.`);
  }
}
