import type { CSSProperties } from "react";
import { getDurationMs, type Span } from "@/lib/eval/span";

/** Heights in pixels, from the top: flag labels, two lanes, tool calls, the ruler. */
export const ROW_HEIGHTS = { flags: 24, lane: 64, tools: 20, ruler: 18 };

export const WAVEFORM_HEIGHT = ROW_HEIGHTS.flags + ROW_HEIGHTS.lane * 2 + ROW_HEIGHTS.tools + ROW_HEIGHTS.ruler;

/** The fraction of a lane's height that a full-scale peak fills. The remainder leaves room for the gap labels. */
export const LANE_FILL_FRACTION = 0.74;

/** The visible span of the call, and its scale. */
export interface WaveformViewport extends Span {
  pxPerMs: number;
}

/** Returns the CSS `left` and `width` of `span` in an element whose width represents `durationMs`. */
export function getSpanStyle(span: Span, durationMs: number): CSSProperties {
  return { left: `${(span.start_ms / durationMs) * 100}%`, width: `${(getDurationMs(span) / durationMs) * 100}%` };
}

/** Greedily selects the `items` whose labels do not overlap. Earlier items take precedence. */
export function selectNonOverlappingLabels<T>(
  items: T[],
  getExtent: (item: T) => [left: number, right: number],
): Set<T> {
  const occupiedExtents: [number, number][] = [];
  const reserveExtent = (item: T) => {
    const [left, right] = getExtent(item);
    return (
      occupiedExtents.every(([from, to]) => right <= from || left >= to) && occupiedExtents.push([left, right]) > 0
    );
  };
  return new Set(items.filter(reserveExtent));
}

const TICK_STEPS_MS = [0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800].map((seconds) => seconds * 1000);
const TICK_SPACING_PX = 70;

export function computeRulerTicks({ start_ms, end_ms, pxPerMs }: WaveformViewport): {
  ticks: number[];
  stepMs: number;
} {
  const stepMs = TICK_STEPS_MS.find((step) => step * pxPerMs >= TICK_SPACING_PX) ?? 3_600_000;
  const firstIndex = Math.ceil(start_ms / stepMs);
  const ticks = Array.from(
    { length: Math.ceil(end_ms / stepMs) - firstIndex },
    (_, index) => (firstIndex + index) * stepMs,
  );
  return { ticks, stepMs };
}
