import { hostname, tmpdir } from "node:os";
import { Command, Option } from "commander";
import { InputError } from "@/lib/shared/errors";
import { runWorker } from "@/lib/worker/worker";
import { createRedisOption, DEFAULT_SLOTS, parseWholeNumber } from "../options";
import { createStopSignal } from "../process-lifetime";

interface Options {
  url: string;
  token: string;
  redisUrl?: string;
  workers: number;
  name: string;
}

export default new Command("worker")
  .description("Evaluate calls for a server, from any machine that can reach it.")
  .addOption(new Option("--url <url>", "the server").env("HEARSAY_URL").makeOptionMandatory())
  .addOption(new Option("--token <token>", "with the worker scope").env("HEARSAY_TOKEN").makeOptionMandatory())
  .addOption(createRedisOption())
  .option("--workers <n>", "calls evaluated at once", parseWholeNumber, DEFAULT_SLOTS)
  .option("--name <name>", "shown in Settings > Jobs", `${hostname()}:${process.pid}`)
  .action(async ({ url, token, workers, name, redisUrl }: Options) => {
    if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
      throw new InputError("Write the server's URL like https://hearsay.example.com; --url must use http or https.");
    }
    if (workers < 1) throw new InputError(`--workers must be at least 1, not ${workers}.`);
    const server = { url, token: token.trim() };
    // Redis connections may still be trying to reconnect.
    await runWorker({
      server,
      name,
      slots: workers,
      redisUrl,
      scratchRoot: tmpdir(),
      stopSignal: createStopSignal(),
    }).finally(() => setTimeout(() => process.exit(), 500).unref());
  });
