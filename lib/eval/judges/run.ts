import { getErrorMessage } from "@/lib/shared/errors";
import type { Report } from "../report";
import type { EvalSettings } from "../settings";
import { computeClipDurationMs, listAgentSpeech } from "./audio/clips";
import { concatenateClipAudio } from "./audio/concatenate";
import { comparePair } from "./audio/pairwise";
import { createReferencePicker } from "./audio/references";
import { createAudioPart } from "./audio/render";
import { chooseClips } from "./audio/select";
import { auditVoice } from "./audio/voice-audit";
import { JudgeClient } from "./client";
import { MIN_JUDGED_SPEECH_MS } from "./parameters";
import { type AskJudge, NotJudgedError } from "./question";
import type { JudgeServices, ReadClip } from "./services";
import { judgeText, listEnabledCriteria } from "./text/judge";
import type { JudgeMeasurements, JudgeName, NotJudged, PairwiseComparison } from "./types";
import { extractAgentWords } from "./words";

export interface JudgingInput {
  /** Unique among calls. It seeds the sampling of unflagged calls. */
  callKey: string;
  report: Report;
  tags: Record<string, string>;
  readClip: ReadClip;
  settings: EvalSettings;
  services: JudgeServices;
}

/** Runs `task`. If it rejects, records the reason in `not_judged` and resolves to null. */
type JudgeTaskRunner = <Result>(judge: JudgeName, task: () => Promise<Result>) => Promise<Result | null>;

function requireAgentSpeech(report: Report): void {
  if (!report.separate_speakers) {
    throw new NotJudgedError("not-possible", "The agent has no channel of its own, so its voice cannot be sent alone.");
  }
  if (computeClipDurationMs(listAgentSpeech(report)) < MIN_JUDGED_SPEECH_MS) {
    throw new NotJudgedError("not-possible", "The agent says too little to judge its voice.");
  }
}

async function compareClips(
  input: JudgingInput,
  ask: AskJudge,
  tryJudge: JudgeTaskRunner,
): Promise<PairwiseComparison[]> {
  const { callKey, report, tags, readClip, services } = input;
  const { plan } = input.settings.judges;
  const chosenClips = chooseClips(report, plan, callKey);
  if (chosenClips.length === 0) return [];
  const call = {
    call_id: callKey,
    tags,
    words: extractAgentWords(report.events),
    previousComparisons: report.judges.comparisons,
  };
  const pickReference = createReferencePicker(services.references(), call);

  const comparisons: PairwiseComparison[] = [];
  for (const chosenClip of chosenClips) {
    const picked = pickReference(chosenClip.clip);
    if (!picked) continue;
    const { source, reference, shared_words_ratio } = picked;
    const clipPcm = await concatenateClipAudio(chosenClip.clip.spans, readClip);
    const referencePcm = await concatenateClipAudio(reference.spans, source.readClip);
    const rate = Math.min(clipPcm.sampleRate, referencePcm.sampleRate);
    const pair = { clip: createAudioPart(clipPcm, rate), reference: createAudioPart(referencePcm, rate) };
    const compared = plan.dimensions.map((dimension) =>
      tryJudge("pairwise", async () => ({
        id: `${dimension}-${chosenClip.focus.start_ms}`,
        dimension,
        ...chosenClip,
        reference,
        shared_words_ratio,
        ...(await comparePair(dimension, pair, ask)),
      })),
    );
    comparisons.push(...(await Promise.all(compared)).flatMap((comparison) => comparison ?? []));
  }
  if (!chosenClips.every(({ clip }) => pickReference(clip))) {
    await tryJudge("pairwise", () => Promise.reject(new NotJudgedError("no-reference", services.referenceHint)));
  }
  return comparisons;
}

/**
 * Runs the provider judges on one evaluated call. Each failure is listed in `not_judged`, and the other results are
 * kept.
 */
export async function runJudges(input: JudgingInput): Promise<JudgeMeasurements> {
  const { report, readClip, services } = input;
  const { plan } = input.settings.judges;
  const client = new JudgeClient(services);
  const failures = new Map<string, NotJudged>();

  const tryJudge: JudgeTaskRunner = (judge, task) =>
    task().catch((error: unknown) => {
      const reason = getErrorMessage(error);
      failures.set(`${judge} ${reason}`, {
        judge,
        cause: error instanceof NotJudgedError ? error.code : "failed",
        reason,
      });
      return null;
    });

  const runJudge = <Result>(judge: JudgeName, isEnabled: boolean, task: (ask: AskJudge) => Promise<Result>) =>
    isEnabled
      ? tryJudge(judge, async () => {
          const model = judge === "text" ? services.models.text : services.models.audio;
          if (!model) throw new NotJudgedError("not-possible", "The audio judges need Gemini, which is not turned on.");
          if (judge !== "text") requireAgentSpeech(report);
          return task(client.bindModel(model));
        })
      : null;

  const [verdicts, voice_audit, comparisons] = await Promise.all([
    runJudge("text", listEnabledCriteria(plan).length > 0, (ask) => judgeText(report, plan, ask)),
    runJudge("voice_audit", plan.voice_audit, (ask) => auditVoice(report, readClip, ask)),
    runJudge("pairwise", plan.pairwise, (ask) => compareClips(input, ask, tryJudge)),
  ]);
  const not_judged = [...failures].sort(([a], [b]) => a.localeCompare(b)).map(([, failure]) => failure);
  return { verdicts: verdicts ?? [], comparisons: comparisons ?? [], voice_audit, not_judged, ...client.getUsage() };
}
