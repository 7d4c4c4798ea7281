import { formatDuration, formatPlural } from "@/lib/shared/format";
import { expandSpan, getDurationMs, type Span, type Speaker } from "../../span";
import {
  DROPOUT_CONTEXT_MS,
  DROPOUT_MAJOR_LOST_MS,
  DROPOUT_MIN_SENTENCE_PAUSE_MS,
  DROPOUT_SATURATION_COUNT,
} from "../parameters";
import { findOverlappingSpans, sumDurationsMs } from "../spans";
import {
  computeConfidence,
  getAgentChannel,
  getSpeakerTurns,
  type SignalDetector,
  type SignalDetectorContext,
} from "./detector";

export const detectDropout: SignalDetector = (context) => {
  const { ch, audio } = getAgentChannel(context);
  const longDropouts = context.signal.holes[ch].filter(
    (span) => getDurationMs(span) >= context.thresholds.dropout_ms && !isSentencePause(context, ch, span),
  );
  return getSpeakerTurns(context, ch).flatMap((turn) => {
    const dropouts = findOverlappingSpans(longDropouts, turn);
    const first = dropouts[0];
    const last = dropouts.at(-1);
    if (!first || !last) return [];
    const lost_ms = sumDurationsMs(dropouts);
    const countText = dropouts.length === 1 ? "once" : formatPlural(dropouts.length, "time");
    return {
      ...expandSpan({ start_ms: first.start_ms, end_ms: last.end_ms }, DROPOUT_CONTEXT_MS, context.durationMs),
      ch,
      severity: lost_ms >= DROPOUT_MAJOR_LOST_MS ? "major" : "minor",
      confidence: computeConfidence(dropouts.length, DROPOUT_SATURATION_COUNT),
      message: `${audio} cut out ${countText} in mid-word, losing ${formatDuration(lost_ms)}.`,
      evidence: { holes: dropouts.length, lost_ms, longest_ms: Math.max(...dropouts.map(getDurationMs)) },
    };
  });
};

function isSentencePause({ spokenText }: SignalDetectorContext, ch: Speaker, span: Span): boolean {
  if (getDurationMs(span) < DROPOUT_MIN_SENTENCE_PAUSE_MS) return false;
  return /[.?!]$/.test(
    spokenText.getRecognizedText(ch, { start_ms: span.start_ms - DROPOUT_CONTEXT_MS, end_ms: span.start_ms }),
  );
}
