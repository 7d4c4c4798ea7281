import { Command, Option } from "commander";
import { FLAG_KIND_NAMES, type FlagKind } from "@/lib/eval/flags";
import { LAYERS, type Layer } from "@/lib/eval/layers";
import { createBaseline } from "@/lib/features/suites/gate/baseline";
import { createGateCall, type GateCall } from "@/lib/features/suites/gate/calls";
import { createJudgePredicate, GATE_FILE, toEvalSettings } from "@/lib/features/suites/gate/config";
import { formatGateResult, type GateFormat } from "@/lib/features/suites/gate/formats";
import { hasConfiguredChecks, runGate } from "@/lib/features/suites/gate/gate";
import { createGateCheck } from "@/lib/features/suites/gate/result";
import { readBaseline, readGateConfig, writeOutput } from "../gate-files";
import { addImportFlags, type ImportFlags } from "../import-options";
import { createListParser, parseChannelNumber } from "../options";
import { EXIT, printDiagnostic, printResult, setExitCode } from "../output";

interface Options extends ImportFlags {
  config?: string;
  baseline?: string;
  saveBaseline?: string;
  failOn?: FlagKind[];
  layers?: Layer[];
  callerChannel?: number;
  reference?: string;
  format: GateFormat;
  junit?: string;
}

const UNREAD_FILES = createGateCheck({
  group: "input",
  name: "Every file could be used",
  actual: "some could not",
  expected: "all",
  reasons: ["Standard error names the files that were left out."],
});

export default addImportFlags(new Command("gate"))
  .description("Evaluate recordings, and exit 1 if they break a limit or are worse than a baseline")
  .argument("<path...>", "recordings, folders or zips, as for eval")
  .option("--config <file>", `YAML or JSON; by default ${GATE_FILE} in the folder, else here`)
  .option("--baseline <file>", "fail on any metric that is worse than in this saved run")
  .option("--save-baseline <file>", "save this run as a baseline, if it passes")
  .option(
    "--fail-on <kinds>",
    "fail if a kind of flag is raised or was not measured",
    createListParser(FLAG_KIND_NAMES),
  )
  .option("--layers <list>", `from ${LAYERS.join(", ")}`, createListParser(LAYERS))
  .option("--caller-channel <n>", "the caller's channel, 0 or 1", parseChannelNumber)
  .option("--reference <file>", "a recording of the agent at its best, for the pairwise judge")
  .addOption(new Option("--format <name>", "how to print").choices(["table", "json", "junit"]).default("table"))
  .addOption(new Option("--json", "short for --format json").implies({ format: "json" }))
  .option("--junit <file>", "also write JUnit XML to a file")
  .action(async (paths: string[], options: Options) => {
    const config = await readGateConfig(options.config, paths);
    config.fail_on = [...new Set([...config.fail_on, ...(options.failOn ?? [])])];
    // Saving replaces the config's baseline, which may not exist yet.
    const baselinePath = options.baseline ?? (options.saveBaseline ? undefined : config.baseline);
    const baseline = baselinePath ? await readBaseline(baselinePath) : undefined;
    if (!hasConfiguredChecks(config) && !baseline && !options.saveBaseline) {
      printDiagnostic("No limit, baseline or expectation was given, so every call must be free of faults.");
      config.every_call_clean = true;
    }

    const { evaluatePaths } = await import("../evaluate-paths");
    const evaluation = { ...options, layers: options.layers ?? config.layers, settings: toEvalSettings(config) };
    const calls: GateCall[] = [];
    for await (const { report, log } of evaluatePaths(paths, evaluation))
      calls.push(createGateCall(report, log, createJudgePredicate(config)));

    const result = runGate(calls, config, baseline);
    // The report must not show a pass when an input file was rejected.
    if (process.exitCode === EXIT.badInput)
      Object.assign(result, { passed: false, checks: [UNREAD_FILES, ...result.checks] });
    printResult(formatGateResult(result, options.format));
    if (!result.passed) setExitCode(EXIT.gateFailed);
    if (options.junit) await writeOutput(options.junit, formatGateResult(result, "junit"));
    if (!options.saveBaseline) return;
    if (result.passed) await writeOutput(options.saveBaseline, JSON.stringify(createBaseline(calls, config)));
    printDiagnostic(
      result.passed ? `Saved the baseline in ${options.saveBaseline}` : "No baseline was saved, as the gate failed.",
    );
  });
