import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import yauzl from "yauzl";
import { getErrorMessage, InputError, isDiskFull, isInputError } from "@/lib/shared/errors";
import { formatBytes } from "@/lib/shared/format";
import { getFileKind, hasGeneralPurposeExtension } from "./file-kinds";
import { checkCount, getMaxFileBytes, MAX_ZIP_UNPACKED_BYTES } from "./limits";
import { createScratchPath, type StoredFile } from "./stored-file";

/** Extracts a zip's recordings and logs to random names in `scratchDirectory`. Nested zips are skipped. */
export async function unpackZip(zip: StoredFile, scratchDirectory: string): Promise<StoredFile[]> {
  const files: StoredFile[] = [];
  try {
    const archive = await yauzl.openPromise(zip.location, { autoClose: false });
    try {
      for (const entry of await selectImportableEntries(archive)) {
        const location = await createScratchPath(scratchDirectory);
        files.push({ path: `${zip.path.replace(/\.zip$/i, "")}/${entry.fileName}`, location });
        // yauzl fails an entry that turns out longer than it declared, so the limit holds.
        await pipeline(await archive.openReadStreamPromise(entry), createWriteStream(location));
      }
      return files;
    } finally {
      archive.close();
    }
  } catch (error) {
    await Promise.all(files.map(({ location }) => rm(location, { force: true })));
    if (isDiskFull(error)) throw error;
    if (isInputError(error)) throw new InputError(`${zip.path}: ${error.message}`, error.status);
    throw new InputError(`${zip.path}: The zip cannot be read (${getErrorMessage(error)}).`);
  }
}

async function selectImportableEntries(archive: yauzl.ZipFile): Promise<yauzl.Entry[]> {
  checkCount(archive.entryCount, "zip entries");
  const entries: yauzl.Entry[] = [];
  for await (const entry of archive.eachEntry()) {
    const kind = getFileKind(entry.fileName);
    // An application's large `.log` file is no reason to refuse the calls beside it.
    if (hasGeneralPurposeExtension(entry.fileName) && entry.uncompressedSize > getMaxFileBytes(entry.fileName))
      continue;
    if (kind && kind !== "archive" && !entry.fileName.endsWith("/")) entries.push(entry);
  }
  if (entries.length === 0) throw new InputError("The zip holds no recording or log.");
  const encrypted = entries.find((entry) => entry.isEncrypted());
  if (encrypted) throw new InputError(`${encrypted.fileName} is encrypted with a password.`);
  const oversized = entries.find((entry) => entry.uncompressedSize > getMaxFileBytes(entry.fileName));
  if (oversized)
    throw new InputError(
      `${oversized.fileName} is over the limit of ${formatBytes(getMaxFileBytes(oversized.fileName))}.`,
      413,
    );
  const totalBytes = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (totalBytes > MAX_ZIP_UNPACKED_BYTES) {
    throw new InputError(
      `The zip unpacks to ${formatBytes(totalBytes)}, more than the limit of ${formatBytes(MAX_ZIP_UNPACKED_BYTES)}.`,
      413,
    );
  }
  return entries;
}
