import { computeTokenCostUsd, type Price, type TokenCounts } from "@/lib/providers/prices";
import type { Report } from "../report";
import type { Span } from "../span";
import { computeClipDurationMs } from "./audio/clips";
import { buildPairwiseQuestion } from "./audio/pairwise";
import { chooseClips } from "./audio/select";
import { buildAuditQuestion, cutAuditClip } from "./audio/voice-audit";
import {
  AUDIO_TOKENS_PER_SECOND,
  AUDIT_RATIONALE_COUNT,
  BYTES_PER_TOKEN,
  MIN_JUDGED_SPEECH_MS,
  THINKING_TOKENS_PER_REQUEST,
  TOKENS_PER_RATIONALE,
} from "./parameters";
import { buildModelRequest, type JudgeQuestion, measureRequestInput } from "./question";
import type { JudgePlan } from "./settings";
import { buildTextQuestion, listEnabledCriteria } from "./text/judge";
import { buildJudgeTimeline } from "./text/timeline";
import type { JudgeName } from "./types";

interface PlannedRequest {
  judge: JudgeName;
  tokens: TokenCounts;
}

function planRequest(question: JudgeQuestion<unknown>, rationaleCount: number): PlannedRequest {
  const { textBytes, audioSeconds } = measureRequestInput(buildModelRequest(question));
  const tokens = {
    text_in: textBytes / BYTES_PER_TOKEN,
    audio_in: audioSeconds * AUDIO_TOKENS_PER_SECOND,
    out: THINKING_TOKENS_PER_REQUEST + rationaleCount * TOKENS_PER_RATIONALE,
  };
  return { judge: question.judge, tokens };
}

/** The requests that judging a call would make with an empty cache, and a reference as long as each clip. */
export function planRequests(report: Report, plan: JudgePlan, callKey: string): PlannedRequest[] {
  const createPlaceholderAudio = ({ spans }: { spans: Span[] }) => ({
    wav: new Uint8Array(),
    duration_ms: computeClipDurationMs(spans),
  });
  const requests: PlannedRequest[] = [];
  const timeline = buildJudgeTimeline(report);
  const criterionCount = listEnabledCriteria(plan).length;
  if (criterionCount > 0 && timeline.length > 0)
    requests.push(planRequest(buildTextQuestion(timeline, plan), criterionCount));

  const speech = createPlaceholderAudio(cutAuditClip(report));
  if (!report.separate_speakers || speech.duration_ms < MIN_JUDGED_SPEECH_MS) return requests;
  if (plan.voice_audit) requests.push(planRequest(buildAuditQuestion(speech), AUDIT_RATIONALE_COUNT));
  for (const { clip } of chooseClips(report, plan, callKey)) {
    const oneOrder = plan.dimensions.map((dimension) =>
      planRequest(buildPairwiseQuestion(dimension, createPlaceholderAudio(clip), createPlaceholderAudio(clip)), 1),
    );
    requests.push(...oneOrder, ...oneOrder);
  }
  return requests;
}

/** Sums the count and cost of `requests`. A judge with no entry in `prices` has no enabled model, and is skipped. */
export function estimateJudgingCost(requests: PlannedRequest[], prices: { text?: Price; audio?: Price }) {
  const costs = requests.flatMap(({ judge, tokens }) => {
    const price = judge === "text" ? prices.text : prices.audio;
    return price ? [computeTokenCostUsd(tokens, price)] : [];
  });
  return { requests: costs.length, costUsd: costs.reduce((sum, cost) => sum + cost, 0) };
}
