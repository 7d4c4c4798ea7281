import { compareByStart, expandSpan, getDurationMs, getOverlapMs, type Span, toSpan } from "../../span";
import { CLIP_GAP_MS, MAX_CLIP_MS, MIN_CLIP_MS, MIN_JUDGED_SPEECH_MS, TURN_PADDING_MS } from "../parameters";
import type { CallTurns } from "../services";
import type { AgentClip } from "../types";

export function listAgentSpeech({ turns, duration_ms }: CallTurns): Span[] {
  return turns.filter(({ ch }) => ch === "agent").map((turn) => expandSpan(turn, TURN_PADDING_MS, duration_ms));
}

export function computeClipDurationMs(spans: Span[]): number {
  return spans.reduce((sum, span) => sum + getDurationMs(span), 0) + CLIP_GAP_MS * Math.max(0, spans.length - 1);
}

export function createAgentClip(unordered: Span[]): AgentClip {
  const spans = unordered.toSorted(compareByStart).map(toSpan);
  return { start_ms: spans[0]?.start_ms ?? 0, end_ms: spans.at(-1)?.end_ms ?? 0, spans };
}

/** The gap between two spans, or minus their overlap. */
function computeGapMs(a: Span, b: Span): number {
  return Math.max(a.start_ms, b.start_ms) - Math.min(a.end_ms, b.end_ms);
}

/** The subspan of `span`, at most `limitMs` long, that is closest to `target`. */
function findNearestSubspan(span: Span, target: Span, limitMs: number): Span {
  if (getDurationMs(span) <= limitMs) return span;
  const centeredStartMs = Math.round((target.start_ms + target.end_ms - limitMs) / 2);
  const start_ms = Math.min(Math.max(centeredStartMs, span.start_ms), span.end_ms - limitMs);
  return { start_ms, end_ms: start_ms + limitMs };
}

/**
 * Cuts the speech nearest `target`, adding turns until the clip lasts from `MIN_CLIP_MS` to `MAX_CLIP_MS`.
 * The caller's turns are omitted, so that a judge does not mistake them for the agent's pauses.
 */
export function cutClipAround(target: Span, speech: Span[]): { focus: Span; clip: AgentClip } | null {
  const [nearest, ...others] = speech.toSorted((a, b) => computeGapMs(a, target) - computeGapMs(b, target));
  if (!nearest) return null;
  const focus = findNearestSubspan(nearest, target, MAX_CLIP_MS);
  const spans = [focus];
  for (const turn of others) {
    const remainingMs = MAX_CLIP_MS - computeClipDurationMs(spans) - CLIP_GAP_MS;
    const shouldInclude =
      computeClipDurationMs(spans) < MIN_CLIP_MS ||
      (getOverlapMs(turn, target) > 0 && getDurationMs(turn) <= remainingMs);
    if (!shouldInclude) break;
    spans.push(findNearestSubspan(turn, target, remainingMs));
  }
  return computeClipDurationMs(spans) < MIN_JUDGED_SPEECH_MS ? null : { focus, clip: createAgentClip(spans) };
}

/** Converts `clipMs`, an offset in the concatenated clip, to recording time. */
export function convertClipToRecordingTime({ spans, end_ms }: AgentClip, clipMs: number): number {
  let remainingMs = clipMs;
  for (const span of spans) {
    if (remainingMs <= getDurationMs(span)) return span.start_ms + Math.max(0, remainingMs);
    remainingMs -= getDurationMs(span) + CLIP_GAP_MS;
  }
  return end_ms;
}
