import { getDurationMs, type Span, toSpan } from "../span";
import type { Thresholds } from "../thresholds";
import {
  AGENT_BACKCHANNEL_MAX_MS,
  AGENT_FALSE_START_MIN_MS,
  AGENT_MAX_SENTENCE_PAUSE_MS,
  AGENT_MIN_RESPONSE_MS,
} from "./parameters";
import { computeCoveredMs, findOverlappingSpans, findSpanAt, joinSpans } from "./spans";
import type { SignalMeasurements } from "./types";

/** The agent's continuous runs of speech, and separately its backchannels during the caller's speech. */
export function findAgentRuns(
  signal: SignalMeasurements,
  thresholds: Thresholds,
): { runs: Span[]; backchannels: Span[] } {
  const callerSounds = joinSpans(signal.speech.caller, thresholds.same_sound_ms);

  const isSameRun = (run: Span, pause: Span) => {
    const sound = findOverlappingSpans(callerSounds, pause).at(-1);
    const callerFinished = sound && sound.end_ms <= pause.end_ms - AGENT_MIN_RESPONSE_MS;
    if (getDurationMs(pause) < thresholds.same_sound_ms) {
      return !callerFinished || (getDurationMs(sound) < thresholds.backchannel_stop_ms && !isCutOff(run, signal));
    }
    // The caller mistook a pause between sentences for the end of the turn, and had just begun when the agent resumed.
    return (
      getDurationMs(pause) < AGENT_MAX_SENTENCE_PAUSE_MS &&
      !!sound &&
      !callerFinished &&
      sound.start_ms > pause.start_ms &&
      computeCoveredMs(signal.speech.caller, pause) < thresholds.backchannel_stop_ms
    );
  };

  const joined: Span[] = [];
  for (const span of signal.speech.agent) {
    const run = joined.at(-1);
    if (run && isSameRun(run, { start_ms: run.end_ms, end_ms: span.start_ms })) run.end_ms = span.end_ms;
    else joined.push(toSpan(span));
  }

  const isBackchannel = (run: Span) =>
    getDurationMs(run) < AGENT_BACKCHANNEL_MAX_MS &&
    (findSpanAt(callerSounds, run.start_ms)?.end_ms ?? 0) > run.end_ms &&
    (getDurationMs(run) < AGENT_FALSE_START_MIN_MS || !isCutOff(run, signal));
  return { runs: joined.filter((run) => !isBackchannel(run)), backchannels: joined.filter(isBackchannel) };
}

export function isCutOff(run: Span, signal: SignalMeasurements): boolean {
  return findOverlappingSpans(signal.speech.agent, run).at(-1)?.cut_off ?? false;
}
