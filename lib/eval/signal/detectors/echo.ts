import { formatMs } from "@/lib/shared/format";
import { getDurationMs } from "../../span";
import {
  ECHO_BASE_CORRELATION,
  ECHO_MAJOR_LOSS_DB,
  ECHO_MIN_DELAY_MS,
  ECHO_SATURATION_CORRELATION,
} from "../parameters";
import { findOverlappingSpans, sumDurationsMs } from "../spans";
import { computeConfidence, getNonSpeechSounds, getSpeakerTurns, type SignalDetector } from "./detector";

export const detectEcho: SignalDetector = (context) => {
  const audible = getNonSpeechSounds(context, "caller", "echo").filter(
    ({ loss_db, delay_ms }) =>
      loss_db < (delay_ms < ECHO_MIN_DELAY_MS ? ECHO_MAJOR_LOSS_DB : Number.POSITIVE_INFINITY) &&
      loss_db < context.thresholds.echo_loss_db,
  );
  let flaggedUntilMs = 0;
  return getSpeakerTurns(context, "agent").flatMap((turn) => {
    const echoes = findOverlappingSpans(audible, turn).filter(({ start_ms }) => start_ms >= flaggedUntilMs);
    const [longest] = echoes.toSorted((a, b) => getDurationMs(b) - getDurationMs(a));
    if (!longest || sumDurationsMs(echoes) < context.thresholds.echo_ms) return [];
    const { delay_ms, loss_db, similarity } = longest;
    flaggedUntilMs = Math.max(...echoes.map(({ end_ms }) => end_ms));
    return {
      start_ms: Math.min(...echoes.map(({ start_ms }) => start_ms)),
      end_ms: flaggedUntilMs,
      ch: "caller",
      severity: loss_db < ECHO_MAJOR_LOSS_DB ? "major" : "minor",
      confidence: computeConfidence(similarity - ECHO_BASE_CORRELATION, ECHO_SATURATION_CORRELATION),
      message: `The agent's voice comes back on the caller's channel ${formatMs(delay_ms)} later, ${loss_db.toFixed(0)} dB quieter.`,
      evidence: { delay_ms, loss_db, similarity_ratio: similarity },
    };
  });
};
