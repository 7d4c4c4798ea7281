import { Command, CommanderError } from "commander";
import { getErrorMessage, isInputError } from "@/lib/shared/errors";
import { RELEASE } from "@/lib/shared/release";
import { EXIT, printDiagnostic, setExitCode } from "./output";

// Each command loads only when it is the one asked for, which keeps start-up short.
const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  serve: () => import("./commands/serve"),
  worker: () => import("./commands/worker"),
  backup: () => import("./commands/backup"),
  restore: () => import("./commands/restore"),
  eval: () => import("./commands/eval"),
  gate: () => import("./commands/gate"),
  wer: () => import("./commands/wer"),
  agreement: () => import("./commands/agreement"),
  call: () => import("./commands/call"),
  import: () => import("./commands/import"),
  token: () => import("./commands/token"),
  doctor: () => import("./commands/doctor"),
  models: () => import("./commands/models"),
  "reset-password": () => import("./commands/reset-password"),
  evaluator: () => import("./commands/evaluator"),
};

const program = new Command("hearsay")
  .description("Review calls with voice agents against the recording.")
  .version(RELEASE)
  .exitOverride();

const requestedCommands = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
for (const [name, load] of requestedCommands.length > 0 ? requestedCommands : Object.entries(COMMANDS)) {
  program.addCommand((await load()).default.exitOverride(), { hidden: name === "evaluator" });
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());
// Next.js logs each uncaught error, so an unhandled one from a closed standard error would loop forever.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) {
    printDiagnostic(
      `hearsay: ${isInputError(error) || !(error instanceof Error) ? getErrorMessage(error) : error.stack}`,
    );
    setExitCode(EXIT.badInput);
  } else if (error.exitCode !== 0) setExitCode(EXIT.badInput);
}
