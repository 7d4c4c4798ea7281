import { Command, InvalidArgumentError, Option } from "commander";
import type { Tags } from "@/lib/eval/call-types";
import { getErrorMessage } from "@/lib/shared/errors";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { addImportFlags, getImportOptions, type ImportFlags } from "../import-options";
import { parseChannelNumber } from "../options";
import { printDiagnostic, printResult } from "../output";
import { readCallsAtPaths, reportInputError } from "../read-calls";
import { fetchImportSettings, ImportAbortedError, type SendOptions, sendCall } from "../send-call";

interface Options extends Omit<SendOptions, "tags">, ImportFlags {
  tag?: Tags;
  log?: string;
}

const MAX_CONCURRENT_CALLS = 4;

function addTag(value: string, tags: Tags = {}): Tags {
  const [, name, tag] = /^([^=:]+)[=:](.+)$/.exec(value) ?? [];
  if (!name || !tag) throw new InvalidArgumentError("Write it like release=v12.");
  return { ...tags, [name]: tag };
}

export default addImportFlags(new Command("import"))
  .description("Load recordings and their logs into a running server. Run it again to resume.")
  .argument("<path...>", "recordings, folders or zips")
  .addOption(new Option("--url <url>", "the server").env("HEARSAY_URL").default("http://127.0.0.1:3000"))
  .addOption(new Option("--token <token>", "with the write scope").env("HEARSAY_TOKEN").makeOptionMandatory())
  .option("--source <name>", "where the calls come from; its saved mapping, language and agent text apply")
  .option("--log <file>", "the log of a single recording")
  .option("--tag <name=value>", "a tag for every call; may be repeated", addTag)
  .option("--caller-channel <n>", "the caller's channel, 0 or 1", parseChannelNumber)
  .action(async (paths: string[], { tag: tags = {}, log, ...options }: Options) => {
    const { source } = options;
    // Logs are read here, so the source's mapping is needed before any is sent.
    const defaults = source ? await fetchImportSettings(source, options) : undefined;
    const calls = readCallsAtPaths(paths, { ...getImportOptions(options), source, defaults, log, logAlone: true });
    const counts = { added: 0, known: 0 };

    async function sendEach() {
      for await (const call of calls) {
        try {
          const { created } = await sendCall(call, { ...options, tags });
          counts[created ? "added" : "known"]++;
          const waiting = call.audio ? "" : ", without a recording";
          printDiagnostic(`${call.position} ${call.path}: ${created ? "added" : "already there"}${waiting}`);
        } catch (error) {
          if (error instanceof ImportAbortedError) throw error;
          reportInputError(`${call.path}: ${getErrorMessage(error)}`);
        }
      }
    }

    await Promise.all(Array.from({ length: MAX_CONCURRENT_CALLS }, sendEach));
    printResult(`${formatPlural(counts.added, "call")} added, ${formatCount(counts.known)} already there.`);
  });
