import type { CallLog, LogEvent, LogEventOf } from "../call-log";
import { getOverlapMs, type Span } from "../span";
import { computeCoveredMs, joinSpans } from "./spans";
import type { Clock } from "./types";

/** The log with its times moved onto the recording's clock. */
export function toRecordingClock(log: CallLog, { offset_ms, rate }: Clock): CallLog {
  const convertTime = (ms: number) => Math.round(ms * rate + offset_ms);
  const events = log.events.map((event) => ({
    ...event,
    ...(event.t_ms !== undefined && { t_ms: convertTime(event.t_ms) }),
    ...(event.end_ms !== undefined && { end_ms: convertTime(event.end_ms) }),
  }));
  return { ...log, events };
}

type TimedEvent<Source extends LogEvent["src"]> = LogEventOf<Source> & { t_ms: number };

/** One source's events that have a time, in time order. */
export function listTimedEvents<Source extends LogEvent["src"]>(
  log: CallLog | null,
  src: Source,
): TimedEvent<Source>[] {
  return (log?.events ?? [])
    .toSorted((a, b) => (a.t_ms ?? 0) - (b.t_ms ?? 0))
    .filter((event): event is TimedEvent<Source> => event.src === src && event.t_ms !== undefined);
}

/** The lines of live text that hold words, and not only a tag such as "[noise]". */
export function listTimedLiveLines(log: CallLog | null): TimedEvent<"stt_live">[] {
  return listTimedEvents(log, "stt_live").filter(({ text }) => hasWords(text));
}

export function listTimedAgentLines(log: CallLog | null): TimedEvent<"agent_text">[] {
  return listTimedEvents(log, "agent_text").filter(({ generated }) => hasWords(generated));
}

function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text.replace(/[[<][^\]>]{1,40}[\]>]/g, ""));
}

export interface ToolWait {
  ms: number;
  names: string[];
}

/**
 * Returns a function that gives the time within a span spent waiting for tools, or null if no tool call falls in it.
 */
export function createToolWaitFinder(log: CallLog | null): (span: Span) => ToolWait | null {
  const calls = listTimedEvents(log, "tool").map(({ name, t_ms, end_ms, latency_ms = 0 }) => ({
    name,
    start_ms: t_ms,
    end_ms: end_ms ?? t_ms + latency_ms,
  }));
  return (span) => {
    const callsInSpan = calls.filter(
      (call) => getOverlapMs(call, span) > 0 || (call.start_ms >= span.start_ms && call.start_ms < span.end_ms),
    );
    if (callsInSpan.length === 0) return null;
    return {
      ms: Math.round(computeCoveredMs(joinSpans(callsInSpan, 0), span)),
      names: [...new Set(callsInSpan.map((call) => call.name))],
    };
  };
}
