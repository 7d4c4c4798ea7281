import { Command } from "commander";
import { runInstallationChecks } from "@/lib/features/operations/doctor";
import { createDataOption, selectDataDirectory } from "../options";
import { EXIT, printResult, setExitCode } from "../output";

export default new Command("doctor")
  .description("Check the native modules, models, disk, data folder and any provider that is turned on.")
  .addOption(createDataOption())
  .action(async ({ data }: { data: string }) => {
    selectDataDirectory(data);
    for await (const { name, ok, message } of runInstallationChecks()) {
      printResult(`${ok ? "ok  " : "FAIL"}  ${name}: ${message}`);
      if (!ok) setExitCode(EXIT.gateFailed);
    }
  });
