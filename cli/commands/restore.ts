import { resolve } from "node:path";
import { Command } from "commander";
import { restoreBackup } from "@/lib/features/operations/backup/restore";
import { formatPlural } from "@/lib/shared/format";
import { getDataPath } from "@/lib/shared/paths";
import { createDataOption, selectDataDirectory } from "../options";
import { printResult } from "../output";

export default new Command("restore")
  .description("Bring a backup back into a new or empty data folder.")
  .argument("<folder>", "what `hearsay backup` wrote")
  .addOption(createDataOption())
  .action(async (directory: string, { data }: { data: string }) => {
    selectDataDirectory(data);
    const { calls, created_at } = await restoreBackup(resolve(directory));
    printResult(`Restored ${formatPlural(calls, "call")}, as of ${created_at}, to ${getDataPath()}`);
  });
