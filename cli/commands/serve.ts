import { Command, Option } from "commander";
import { createFirstAdminLink } from "@/lib/features/accounts/invitations";
import { type ServeOptions, startServer } from "@/lib/features/operations/serve";
import { getPublicUrl } from "@/lib/server/public-url";
import { registerNextExternals } from "../next-externals";
import { createDataOption, createRedisOption, DEFAULT_SLOTS, parseWholeNumber, selectDataDirectory } from "../options";
import { printResult } from "../output";
import { createStopSignal } from "../process-lifetime";

export default new Command("serve")
  .description("Run the dashboard and its local workers.")
  .addOption(
    new Option("--port <n>", "the port; 0 picks a free one").env("PORT").argParser(parseWholeNumber).default(3000),
  )
  .addOption(new Option("--host <address>", "the address to listen on").env("HEARSAY_HOST").default("127.0.0.1"))
  .addOption(createDataOption())
  .option("--workers <n>", "calls evaluated at once on this machine", parseWholeNumber, DEFAULT_SLOTS)
  .addOption(createRedisOption())
  .option("--dev", "reload pages as their source changes", false)
  .action(async ({ data, ...options }: ServeOptions & { data: string }) => {
    selectDataDirectory(data);
    registerNextExternals();
    const stop = await startServer(options);
    createStopSignal().addEventListener("abort", () => stop().finally(() => process.exit()));

    const link = createFirstAdminLink();
    if (link) printResult(`Create the first admin account with this one-time link:\n\n  ${link}\n`);
    printResult(`Hearsay is running at ${getPublicUrl()}`);
  });
