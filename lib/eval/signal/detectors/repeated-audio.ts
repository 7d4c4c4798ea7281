import { formatDuration } from "@/lib/shared/format";
import { getDurationMs, hasOverlap } from "../../span";
import {
  REPEATED_AUDIO_BASE_CORRELATION,
  REPEATED_AUDIO_MAX_GAP_MS,
  REPEATED_AUDIO_MAX_SPEECH_BETWEEN_MS,
  REPEATED_AUDIO_SATURATION_CORRELATION,
} from "../parameters";
import { computeCoveredMs, findOverlappingSpans } from "../spans";
import { computeConfidence, getAgentChannel, type SignalDetector } from "./detector";

export const detectRepeatedAudio: SignalDetector = (context) => {
  const { signal, conversation, thresholds } = context;
  const { ch, audio } = getAgentChannel(context);
  return signal.repeats[ch].flatMap((repeat) => {
    const repeated_ms = getDurationMs(repeat);
    const fullSpan = { start_ms: Math.max(0, repeat.start_ms - repeat.lag_ms), end_ms: repeat.end_ms };
    const gap = { start_ms: repeat.end_ms - repeat.lag_ms, end_ms: repeat.start_ms };
    const isConsecutive =
      getDurationMs(gap) <= 0 ||
      (getDurationMs(gap) < REPEATED_AUDIO_MAX_GAP_MS &&
        computeCoveredMs(signal.speech[ch], gap) < REPEATED_AUDIO_MAX_SPEECH_BETWEEN_MS);
    // Saying it again for a caller who spoke, or starting over after a false stop, is another event.
    const isPrompted =
      (ch === "agent" && findOverlappingSpans(conversation.floor.caller, gap).length > 0) ||
      conversation.falseStops.some(({ caller }) => hasOverlap(caller, fullSpan));
    if (repeated_ms < thresholds.repeated_audio_ms || repeat.word_by_word || !isConsecutive || isPrompted) return [];
    return {
      ...fullSpan,
      ch,
      severity: "major",
      confidence: computeConfidence(
        repeat.similarity - REPEATED_AUDIO_BASE_CORRELATION,
        REPEATED_AUDIO_SATURATION_CORRELATION,
      ),
      message: `${audio} repeated itself exactly for ${formatDuration(repeated_ms)}.`,
      evidence: { repeated_ms, lag_ms: repeat.lag_ms, similarity_ratio: repeat.similarity },
    };
  });
};
