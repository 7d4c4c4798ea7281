import { formatCount, formatDuration } from "@/lib/shared/format";
import { getDurationMs, type Span, toSpan } from "../../span";
import {
  RINGBACK_MAX_GAP_MS,
  RINGBACK_MAX_TONE_MS,
  STUCK_TONE_CRITICAL_MS,
  STUCK_TONE_SATURATION_MS,
} from "../parameters";
import { computeCoveredMs } from "../spans";
import type { NonSpeechOf } from "../types";
import {
  computeConfidence,
  getAgentChannel,
  getNonSpeechSounds,
  type SignalDetector,
  type SignalDetectorContext,
} from "./detector";

export const detectStuckTone: SignalDetector = (context) =>
  findStuckTones(context).map((tone) => ({
    ...toSpan(tone),
    ch: getAgentChannel(context).ch,
    severity: getDurationMs(tone) >= STUCK_TONE_CRITICAL_MS ? "critical" : "major",
    confidence: computeConfidence(getDurationMs(tone) - context.thresholds.stuck_tone_ms, STUCK_TONE_SATURATION_MS),
    message: `A steady ${formatCount(tone.frequency_hz)} Hz tone played for ${formatDuration(getDurationMs(tone))} in place of speech.`,
    evidence: { tone_ms: getDurationMs(tone), frequency_hz: tone.frequency_hz, level_dbfs: tone.level_dbfs },
  }));

/** The agent's tones of at least `stuck_tone_ms`, except ringback before the call or during a transfer. */
export function findStuckTones(context: SignalDetectorContext): NonSpeechOf<"tone">[] {
  const { speech } = context.signal;
  const firstSpeechMs = Math.min(
    speech.agent[0]?.start_ms ?? context.durationMs,
    speech.caller[0]?.start_ms ?? context.durationMs,
  );
  const { ch } = getAgentChannel(context);
  const tones = getNonSpeechSounds(context, ch, "tone");
  const isRingbackPair = (a: Span | undefined, b: Span | undefined) => {
    if (!a || !b) return false;
    const gap = { start_ms: a.end_ms, end_ms: b.start_ms };
    return (
      Math.max(getDurationMs(a), getDurationMs(b)) < RINGBACK_MAX_TONE_MS &&
      getDurationMs(gap) < RINGBACK_MAX_GAP_MS &&
      computeCoveredMs(speech[ch], gap) === 0
    );
  };
  return tones.filter((tone, index) => {
    const isRingback = isRingbackPair(tones[index - 1], tone) || isRingbackPair(tone, tones[index + 1]);
    const precedesCall = tone.end_ms <= firstSpeechMs && getDurationMs(tone) < RINGBACK_MAX_TONE_MS;
    return getDurationMs(tone) >= context.thresholds.stuck_tone_ms && !isRingback && !precedesCall;
  });
}
