import { basename } from "node:path";
import { readGeminiEnvironment } from "@/lib/providers/gemini-client";
import { createGeminiModel } from "@/lib/providers/gemini-model";
import { findPrice } from "@/lib/providers/prices";
import { providerSettingsSchema } from "@/lib/providers/settings";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { getSpanSamples, getSpeakerChannel } from "../audio/channels";
import { decodeRecording } from "../audio/decode";
import type { Recording } from "../audio/types";
import { buildReport } from "../build-report";
import { measureCall } from "../evaluate";
import type { Report } from "../report";
import { DEFAULT_SETTINGS } from "../settings";
import { type JudgingInput, runJudges } from "./run";
import type { JudgeServices, ReadClip, ReferenceSource } from "./services";
import { createMemoryBudget, createMemoryCache } from "./services";
import type { JudgeMeasurements } from "./types";

type CallJudge = (
  call: Pick<JudgingInput, "report" | "tags" | "settings"> & { recording: Recording },
) => Promise<JudgeMeasurements>;

function createAgentClipReader(recording: Recording, report: Report): ReadClip {
  const channel = getSpeakerChannel("agent", report);
  return async (span) => ({ samples: getSpanSamples(recording, channel, span), sampleRate: recording.sampleRate });
}

/** Loads a reference: the unflagged agent turns of a two-channel call, or all the speech of a mono file. */
async function loadReference(path: string): Promise<ReferenceSource> {
  const recording = await decodeRecording({ path }).catch((error: unknown) => {
    throw new InputError(`${path}: ${getErrorMessage(error)}`);
  });
  const call = { callId: basename(path), log: null, settings: DEFAULT_SETTINGS };
  const measurements = await measureCall({ ...call, recording, alignment: {}, layers: ["signal"] });
  const report = buildReport({ ...call, measurements });
  const monoTurns = measurements.signal.speech.caller.map((span) => ({ ...span, ch: "agent" as const }));
  return {
    origin: "file",
    call_id: call.callId,
    report: report.separate_speakers ? report : { ...report, turns: monoTurns, flags: [] },
    tags: {},
    readClip: createAgentClipReader(recording, report),
  };
}

/** Judges for the command line. The cache and the budget last for one run. */
export async function createJudgeFromEnvironment({
  referencePath,
}: {
  referencePath?: string;
} = {}): Promise<CallJudge> {
  const model = createGeminiModel(readGeminiEnvironment());
  const { prices, daily_budget_usd } = providerSettingsSchema.parse({});
  const budgetUsd = Number(process.env.HEARSAY_JUDGE_BUDGET_USD || daily_budget_usd);
  if (!(budgetUsd >= 0)) {
    throw new InputError(
      `HEARSAY_JUDGE_BUDGET_USD must be a number of dollars, 0 or more, not "${process.env.HEARSAY_JUDGE_BUDGET_USD}".`,
    );
  }
  if (process.env.HEARSAY_JUDGE_BUDGET_USD && !findPrice(model.name, prices)) {
    throw new InputError(`No budget can be kept for ${model.name}, as its price is unknown.`);
  }
  const references = referencePath ? [await loadReference(referencePath)] : [];
  const services: JudgeServices = {
    models: { text: model, audio: model },
    prices,
    cache: createMemoryCache(),
    budget: createMemoryBudget(budgetUsd),
    references: () => references,
    referenceHint: "There is no clip to compare with. Pass --reference with 3 s or more of the agent at its best.",
  };
  return ({ recording, ...call }) =>
    runJudges({
      ...call,
      callKey: call.report.call_id,
      readClip: createAgentClipReader(recording, call.report),
      services,
    });
}
