import { compareByStart, getDurationMs, type Span, type Speaker, toSpan } from "../span";
import type { Thresholds } from "../thresholds";
import type { TurnTaking } from "./conversation";
import type { ToolWait } from "./log-times";
import { roundToDigits, toDb } from "./math";
import { MIN_SNR_DB, TALK_OVER_MAX_OVERRUN_MS } from "./parameters";
import { findOverlappingSpans, findSpanIndexAfter, findUncoveredSpans, sumDurationsMs } from "./spans";
import type { ResponseGap, SignalMeasurements, SpeechSegment, Turn } from "./types";

/** From the end of each caller's turn to the agent's reply, where both were silent between. */
export function findResponseGaps(
  { floor, talkOvers }: TurnTaking,
  findToolWait: (span: Span) => ToolWait | null,
): ResponseGap[] {
  const interruptions = new Set(talkOvers.map(({ agent }) => agent));
  return floor.agent.flatMap((reply, index) => {
    const nextIndex = findSpanIndexAfter(floor.caller, reply.start_ms);
    const callerTurn = floor.caller[nextIndex - 1];
    const stillSpeaking = (floor.caller[nextIndex]?.start_ms ?? Number.POSITIVE_INFINITY) < reply.start_ms;
    if (!callerTurn || stillSpeaking) return [];
    const previous = floor.agent[index - 1];
    const overrunMs = (previous?.end_ms ?? 0) - callerTurn.end_ms;
    // An interruption that ends with the caller's turn is no reply to it.
    if (previous && overrunMs > (interruptions.has(previous) ? TALK_OVER_MAX_OVERRUN_MS : 0)) return [];
    const gap = { start_ms: callerTurn.end_ms + Math.max(0, overrunMs), end_ms: reply.start_ms };
    const tool = findToolWait(gap);
    return [tool ? { ...gap, tool_ms: tool.ms } : gap];
  });
}

/** A turn lasts until the other speaker takes the floor, or the caller pauses for `slow_response_critical_ms`. */
export function buildTurns(
  signal: SignalMeasurements,
  conversation: TurnTaking,
  gaps: ResponseGap[],
  thresholds: Thresholds,
): Turn[] {
  const { floor, bargeIns } = conversation;
  const maxPauseMsBySpeaker = { caller: thresholds.slow_response_critical_ms, agent: Number.POSITIVE_INFINITY };
  const replyStarts = new Set(gaps.map(({ end_ms }) => end_ms));
  const buildSpeakerTurns = (ch: Speaker, other: Speaker) =>
    joinUnlessAnswered(floor[ch], floor[other], maxPauseMsBySpeaker[ch], ch === "agent" ? replyStarts : new Set()).map(
      (span) => measureTurn(ch, span, signal.speech[ch]),
    );

  const agent = buildSpeakerTurns("agent", "caller");
  for (const gap of gaps) {
    const reply = agent[findSpanIndexAfter(agent, gap.end_ms)];
    if (reply) Object.assign(reply, { response_gap_ms: getDurationMs(gap), tool_in_gap: gap.tool_ms !== undefined });
  }
  for (const bargeIn of bargeIns) {
    const interrupted = agent[findSpanIndexAfter(agent, bargeIn.agent.start_ms)];
    if (interrupted) interrupted.stop_latency_ms ??= bargeIn.agent.end_ms - bargeIn.caller.start_ms;
  }
  return [...buildSpeakerTurns("caller", "agent"), ...agent].sort(compareByStart);
}

function joinUnlessAnswered(own: Span[], other: Span[], maxPauseMs: number, turnStarts: Set<number>): Span[] {
  const turns: Span[] = [];
  own.forEach((sound, index) => {
    const last = turns.at(-1);
    const previousStartMs = own[index - 1]?.start_ms ?? 0;
    const answered = findOverlappingSpans(other, { start_ms: previousStartMs, end_ms: sound.start_ms }).some(
      (reply) => reply.start_ms > previousStartMs || reply.end_ms > (last?.end_ms ?? 0),
    );
    if (last && !answered && !turnStarts.has(sound.start_ms) && sound.start_ms - last.end_ms < maxPauseMs)
      last.end_ms = sound.end_ms;
    else turns.push(toSpan(sound));
  });
  return turns;
}

function measureTurn(ch: Speaker, span: Span, allSpeech: SpeechSegment[]): Turn {
  const speech = findOverlappingSpans(allSpeech, span);
  const computeWeightedMean = (value: (speechSpan: SpeechSegment) => number) =>
    speech.reduce((sum, speechSpan) => sum + value(speechSpan) * getDurationMs(speechSpan), 0) / sumDurationsMs(speech);
  const power = computeWeightedMean(({ level_dbfs }) => 10 ** (level_dbfs / 10));
  const noise = computeWeightedMean(({ noise_dbfs }) => 10 ** (noise_dbfs / 10));
  return {
    ch,
    ...span,
    response_gap_ms: null,
    tool_in_gap: false,
    stop_latency_ms: null,
    pauses: findUncoveredSpans(speech, span),
    level_dbfs: roundToDigits(toDb(power), 1),
    clip_ratio: roundToDigits(
      computeWeightedMean(({ clip_ratio }) => clip_ratio),
      5,
    ),
    snr_db: roundToDigits(Math.max(MIN_SNR_DB, toDb(Math.max(0, power - noise) / noise)), 1),
  };
}
