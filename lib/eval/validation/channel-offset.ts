import { formatDuration } from "@/lib/shared/format";
import {
  CHANNEL_OFFSET_MAX_MS,
  CHANNEL_OFFSET_MIN_EARLY_REPLY_COUNT,
  CHANNEL_OFFSET_MIN_EARLY_REPLY_FRACTION,
  CHANNEL_OFFSET_MIN_MS,
  CHANNEL_OFFSET_MIN_OVERLAP_MS,
  CHANNEL_OFFSET_MIN_OVERLAPPED_COUNT,
  CHANNEL_OFFSET_MIN_TURN_MS,
  CHANNEL_OFFSET_STEP_MS,
  CHANNEL_OFFSET_TIMED_REDUCTION_RATIO,
  CHANNEL_OFFSET_TURN_PAUSE_MS,
  CHANNEL_OFFSET_UNTIMED_REDUCTION_RATIO,
} from "../signal/parameters";
import { computeCoveredMs, findSpanAt, joinSpans, shiftSpan } from "../signal/spans";
import type { HealthFinding, SignalMeasurements } from "../signal/types";
import { getDurationMs, type Span } from "../span";
import type { AlignedLine } from "../timeline/lines";
import { measureSteadyLag } from "./timestamp-lag";

/** The finding for a recording whose channels are offset in time. `lines` are the log's, aligned to their speech. */
export function findChannelOffset(signal: SignalMeasurements, lines: AlignedLine[]): HealthFinding | null {
  const callerDelayMs = signal.separate_speakers ? estimateCallerDelay(signal, lines) : null;
  if (callerDelayMs === null || Math.abs(callerDelayMs) < CHANNEL_OFFSET_MIN_MS) return null;
  const delay = `${formatDuration(Math.abs(callerDelayMs))} ${callerDelayMs > 0 ? "late" : "early"}`;
  return {
    kind: "channel-offset",
    message: `The caller's channel seems to be recorded about ${delay} against the agent's, so timing was not measured. Check how the two legs are merged.`,
  };
}

function estimateCallerDelay({ speech }: SignalMeasurements, lines: AlignedLine[]): number | null {
  const agentTurns = joinSpans(speech.agent, CHANNEL_OFFSET_TURN_PAUSE_MS);
  const callerTurns = joinSpans(speech.caller, CHANNEL_OFFSET_TURN_PAUSE_MS).filter(
    (turn) => getDurationMs(turn) >= CHANNEL_OFFSET_MIN_TURN_MS,
  );
  const measureOverlap = (turn: Span, delayMs: number) => computeCoveredMs(agentTurns, shiftSpan(turn, -delayMs));
  const sumOverlap = (delayMs: number) => callerTurns.reduce((sum, turn) => sum + measureOverlap(turn, delayMs), 0);
  const overlappedCount = callerTurns.filter((turn) => measureOverlap(turn, 0) > CHANNEL_OFFSET_MIN_OVERLAP_MS).length;

  const [callerLagMs, agentLagMs] = [measureSteadyLag(lines, "caller"), measureSteadyLag(lines, "agent")];
  if (callerLagMs !== null && agentLagMs !== null) {
    const delayMs = agentLagMs - callerLagMs;
    // A single timestamp also lags when the recognizer or the voice is slow, so the overlaps must agree with it.
    const hasSpans = lines.every(({ event }) => event.end_ms !== undefined);
    return hasSpans ||
      (overlappedCount >= CHANNEL_OFFSET_MIN_OVERLAPPED_COUNT &&
        sumOverlap(delayMs) <= sumOverlap(0) / CHANNEL_OFFSET_TIMED_REDUCTION_RATIO)
      ? delayMs
      : null;
  }

  // An early caller channel looks like a caller who interrupts. A late one has replies that precede their questions.
  const earlyReplyCount = callerTurns.filter((turn) => {
    const reply = findSpanAt(agentTurns, turn.end_ms - CHANNEL_OFFSET_MIN_OVERLAP_MS);
    return reply && reply.end_ms > turn.end_ms;
  }).length;
  if (
    earlyReplyCount <
    Math.max(CHANNEL_OFFSET_MIN_EARLY_REPLY_COUNT, CHANNEL_OFFSET_MIN_EARLY_REPLY_FRACTION * callerTurns.length)
  )
    return null;
  const delays = Array.from(
    { length: CHANNEL_OFFSET_MAX_MS / CHANNEL_OFFSET_STEP_MS },
    (_, step) => (step + 1) * CHANNEL_OFFSET_STEP_MS,
  );
  const overlaps = delays.map(sumOverlap);
  const minOverlapMs = Math.min(...overlaps);
  return minOverlapMs <= sumOverlap(0) / CHANNEL_OFFSET_UNTIMED_REDUCTION_RATIO
    ? (delays[overlaps.indexOf(minOverlapMs)] ?? null)
    : null;
}
