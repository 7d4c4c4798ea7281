import { existsSync } from "node:fs";
import { stat, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { DOWNLOADED_MODELS } from "@/lib/eval/models/all";
import {
  type DownloadableModel,
  findCorruptModelFiles,
  getModelsDirectory,
  listMissingModelFiles,
} from "@/lib/eval/models/store";
import { readProviderSettings } from "@/lib/features/evaluation/provider-settings";
import { loadTranscriptionForm, testRecognizer } from "@/lib/features/evaluation/transcription-settings";
import { testProviderConnection } from "@/lib/features/judges/models";
import { DATABASE_FILE } from "@/lib/server/db/file-names";
import { assertSqliteLoads, findDatabaseCorruption } from "@/lib/server/db/maintenance";
import { getErrorMessage } from "@/lib/shared/errors";
import { getDataPath } from "@/lib/shared/paths";

/** Enough for the largest upload with its playback copy. */
const MIN_FREE_GB = 5;

/** Returns a status message, or throws an error that states the problem and its remedy. */
type InstallationCheck = () => string | Promise<string>;

export interface InstallationCheckResult {
  name: string;
  ok: boolean;
  message: string;
}

function createNativeModuleCheck(load: () => Promise<unknown>, remedy: string): InstallationCheck {
  return () =>
    load().then(
      () => "loads",
      (error: unknown) => Promise.reject(new Error(`${getErrorMessage(error).split("\n")[0]} ${remedy}`)),
    );
}

async function checkModel(model: DownloadableModel): Promise<string> {
  const [invalidFile] = [...listMissingModelFiles(model), ...(await findCorruptModelFiles(model))];
  if (invalidFile)
    throw new Error(`${invalidFile.name} is missing or damaged in ${getModelsDirectory()}. Run \`hearsay models\`.`);
  return "present, checksums match";
}

async function checkDisk(): Promise<string> {
  let directory = getDataPath();
  while (!existsSync(directory)) directory = dirname(directory);
  const { bavail, bsize } = await statfs(directory);
  const freeGb = (bavail * bsize) / 1e9;
  if (freeGb < MIN_FREE_GB) throw new Error(`Only ${freeGb.toFixed(1)} GB is free; keep ${MIN_FREE_GB} GB or more.`);
  return `${freeGb.toFixed(0)} GB free`;
}

async function checkDataDirectory(): Promise<string> {
  const isAccessibleToOthers = process.platform !== "win32" && ((await stat(getDataPath())).mode & 0o077) !== 0;
  if (isAccessibleToOthers) throw new Error(`Other users can open ${getDataPath()}. Run chmod 700 on it.`);
  const corruption = findDatabaseCorruption();
  if (corruption !== null) throw new Error(`The database is damaged (${corruption}). Restore a backup.`);
  return `${getDataPath()} is private and its database is sound`;
}

/** Contacts the provider only if `isEnabled` returns true, and sends it no call data. */
function createProviderCheck(isEnabled: () => boolean, test: () => Promise<string>): InstallationCheck {
  return async () => (isEnabled() ? `${await test()} answers` : "off");
}

const INSTALL_CHECKS: Record<string, InstallationCheck> = {
  SQLite: createNativeModuleCheck(async () => assertSqliteLoads(), "Run `npm rebuild better-sqlite3`."),
  "ONNX Runtime": createNativeModuleCheck(
    () => import("onnxruntime-node"),
    "It has no build for Intel Macs or Alpine.",
  ),
  "Audio decoder": createNativeModuleCheck(() => import("node-av"), "Install again with optional dependencies."),
  ...Object.fromEntries(DOWNLOADED_MODELS.map((model) => [model.label, () => checkModel(model)])),
  Disk: checkDisk,
};

const DATA_CHECKS: Record<string, InstallationCheck> = {
  "Data folder": checkDataDirectory,
  Gemini: createProviderCheck(
    () => readProviderSettings().gemini.judges || readProviderSettings().gemini.test_calls,
    () => testProviderConnection(readProviderSettings(), "gemini"),
  ),
  "OpenAI-compatible judge": createProviderCheck(
    () => readProviderSettings().openai.judges,
    () => testProviderConnection(readProviderSettings(), "openai"),
  ),
  "Remote recogniser": createProviderCheck(
    () => loadTranscriptionForm().remote.provider !== "none",
    () => testRecognizer(loadTranscriptionForm()),
  ),
};

export async function* runInstallationChecks(): AsyncGenerator<InstallationCheckResult> {
  const hasData = existsSync(getDataPath(DATABASE_FILE));
  const checksWithoutData = { "Data folder": () => `none at ${getDataPath()} yet, so no provider is on` };
  for (const [name, check] of Object.entries({ ...INSTALL_CHECKS, ...(hasData ? DATA_CHECKS : checksWithoutData) })) {
    try {
      yield { name, ok: true, message: await check() };
    } catch (error) {
      yield { name, ok: false, message: getErrorMessage(error) };
    }
  }
}
