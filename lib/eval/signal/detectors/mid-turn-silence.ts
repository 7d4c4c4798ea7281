import { formatDuration } from "@/lib/shared/format";
import { hasGeneratedAgentText } from "../../call-log";
import { getDurationMs, hasOverlap, type Span } from "../../span";
import { listTimedAgentLines } from "../log-times";
import {
  MID_TURN_SILENCE_CONTEXT_MS,
  MID_TURN_SILENCE_MAJOR_RATIO,
  MID_TURN_SILENCE_SATURATION_MS,
  MID_TURN_SILENCE_TO_FILLER_MAX_RATIO,
  MID_TURN_SILENCE_UNLOGGED_CONFIDENCE,
  NEW_LINE_TIMESTAMP_TOLERANCE_MS,
  REPROMPT_MIN_SILENCE_MS,
  REPROMPT_MIN_SILENCE_RATIO,
} from "../parameters";
import { findOverlappingSpans } from "../spans";
import {
  computeConfidence,
  describeToolWait,
  getSpeakerTurns,
  type SignalDetector,
  type SignalDetectorContext,
} from "./detector";

const REPROMPT =
  /\b(?:(?:are you|you) (?:still )?there|can you hear me|i (?:didn['’]t|did not|can['’]t) (?:hear|catch))\b/i;
const HOLD_REQUEST =
  /\b(?:(?:one|a|just a) (?:moment|second|sec|minute)|hold on|bear with me|let me (?:check|look|see|pull))\b/i;

export const detectMidTurnSilence: SignalDetector = (context) => {
  const { signal, conversation, thresholds, findToolWait, log } = context;
  const fillers = signal.not_speech.agent.filter(({ kind }) => kind === "tone" || kind === "music");
  const falseStops = new Set(conversation.falseStops.map(({ agent }) => agent.end_ms));
  const isInsideLoggedReply = log && hasGeneratedAgentText(log) ? createReplyPredicate(context) : null;

  const isInsideReply = (pause: Span) => {
    const { getRecognizedText } = context.spokenText;
    const textBefore = getRecognizedText("agent", {
      start_ms: pause.start_ms - MID_TURN_SILENCE_CONTEXT_MS,
      end_ms: pause.start_ms,
    });
    const textAfter = getRecognizedText("agent", {
      start_ms: pause.end_ms,
      end_ms: pause.end_ms + MID_TURN_SILENCE_CONTEXT_MS,
    });
    if (REPROMPT.test(textAfter)) return false;
    // An agent that waits for a tool is not waiting for the caller.
    if (isInsideLoggedReply) return isInsideLoggedReply(pause) || findToolWait(pause) !== null;
    if (textBefore.endsWith("?")) return false;
    return (
      HOLD_REQUEST.test(textBefore) ||
      getDurationMs(pause) <
        Math.max(REPROMPT_MIN_SILENCE_MS, REPROMPT_MIN_SILENCE_RATIO * thresholds.mid_turn_silence_ms)
    );
  };

  return getSpeakerTurns(context, "agent")
    .flatMap((turn) => turn.pauses)
    .filter((pause) => getDurationMs(pause) >= thresholds.mid_turn_silence_ms && !falseStops.has(pause.start_ms))
    .filter(
      (pause) =>
        !fillers.some(
          (sound) =>
            hasOverlap(sound, pause) &&
            getDurationMs(sound) > getDurationMs(pause) / MID_TURN_SILENCE_TO_FILLER_MAX_RATIO,
        ),
    )
    .filter(isInsideReply)
    .map((pause) => {
      const silence_ms = getDurationMs(pause);
      const tool = describeToolWait(findToolWait(pause));
      return {
        ...pause,
        ch: "agent",
        severity: silence_ms >= MID_TURN_SILENCE_MAJOR_RATIO * thresholds.mid_turn_silence_ms ? "major" : "minor",
        confidence: isInsideLoggedReply
          ? computeConfidence(silence_ms - thresholds.mid_turn_silence_ms, MID_TURN_SILENCE_SATURATION_MS)
          : MID_TURN_SILENCE_UNLOGGED_CONFIDENCE,
        message: `The agent went silent for ${formatDuration(silence_ms)} in the middle of a reply${tool.clause}.`,
        evidence: { silence_ms, ...tool.evidence },
      };
    });
};

/** Tests whether one logged line spans a pause, by the lines' words or else their timestamps. Null if it has neither. */
function createReplyPredicate({ log, spokenText }: SignalDetectorContext): ((pause: Span) => boolean) | null {
  if (spokenText.isAgentTranscribed && spokenText.agentLines.length > 0) {
    return (pause) =>
      findOverlappingSpans(spokenText.agentLines, pause).some(
        (line) => line.start_ms < pause.start_ms && line.end_ms > pause.end_ms,
      );
  }
  const lines = listTimedAgentLines(log);
  if (lines.length === 0) return null;
  return (pause) =>
    !lines.some(({ t_ms }) => t_ms > pause.start_ms && t_ms < pause.end_ms + NEW_LINE_TIMESTAMP_TOLERANCE_MS);
}
