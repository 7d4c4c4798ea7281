import type { CallLog } from "../../call-log";
import { compareByStart, getDurationMs, SPEAKERS, type Span, type Speaker } from "../../span";
import {
  TURN_ORDER_CHARACTERS_PER_MS,
  TURN_ORDER_JOIN_GAP_MS,
  TURN_ORDER_MAX_ERROR_RATIO,
  TURN_ORDER_SMOOTHING_MS,
  TURN_ORDER_TURN_COUNT,
} from "../parameters";
import { joinSpans } from "../spans";

interface TurnDuration {
  ch: Speaker;
  ms: number;
}

/** For a log with no times: whether the other channel opens the call, and the turns' lengths agree with that. */
export function isTurnOrderSwapped(log: CallLog, speech: Record<Speaker, Span[]>): boolean {
  const loggedTurns = mergeIntoTurns(
    log.events.flatMap((event) => {
      if (event.src !== "stt_live" && event.src !== "agent_text") return [];
      const text = event.src === "stt_live" ? event.text : (event.played ?? event.generated);
      return { ch: event.ch, ms: text.length / TURN_ORDER_CHARACTERS_PER_MS };
    }),
  );
  const spokenTurns = mergeIntoTurns(
    SPEAKERS.flatMap((ch) => joinSpans(speech[ch], TURN_ORDER_JOIN_GAP_MS).map((span) => ({ ...span, ch })))
      .sort(compareByStart)
      .map((span) => ({ ch: span.ch, ms: getDurationMs(span) })),
  );
  if (
    Math.min(loggedTurns.length, spokenTurns.length) <= TURN_ORDER_TURN_COUNT ||
    loggedTurns[0]?.ch === spokenTurns[0]?.ch
  )
    return false;

  // The alternative hypothesis is that one side lacks the first turn, as when a greeting is not logged.
  const computeError = (a: TurnDuration[], b: TurnDuration[]) =>
    a
      .slice(0, TURN_ORDER_TURN_COUNT)
      .reduce(
        (sum, turn, index) =>
          sum +
          Math.abs(Math.log((turn.ms + TURN_ORDER_SMOOTHING_MS) / ((b[index]?.ms ?? 0) + TURN_ORDER_SMOOTHING_MS))),
        0,
      );
  return (
    computeError(loggedTurns, spokenTurns) <
    TURN_ORDER_MAX_ERROR_RATIO *
      Math.min(computeError(loggedTurns, spokenTurns.slice(1)), computeError(loggedTurns.slice(1), spokenTurns))
  );
}

function mergeIntoTurns(parts: TurnDuration[]): TurnDuration[] {
  const turns: TurnDuration[] = [];
  for (const part of parts) {
    const last = turns.at(-1);
    if (last?.ch === part.ch) last.ms += part.ms;
    else turns.push({ ...part });
  }
  return turns;
}
