import { createHash, randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { getErrorMessage } from "@/lib/shared/errors";

export interface ModelFile {
  /** The path relative to the model's directory. */
  name: string;
  /** Pinned to a revision. */
  url: string;
  sha256: string;
  bytes: number;
}

export interface DownloadableModel {
  /** Also the name of its directory. */
  id: string;
  label: string;
  files: ModelFile[];
}

/** Receives a one-line progress message for display. */
export type ProgressCallback = (message: string) => void;

const CONNECT_TIMEOUT_MS = 15_000;

export function getModelsDirectory(): string {
  return process.env.HEARSAY_MODELS ?? join(homedir(), ".cache", "hearsay", "models");
}

export function buildHubUrl(repository: string, revision: string, path: string): string {
  return `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${repository}/resolve/${revision}/${path}`;
}

export function listMissingModelFiles(model: DownloadableModel, directory = getModelsDirectory()): ModelFile[] {
  return model.files.filter((file) => !existsSync(join(directory, model.id, file.name)));
}

/** Downloads the missing files of `model` into `directory`, and returns the model's own subdirectory. */
export async function ensureModel(
  model: DownloadableModel,
  onProgress?: ProgressCallback,
  directory = getModelsDirectory(),
): Promise<string> {
  for (const file of listMissingModelFiles(model, directory)) {
    try {
      await downloadModelFile(file, join(directory, model.id, file.name), (percent) =>
        onProgress?.(`Downloading ${model.label} (${file.name}): ${percent}%`),
      );
    } catch (error) {
      throw new Error(
        `${model.label} is not installed and could not be downloaded from ${new URL(file.url).host} (${getErrorMessage(error)}). ` +
          "Run `hearsay models FOLDER` on a machine with a network, copy the folder here and set HEARSAY_MODELS to it.",
      );
    }
  }
  return join(directory, model.id);
}

async function downloadModelFile(
  file: ModelFile,
  targetPath: string,
  onPercent: (percent: number) => void,
): Promise<void> {
  const connectController = new AbortController();
  const timer = setTimeout(() => connectController.abort(new Error("no answer")), CONNECT_TIMEOUT_MS);
  const response = await fetch(file.url, { signal: connectController.signal }).finally(() => clearTimeout(timer));
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);

  await mkdir(dirname(targetPath), { recursive: true });
  const partialPath = `${targetPath}.${randomUUID()}.part`;
  const hash = createHash("sha256");
  async function* trackChunks(chunks: AsyncIterable<Uint8Array>) {
    let receivedBytes = 0;
    let reportedPercent = -1;
    for await (const chunk of chunks) {
      hash.update(chunk);
      receivedBytes += chunk.length;
      const percent = Math.floor((receivedBytes / file.bytes) * 10) * 10;
      if (percent > reportedPercent) onPercent(percent);
      reportedPercent = percent;
      yield chunk;
    }
  }
  try {
    await pipeline(trackChunks(response.body), createWriteStream(partialPath));
    if (hash.digest("hex") !== file.sha256) throw new Error("the download does not match its checksum");
    await rename(partialPath, targetPath);
  } finally {
    await rm(partialPath, { force: true });
  }
}

/** The model's files that are present and do not match their checksums. */
export async function findCorruptModelFiles(
  model: DownloadableModel,
  directory = getModelsDirectory(),
): Promise<ModelFile[]> {
  const missing = listMissingModelFiles(model, directory);
  const corruptFiles = [];
  for (const file of model.files.filter((candidate) => !missing.includes(candidate))) {
    const content = await readFile(join(directory, model.id, file.name));
    if (createHash("sha256").update(content).digest("hex") !== file.sha256) corruptFiles.push(file);
  }
  return corruptFiles;
}
