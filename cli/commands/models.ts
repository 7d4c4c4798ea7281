import { copyFile, mkdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { DOWNLOADED_MODELS } from "@/lib/eval/models/all";
import {
  type DownloadableModel,
  ensureModel,
  findCorruptModelFiles,
  getModelsDirectory,
  listMissingModelFiles,
} from "@/lib/eval/models/store";
import { getErrorMessage } from "@/lib/shared/errors";
import { EXIT, printDiagnostic, printResult, setExitCode } from "../output";

async function installModel(model: DownloadableModel, directory: string): Promise<void> {
  await mkdir(join(directory, model.id), { recursive: true });
  for (const { name } of await findCorruptModelFiles(model, directory)) await rm(join(directory, model.id, name));
  const unavailableFiles = [...listMissingModelFiles(model), ...(await findCorruptModelFiles(model))];
  for (const { name } of listMissingModelFiles(model, directory).filter((file) => !unavailableFiles.includes(file))) {
    await copyFile(join(getModelsDirectory(), model.id, name), join(directory, model.id, name));
  }
  await ensureModel(model, printDiagnostic, directory);
}

export default new Command("models")
  .description(
    "Put every model in a folder, checked against its checksum, to use or to copy to a machine with no network.",
  )
  .argument("[folder]", "where to put them", getModelsDirectory())
  .action(async (directory: string) => {
    for (const model of DOWNLOADED_MODELS) {
      try {
        await installModel(model, directory);
        printResult(`${model.label}: ready in ${resolve(directory, model.id)}`);
      } catch (error) {
        printDiagnostic(getErrorMessage(error));
        setExitCode(EXIT.badInput);
      }
    }
  });
