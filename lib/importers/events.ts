import { MAX_RECORDING_MS } from "@/lib/eval/audio/types";
import type { CallLog, LogEvent, LogEventOf } from "@/lib/eval/call-log";
import type { Speaker } from "@/lib/eval/span";
import { parseEmbeddedJson } from "./json";
import { EARLIEST_EPOCH_MS, getElapsedMs, toUtc } from "./times";

type ToolEvent = LogEventOf<"tool">;

export interface SpokenTurn {
  t_ms?: number;
  end_ms?: number;
  ch: Speaker;
  text: string;
}

/** Returns an `stt_live` event for the caller, or an `agent_text` event for the agent. */
export function createSpeechEvent({ ch, text, t_ms, end_ms }: SpokenTurn, interrupted?: boolean): LogEvent {
  if (ch === "caller") return { t_ms, end_ms, src: "stt_live", ch, text };
  return { t_ms, end_ms, src: "agent_text", ch, generated: text, interrupted: interrupted || undefined };
}

/** Like `createSpeechEvent`, for frameworks that truncate an interrupted reply's text to the part that was played. */
export function createPlayedSpeechEvent(turn: SpokenTurn, interrupted?: boolean): LogEvent {
  const event = createSpeechEvent(turn, interrupted);
  return event.src === "agent_text" && interrupted ? { ...event, played: turn.text } : event;
}

/** Returns the words of a speech event, or "" for a tool call. */
export function getEventText(event: LogEvent): string {
  if (event.src === "tool") return "";
  return event.src === "agent_text" ? event.generated : event.text;
}

export function withEventText(event: LogEvent, text: string): LogEvent {
  if (event.src === "tool") return event;
  return event.src === "agent_text" ? { ...event, generated: text } : { ...event, text };
}

/** The duration of `text` at a typical speaking rate. */
export function estimateSpeechDurationMs(text: string): number {
  return text.length * 65;
}

/**
 * For sources that timestamp a caller's turn at its start. `CallLog` expects the end, so `t_ms` is advanced by the
 * turn's estimated duration, up to the next event's `t_ms`.
 */
export function moveCallerTimestampsToEnd(events: LogEvent[]): LogEvent[] {
  return events.map((event, index) => {
    if (event.src !== "stt_live" || event.t_ms === undefined || event.end_ms !== undefined) return event;
    const nextMs = Math.max(event.t_ms, events[index + 1]?.t_ms ?? Infinity);
    return { ...event, t_ms: Math.min(nextMs, event.t_ms + estimateSpeechDurationMs(event.text)) };
  });
}

export function shiftEvents(events: LogEvent[], origin: number): LogEvent[] {
  return events.map((event) => ({
    ...event,
    t_ms: getElapsedMs(origin, event.t_ms),
    end_ms: getElapsedMs(origin, event.end_ms),
  }));
}

/** Converts wall-clock timestamps to offsets from `start`, or from the earliest `t_ms` if `start` is undefined. */
export function createLogWithOffsets(events: LogEvent[], start?: number): CallLog {
  if (start !== undefined) return { t0_utc: toUtc(start), tags: {}, events: shiftEvents(events, start) };
  const earliestMs = events.reduce((minimum, { t_ms = Infinity }) => Math.min(minimum, t_ms), Infinity);
  if (earliestMs <= MAX_RECORDING_MS || earliestMs === Infinity) return { tags: {}, events };
  return {
    t0_utc: earliestMs < EARLIEST_EPOCH_MS ? undefined : toUtc(earliestMs),
    caveats: ["The log does not say when the recording began, so its times count from its first event."],
    tags: {},
    events: shiftEvents(events, earliestMs),
  };
}

/** The cast is safe because `value` was parsed from JSON. */
function parseToolValue(value: unknown): ToolEvent["args"] {
  return parseEmbeddedJson(value) as ToolEvent["args"];
}

interface ToolOutcome {
  t_ms?: number;
  latency_ms?: number;
  result: unknown;
  failed?: boolean;
}

/** Joins tool calls to their results by id, since speech and other calls can come between the two. */
export class ToolCallTracker {
  private readonly pendingCalls = new Map<string | undefined, ToolEvent>();

  addCall(id: string | undefined, call: { t_ms?: number; name?: string; args: unknown }): ToolEvent {
    const event: ToolEvent = {
      t_ms: call.t_ms,
      src: "tool",
      name: call.name || "tool",
      args: parseToolValue(call.args),
    };
    this.pendingCalls.set(id, event);
    return event;
  }

  addResult(id: string | undefined, { t_ms, latency_ms, result, failed }: ToolOutcome): void {
    const event = this.pendingCalls.get(id);
    if (!event) return;
    this.pendingCalls.delete(id);
    if (failed) event.error = (typeof result === "string" ? result : JSON.stringify(result)) || "The tool failed.";
    else event.result = parseToolValue(result);
    event.latency_ms = latency_ms ?? getElapsedMs(event.t_ms, t_ms);
  }
}

/** Returns `values` without its empty and undefined entries. */
export function createTags(values: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}
