import { Command } from "commander";
import { createPasswordResetLink } from "@/lib/features/accounts/users";
import { migrateDatabase } from "@/lib/server/db/migrate";
import { createDataOption, selectDataDirectory } from "../options";
import { printResult } from "../output";

export default new Command("reset-password")
  .description("Print a one-time link that sets a new password, for an admin who is locked out.")
  .argument("<email>")
  .addOption(createDataOption())
  .action(async (email: string, { data }: { data: string }) => {
    selectDataDirectory(data);
    await migrateDatabase();
    printResult(createPasswordResetLink(email, null));
  });
