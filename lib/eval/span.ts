/** An interval of the recording, in whole milliseconds from its start. */
export interface Span {
  start_ms: number;
  end_ms: number;
}

export type Speaker = "caller" | "agent";

export const SPEAKERS: readonly Speaker[] = ["caller", "agent"];

export function getOtherSpeaker(speaker: Speaker): Speaker {
  return speaker === "caller" ? "agent" : "caller";
}

export function getDurationMs(span: Span): number {
  return span.end_ms - span.start_ms;
}

/** The duration of the intersection of `a` and `b`; 0 if they are disjoint. */
export function getOverlapMs(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.end_ms, b.end_ms) - Math.max(a.start_ms, b.start_ms));
}

export function hasOverlap(a: Span, b: Span): boolean {
  return a.start_ms < b.end_ms && b.start_ms < a.end_ms;
}

/** Extends `span` by `marginMs` on each side, clamped to the range from 0 to `durationMs`. */
export function expandSpan(span: Span, marginMs: number, durationMs = Number.POSITIVE_INFINITY): Span {
  return { start_ms: Math.max(0, span.start_ms - marginMs), end_ms: Math.min(durationMs, span.end_ms + marginMs) };
}

export function compareByStart(a: Span, b: Span): number {
  return a.start_ms - b.start_ms;
}

/** Copies `start_ms` and `end_ms`, without any other properties. */
export function toSpan({ start_ms, end_ms }: Span): Span {
  return { start_ms, end_ms };
}
