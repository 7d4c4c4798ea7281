import { createHash } from "node:crypto";
import { access, constants, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { encodeTestCallWav } from "@/lib/features/test-calls/live/audio-files";
import { type AgentProfile, agentProfileSchema, DEFAULT_AGENT_PROFILE } from "@/lib/features/test-calls/live/profile";
import { runScenario, type ScenarioRun } from "@/lib/features/test-calls/live/run-scenario";
import { hasReferenceText, type Scenario } from "@/lib/features/test-calls/live/scenario";
import {
  readProfile,
  readScenario,
  readScenarioClip,
  readScenarioSuite,
} from "@/lib/features/test-calls/live/scenario-files";
import { buildTestCallLog, generateTestCallId, toSlug } from "@/lib/features/test-calls/live/test-log";
import { parsePayload } from "@/lib/importers/fields";
import { createGeminiClient, readGeminiEnvironment } from "@/lib/providers/gemini-client";
import { getErrorMessage, InputError, isInputError } from "@/lib/shared/errors";
import { formatClock } from "@/lib/shared/format";
import { EXIT, printDiagnostic, printResult, setExitCode } from "./output";

export interface CallOptions {
  say?: string[];
  scenario?: string;
  suite?: string;
  out: string;
  profile?: string;
  model?: string;
  release?: string;
  replyTimeout: number;
}

interface PlannedCall {
  scenario: Scenario;
  /** The path of its files, without an extension. */
  stem: string;
  tags: Record<string, string>;
}

/** Every file is read, and the output directory created, before the first call is paid for. */
export async function runTestCalls(options: CallOptions): Promise<void> {
  const planned = await planCalls(options);
  const base = options.profile ? await readProfile(options.profile) : DEFAULT_AGENT_PROFILE;
  const profile = parsePayload(agentProfileSchema, { ...base, model: options.model ?? base.model });
  const client = createGeminiClient(readGeminiEnvironment());
  await prepareOutputDirectory(options.out);

  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const run = { profile, clientFor: () => client, replyTimeoutMs: options.replyTimeout * 1000, signal: stop.signal };
  const release = options.release ?? computeReleaseTag(profile);
  for (const call of planned) {
    if (stop.signal.aborted) break;
    try {
      await runTestCall({ ...call, tags: { release, ...call.tags } }, run);
    } catch (error) {
      if (!isInputError(error)) throw error;
      printDiagnostic(`hearsay: ${error.message}`);
      setExitCode(EXIT.badInput);
    }
  }
  // The SDK gives no way to drop a socket whose peer is unresponsive, and that socket would keep the process alive.
  setTimeout(() => process.exit(), 1000).unref();
}

async function runTestCall({ scenario, stem, tags }: PlannedCall, run: Omit<ScenarioRun, "clips">): Promise<void> {
  const { name, clips } = scenario;
  if (!hasReferenceText(clips) && clips.some((clip) => clip.text)) {
    printDiagnostic(`${name}: some turns have no true text, so the call gets no reference and no true WER.`);
  }
  const onTurn = (index: number) => printDiagnostic(`${name}: turn ${index + 1} of ${clips.length}`);
  const { call, events, unanswered } = await runScenario({ ...run, clips, onTurn });
  const { recorder, startedAt, failure } = call;
  if (recorder.recordedMs > 0) {
    const log = buildTestCallLog({ id: generateTestCallId(name), startedAt, profile: run.profile, tags }, events);
    await writeFile(`${stem}.wav`, encodeTestCallWav(recorder.audio()));
    await writeFile(`${stem}.json`, `${JSON.stringify(log, null, 2)}\n`);
    printResult(`${stem}.wav\n${stem}.json`);
  }
  if (failure) throw new InputError(`${name}: cut short at ${formatClock(recorder.recordedMs)}. ${failure}`);
  for (const index of unanswered) printDiagnostic(`${name}: turn ${index + 1} got no reply.`);
}

async function planCalls({ say, scenario: scenarioPath, suite: suitePath, out }: CallOptions): Promise<PlannedCall[]> {
  const stem = join(out, "call");
  if (suitePath) {
    const suite = await readScenarioSuite(suitePath);
    return suite.scenarios.map((scenario) => ({
      scenario,
      stem: join(out, toSlug(scenario.name)),
      tags: { suite: suite.name, scenario: scenario.name },
    }));
  }
  if (scenarioPath) {
    const scenario = await readScenario(scenarioPath);
    return [{ scenario, stem, tags: { scenario: scenario.name } }];
  }
  if (!say) throw new InputError("Give the caller's turns with --say, --scenario or --suite.");
  const clips = await Promise.all(say.map((path) => readScenarioClip(path)));
  return [{ scenario: { name: "call", clips }, stem, tags: {} }];
}

async function prepareOutputDirectory(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true });
    await access(path, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot write to ${path}: ${getErrorMessage(error)}`);
  }
}

/** Any change to a profile makes another release. */
function computeReleaseTag(profile: AgentProfile): string {
  return `${toSlug(profile.name)}-${createHash("sha256").update(JSON.stringify(profile)).digest("hex").slice(0, 7)}`;
}
