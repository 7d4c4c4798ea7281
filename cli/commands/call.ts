import { Command, InvalidArgumentError, Option } from "commander";
import { REPLY_TIMEOUT_MS } from "@/lib/features/test-calls/live/scenario";
import type { CallOptions } from "../run-test-calls";

export default new Command("call")
  .description("Play a caller's turns to a Gemini Live agent, and record the call")
  .addOption(
    new Option("--say <clip>", "a caller's turn; repeat for each. Its true text may sit beside it as a .txt file")
      .argParser((clip: string, earlier: string[] = []) => [...earlier, clip])
      .conflicts(["scenario", "suite"]),
  )
  .addOption(new Option("--scenario <file>", "turns with their text, barge-in times and noise").conflicts("suite"))
  .option("--suite <file>", "several scenarios, each written as NAME.wav and NAME.json")
  .requiredOption("--out <dir>", "where to write call.wav and call.json")
  .option("--profile <file>", "the agent (default: Alex)")
  .option("--model <id>", "a Live model in place of the profile's")
  .option("--release <tag>", "the release tag (default: the profile's name and a hash of its settings)")
  .option("--reply-timeout <seconds>", "how long to wait for each reply", parseSeconds, REPLY_TIMEOUT_MS / 1000)
  .action(async (options: CallOptions) => {
    await (await import("../run-test-calls")).runTestCalls(options);
  });

function parseSeconds(value: string): number {
  if (Number(value) >= 1 && Number(value) <= 300) return Number(value);
  throw new InvalidArgumentError("It must be a number from 1 to 300.");
}
