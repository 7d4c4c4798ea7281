"use client";

import { type PointerEvent, useRef } from "react";
import type { Span } from "@/lib/eval/span";

const DRAG_THRESHOLD_PX = 4;

/** Returns the time at the pointer, in an element whose width represents `durationMs`. */
export function getPointerTimeMs(
  { clientX, currentTarget }: Pick<PointerEvent, "clientX" | "currentTarget">,
  durationMs: number,
) {
  const { left, width } = currentTarget.getBoundingClientRect();
  return Math.round(Math.max(0, Math.min(1, (clientX - left) / width)) * durationMs);
}

interface ScrubSurfaceProps {
  durationMs: number;
  onClick: (ms: number) => void;
  onDrag?: (span: Span) => void;
  onZoom?: (factor: number, aroundMs: number) => void;
}

/** Handles click, drag and wheel events over the lanes. */
export function ScrubSurface({ durationMs, onClick, onDrag, onZoom }: ScrubSurfaceProps) {
  const press = useRef<{ x: number; ms: number; dragged: boolean }>(null);
  return (
    <div
      data-lanes
      className="absolute inset-0 cursor-text touch-pan-x"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press.current = { x: event.clientX, ms: getPointerTimeMs(event, durationMs), dragged: false };
      }}
      onPointerMove={(event) => {
        const dragStart = press.current;
        if (!dragStart || !onDrag || (!dragStart.dragged && Math.abs(event.clientX - dragStart.x) < DRAG_THRESHOLD_PX))
          return;
        dragStart.dragged = true;
        const ms = getPointerTimeMs(event, durationMs);
        onDrag({ start_ms: Math.min(dragStart.ms, ms), end_ms: Math.max(dragStart.ms, ms) });
      }}
      onPointerUp={() => press.current?.dragged === false && onClick(press.current.ms)}
      onLostPointerCapture={() => {
        press.current = null;
      }}
      onWheel={(event) => {
        const isVertical = Math.abs(event.deltaY) > Math.abs(event.deltaX) && !event.shiftKey;
        if (isVertical) onZoom?.(2 ** (-event.deltaY / 300), getPointerTimeMs(event, durationMs));
      }}
    />
  );
}
