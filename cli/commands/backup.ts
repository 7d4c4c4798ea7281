import { resolve } from "node:path";
import { Command } from "commander";
import { createBackup } from "@/lib/features/operations/backup/backup";
import { formatPlural } from "@/lib/shared/format";
import { createDataOption, selectDataDirectory } from "../options";
import { EXIT, printDiagnostic, printResult, setExitCode } from "../output";

export default new Command("backup")
  .description("Copy everything that an install holds. The server may be running.")
  .argument("<folder>", "a new or empty folder")
  .addOption(createDataOption())
  .action(async (directory: string, { data }: { data: string }) => {
    selectDataDirectory(data);
    const { calls, callIdsWithoutAudio } = await createBackup(resolve(directory));
    printResult(`Backed up ${formatPlural(calls, "call")} to ${resolve(directory)}`);
    if (callIdsWithoutAudio.length === 0) return;
    const ids = callIdsWithoutAudio.slice(0, 10).join(", ");
    printDiagnostic(
      `hearsay: The data folder has lost the audio of ${formatPlural(callIdsWithoutAudio.length, "call")} (ids include ${ids}).`,
    );
    setExitCode(EXIT.badInput);
  });
