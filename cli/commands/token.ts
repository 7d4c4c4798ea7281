import { Command, Option } from "commander";
import { TOKEN_SCOPES, type TokenScope } from "@/lib/server/auth/roles";
import { createToken } from "@/lib/server/auth/tokens";
import { migrateDatabase } from "@/lib/server/db/migrate";
import { createDataOption, selectDataDirectory } from "../options";
import { printResult } from "../output";

export default new Command("token")
  .description("Print a new API token.")
  .addOption(createDataOption())
  .option("--name <name>", "what it is for", "Command line")
  .addOption(new Option("--scopes <scope...>", "what it may do").choices(TOKEN_SCOPES).default(["read", "write"]))
  .action(async ({ data, name, scopes }: { data: string; name: string; scopes: TokenScope[] }) => {
    selectDataDirectory(data);
    await migrateDatabase();
    printResult(createToken({ name, scopes }, null));
  });
