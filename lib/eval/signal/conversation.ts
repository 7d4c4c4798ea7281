import { compareByStart, getDurationMs, type Span, type Speaker, toSpan } from "../span";
import type { Thresholds } from "../thresholds";
import { findAgentRuns, isCutOff } from "./agent-runs";
import { AGENT_MAX_REACTION_MS, AGENT_STOP_TOLERANCE_MS, SIMULTANEOUS_START_MS } from "./parameters";
import { findOverlappingSpans, findSpanAt } from "./spans";
import type { Announcements, IntentClassifier, Overlap, SignalMeasurements } from "./types";

/** A sound of one speaker's that began inside the other's. */
export interface OverlapPair {
  caller: Span;
  agent: Span;
}

/** Who held the floor when, and how it changed hands. */
export interface TurnTaking {
  /** Each speaker's sounds that held or asked for the floor, in order. */
  floor: Record<Speaker, Span[]>;
  overlaps: Overlap[];
  bargeIns: OverlapPair[];
  talkOvers: OverlapPair[];
  /** The agent stopped mid-sentence for a sound that was not a barge-in. */
  falseStops: (OverlapPair & { cause: "backchannel" | "noise" })[];
}

export function analyzeTurnTaking(
  signal: SignalMeasurements,
  thresholds: Thresholds,
  classifyIntent: IntentClassifier,
  { notices, transfers }: Announcements,
): TurnTaking {
  const { runs, backchannels } = findAgentRuns(signal, thresholds);
  const conversation: TurnTaking = {
    floor: { caller: [], agent: runs },
    overlaps: backchannels.map((run) => ({ kind: "backchannel", ch: "agent", ...run })),
    bargeIns: [],
    talkOvers: [],
    falseStops: [],
  };
  const { floor, overlaps, bargeIns, talkOvers, falseStops } = conversation;
  // The agent receives no input while an announcement plays, so it cannot yield to speech that starts during one.
  const startsInAnnouncement = ({ start_ms }: Span) =>
    Boolean(findSpanAt(notices, start_ms) ?? findSpanAt(transfers, start_ms));

  for (const caller of joinCallerSpeech(signal.speech.caller, runs, thresholds.same_sound_ms)) {
    const agent = findSpanAt(runs, caller.start_ms);
    if (!agent) {
      floor.caller.push(caller);
      continue;
    }
    const isInterrupted = isInterruptedBy(caller, agent, signal);
    const stops = isInterrupted || agent.end_ms < caller.end_ms + AGENT_STOP_TOLERANCE_MS;
    const previous = floor.caller.at(-1);
    const resumed =
      previous && previous.end_ms <= agent.start_ms && caller.start_ms - previous.end_ms < thresholds.same_sound_ms;
    const maxBackchannelMs = stops || resumed ? thresholds.backchannel_stop_ms : thresholds.backchannel_talk_on_ms;
    const intent = classifyIntent(caller) ?? (getDurationMs(caller) < maxBackchannelMs ? "backchannel" : "barge-in");

    if (intent === "backchannel" && stops && !isInterrupted) {
      // A quick "yes" on the last word of a question is its answer.
      floor.caller.push(caller);
    } else if (intent === "backchannel") {
      overlaps.push({ kind: "backchannel", ch: "caller", ...caller });
      if (isInterrupted) falseStops.push({ caller, agent, cause: "backchannel" });
    } else if (resumed) {
      // The agent mistook a short pause for the end of the caller's turn.
      previous.end_ms = caller.end_ms;
    } else {
      floor.caller.push(caller);
      if (!startsInAnnouncement(caller)) bargeIns.push({ caller, agent });
      overlaps.push({ kind: "barge-in", ch: "caller", ...intersectSpans(caller, agent) });
    }
  }

  for (const agent of runs) {
    const caller = findSpanAt(floor.caller, agent.start_ms - 1);
    if (caller && caller.end_ms - agent.start_ms > thresholds.talk_over_ms) {
      // Both started together after a silence, and the agent yielded correctly.
      const yieldedPromptly =
        agent.start_ms - caller.start_ms < SIMULTANEOUS_START_MS &&
        agent.end_ms < caller.end_ms &&
        getDurationMs(agent) <= thresholds.slow_barge_in_ms;
      if (!yieldedPromptly && !startsInAnnouncement(caller) && !startsInAnnouncement(agent))
        talkOvers.push({ caller, agent });
      overlaps.push({ kind: "talk-over", ch: "agent", ...intersectSpans(caller, agent) });
    }
  }

  for (const noise of signal.not_speech.caller) {
    const agent = noise.kind === "noise" && findSpanAt(runs, noise.start_ms);
    if (!agent || !isInterruptedBy(noise, agent, signal)) continue;
    const searchSpan = {
      start_ms: noise.start_ms - AGENT_MAX_REACTION_MS,
      end_ms: agent.end_ms + thresholds.same_sound_ms,
    };
    const hasOtherCause =
      findOverlappingSpans(signal.speech.caller, searchSpan).length > 0 ||
      falseStops.some((stop) => stop.agent === agent);
    if (!hasOtherCause) falseStops.push({ caller: toSpan(noise), agent, cause: "noise" });
  }
  overlaps.sort(compareByStart);
  return conversation;
}

/** The caller's speech, joined across short pauses unless the agent starts in one. */
function joinCallerSpeech(speech: Span[], runs: Span[], pauseMs: number): Span[] {
  const sounds: Span[] = [];
  for (const span of speech) {
    const last = sounds.at(-1);
    const agentStart = findSpanAt(runs, span.start_ms)?.start_ms ?? -1;
    if (last && span.start_ms - last.end_ms < pauseMs && agentStart < last.end_ms) last.end_ms = span.end_ms;
    else sounds.push(toSpan(span));
  }
  return sounds;
}

/** Whether `run` ends just after `sound` with its sentence unfinished: it is cut off mid-word, or is then replayed. */
function isInterruptedBy(sound: Span, run: Span, signal: SignalMeasurements): boolean {
  if (run.end_ms > sound.end_ms + AGENT_MAX_REACTION_MS) return false;
  const isReplayed = signal.repeats.agent.some(
    ({ start_ms, lag_ms }) => start_ms >= run.end_ms && start_ms - lag_ms < run.end_ms,
  );
  return isReplayed || isCutOff(run, signal);
}

function intersectSpans(a: Span, b: Span): Span {
  return { start_ms: Math.max(a.start_ms, b.start_ms), end_ms: Math.min(a.end_ms, b.end_ms) };
}
