import { compareByStart, getDurationMs, getOverlapMs, type Span, toSpan } from "../span";

/** Sorts `spans` and merges those less than `gapMs` apart. */
export function joinSpans(spans: Span[], gapMs: number): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted(compareByStart)) {
    const last = joined.at(-1);
    if (last && span.start_ms - last.end_ms < gapMs) last.end_ms = Math.max(last.end_ms, span.end_ms);
    else joined.push(toSpan(span));
  }
  return joined;
}

/** The index of the first of `spans` (sorted and disjoint) that ends after `ms`. */
export function findSpanIndexAfter(spans: Span[], ms: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end_ms ?? 0) > ms) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The one of `spans` (sorted and disjoint) that contains `ms`. */
export function findSpanAt<Item extends Span>(spans: Item[], ms: number): Item | undefined {
  const span = spans[findSpanIndexAfter(spans, ms)];
  return span && span.start_ms <= ms ? span : undefined;
}

/** Those of `spans` (sorted and disjoint) that overlap `window`. */
export function findOverlappingSpans<Item extends Span>(spans: Item[], window: Span): Item[] {
  const first = findSpanIndexAfter(spans, window.start_ms);
  let last = first;
  while ((spans[last]?.start_ms ?? Number.POSITIVE_INFINITY) < window.end_ms) last++;
  return spans.slice(first, last);
}

/** The duration of `window` that `spans` (sorted and disjoint) cover. */
export function computeCoveredMs(spans: Span[], window: Span): number {
  return findOverlappingSpans(spans, window).reduce((sum, span) => sum + getOverlapMs(span, window), 0);
}

/** The parts of `window` that `spans` (sorted and disjoint) do not cover. */
export function findUncoveredSpans(spans: Span[], window: Span): Span[] {
  const inside = findOverlappingSpans(spans, window);
  const starts = [window.start_ms, ...inside.map((span) => span.end_ms)];
  return starts
    .map((start_ms, index) => ({ start_ms, end_ms: inside[index]?.start_ms ?? window.end_ms }))
    .filter((span) => getDurationMs(span) > 0);
}

export function sumDurationsMs(spans: Span[]): number {
  return spans.reduce((sum, span) => sum + getDurationMs(span), 0);
}

export function shiftSpan(span: Span, offsetMs: number): Span {
  return { start_ms: span.start_ms + offsetMs, end_ms: span.end_ms + offsetMs };
}

/** The windows of `lengthMs`, `hopMs` apart, that fit inside `span`. */
export function splitIntoWindows(span: Span, lengthMs: number, hopMs = lengthMs): Span[] {
  const count = Math.max(0, Math.floor((getDurationMs(span) - lengthMs) / hopMs) + 1);
  return Array.from({ length: count }, (_, index) => {
    const start_ms = span.start_ms + index * hopMs;
    return { start_ms, end_ms: start_ms + lengthMs };
  });
}
