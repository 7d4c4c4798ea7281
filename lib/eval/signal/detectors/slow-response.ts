import { formatDuration } from "@/lib/shared/format";
import { getDurationMs, hasOverlap, type Span, toSpan } from "../../span";
import { listTimedAgentLines, listTimedLiveLines } from "../log-times";
import {
  GOODBYE_LOOKBACK_MS,
  GOODBYE_MAX_MS,
  SLOW_RESPONSE_SATURATION_MS,
  UNANSWERED_CONFIDENCE,
  UNANSWERED_MAX_FLAG_MS,
} from "../parameters";
import { findOverlappingSpans } from "../spans";
import type { Turn } from "../types";
import {
  computeConfidence,
  type DetectorFinding,
  describeToolWait,
  getSpeakerTurns,
  type SignalDetector,
  type SignalDetectorContext,
} from "./detector";
import { findStuckTones } from "./stuck-tone";

const GOODBYE = /\b(bye|good-?bye?|take care|have an? \w+( \w+){0,3} (day|evening|night|weekend|one))\b/i;
const THANKS = /\b(thanks?|cheers|(you|to you) (too|as well)|that'?s (all|it|everything))\b/i;

const ASSENT = /^\W*((ok(ay)?|al(?:l )?right|great|perfect|wonderful|got it)\W*){1,3}$/i;

export const detectSlowResponse: SignalDetector = (context) => {
  const tones = findStuckTones(context);
  const isSlow = (wait: Span) =>
    getDurationMs(wait) >= context.thresholds.slow_response_ms && !tones.some((tone) => hasOverlap(tone, wait));
  return [
    ...context.gaps.filter(isSlow).map((gap) => createLateFinding(context, gap)),
    ...findUnansweredWaits(context)
      .filter(isSlow)
      .map((wait) => createUnansweredFinding(context, wait)),
  ];
};

function createLateFinding({ thresholds, findToolWait }: SignalDetectorContext, gap: Span): DetectorFinding {
  const gap_ms = getDurationMs(gap);
  const tool = describeToolWait(findToolWait(gap));
  return {
    ...toSpan(gap),
    ch: "agent",
    severity: gap_ms >= thresholds.slow_response_critical_ms ? "critical" : "major",
    confidence: computeConfidence(gap_ms - thresholds.slow_response_ms, SLOW_RESPONSE_SATURATION_MS),
    message: `The agent took ${formatDuration(gap_ms)} to reply${tool.clause}.`,
    evidence: { gap_ms, ...tool.evidence },
  };
}

function createUnansweredFinding(
  { thresholds, findToolWait, durationMs }: SignalDetectorContext,
  wait: Span,
): DetectorFinding {
  const waited_ms = getDurationMs(wait);
  const tool = describeToolWait(findToolWait(wait));
  const endClause = wait.end_ms === durationMs ? "the recording ends" : "the caller spoke again";
  return {
    start_ms: wait.start_ms,
    end_ms: Math.min(wait.end_ms, wait.start_ms + UNANSWERED_MAX_FLAG_MS),
    ch: "agent",
    severity: waited_ms >= thresholds.slow_response_critical_ms ? "critical" : "major",
    confidence: UNANSWERED_CONFIDENCE,
    message: `The agent did not answer in the ${formatDuration(waited_ms)} before ${endClause}${tool.clause}.`,
    evidence: { waited_ms, answered: false, ...tool.evidence },
  };
}

/** The silences after caller turns that no reply ends. Of consecutive unanswered turns, only the first counts. */
function findUnansweredWaits(context: SignalDetectorContext): Span[] {
  const replies = context.conversation.floor.agent;
  const turns = getSpeakerTurns(context, "caller");
  const waits = turns.map((turn, index) => {
    const next = turns[index + 1];
    const wait = { start_ms: turn.end_ms, end_ms: next?.start_ms ?? context.durationMs };
    return findOverlappingSpans(replies, wait).length > 0 || (!next && isGoodbye(context, turn)) ? null : wait;
  });
  return waits.filter((wait, index): wait is Span => wait !== null && !waits[index - 1]);
}

function isGoodbye({ log, spokenText }: SignalDetectorContext, turn: Turn): boolean {
  const lastExchange = { start_ms: turn.start_ms - GOODBYE_LOOKBACK_MS, end_ms: turn.end_ms };
  if (GOODBYE.test(spokenText.getRecognizedText("agent", lastExchange))) return true;
  // Not simply the last line, which may be a later noise that the recognizer transcribed.
  const getDistanceFromEndMs = (line: { t_ms: number; end_ms?: number }) =>
    Math.abs((line.end_ms ?? line.t_ms) - turn.end_ms);
  const [callerLine] = listTimedLiveLines(log)
    .filter((line) => line.ch === "caller" && (line.end_ms ?? line.t_ms) > turn.start_ms)
    .sort((a, b) => getDistanceFromEndMs(a) - getDistanceFromEndMs(b));
  const agentLine = listTimedAgentLines(log).findLast((line) => line.t_ms < turn.start_ms);
  if (agentLine && GOODBYE.test(agentLine.generated)) return true;
  const isEnglish = log?.language?.toLowerCase().startsWith("en") ?? true;
  const texts = [callerLine?.text ?? "", spokenText.getRecognizedText("caller", turn)].filter(Boolean);
  return texts.length > 0 && isEnglish
    ? texts.some((text) => [GOODBYE, THANKS, ASSENT].some((closing) => closing.test(text)))
    : getDurationMs(turn) < GOODBYE_MAX_MS;
}
