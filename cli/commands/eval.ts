import { Command, Option } from "commander";
import type { CallLog } from "@/lib/eval/call-log";
import { FLAG_KIND_NAMES, type FlagKind } from "@/lib/eval/flags";
import { LAYERS, LOCAL_LAYERS } from "@/lib/eval/layers";
import type { Report } from "@/lib/eval/report";
import { formatPlural } from "@/lib/shared/format";
import type { EvaluateOptions } from "../evaluate-paths";
import { formatReport } from "../format-report";
import { addImportFlags } from "../import-options";
import { createListParser, parseChannelNumber } from "../options";
import { EXIT, printDiagnostic, printResult, setExitCode } from "../output";

interface Options extends EvaluateOptions {
  failOn?: FlagKind[];
  json?: boolean;
}

export default addImportFlags(new Command("eval"))
  .description("Evaluate recordings, with no server or database")
  .argument("<path...>", "recordings, folders or zips; each recording is paired with its log by name or id")
  .option("--log <file>", "the log of a single recording")
  .addOption(
    new Option("--layers <list>", `from ${LAYERS.join(", ")}`)
      .argParser(createListParser(LAYERS))
      .default(LOCAL_LAYERS, LOCAL_LAYERS.join(",")),
  )
  .option("--caller-channel <n>", "the caller's channel, 0 or 1", parseChannelNumber)
  .option(
    "--fail-on <kinds>",
    "exit 1 if a kind of flag is raised or was not measured",
    createListParser(FLAG_KIND_NAMES),
  )
  .option("--reference <file>", "a recording of the agent at its best, for the pairwise judge")
  .option("--json", "print one report a line")
  .action(async (paths: string[], options: Options) => {
    const { evaluatePaths } = await import("../evaluate-paths");
    const flagCounts: number[] = [];
    for await (const { report, path, log } of evaluatePaths(paths, options)) {
      printResult(options.json ? JSON.stringify(report) : `${formatReport(report)}\n`);
      flagCounts.push(report.flags.length);
      for (const failure of await findGateFailures(report, log, options.failOn)) {
        printDiagnostic(`Failed: ${path}: ${failure}`);
        setExitCode(EXIT.gateFailed);
      }
    }
    if (options.json || flagCounts.length < 2) return;
    const flags = flagCounts.reduce((sum, count) => sum + count);
    printResult(
      `${formatPlural(flagCounts.length, "call")}, ${flagCounts.filter(Boolean).length} flagged, ${formatPlural(flags, "flag")}`,
    );
  });

/** Applies the gate's rules. No calibration status is available here, so judges' flags are excluded. */
async function findGateFailures(report: Report, log: CallLog | null, kinds: FlagKind[] = []): Promise<string[]> {
  if (kinds.length === 0) return [];
  const { getFlagKindFailure, createGateCall } = await import("@/lib/features/suites/gate/calls");
  const call = createGateCall(report, log, () => false);
  return kinds.flatMap((kind) => getFlagKindFailure(call, kind) ?? []);
}
