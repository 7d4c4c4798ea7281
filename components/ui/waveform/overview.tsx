"use client";

import clsx from "clsx";
import { type PointerEvent, useMemo } from "react";
import { getDurationMs } from "@/lib/eval/span";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { isFlagExcluded, SEVERITY_STYLES } from "../flag-display";
import type { Player } from "../player/player";
import { getSpanStyle } from "./layout";
import type { WaveformScale } from "./marks";
import { Playhead } from "./marks";
import { downsamplePeaks } from "./peaks";
import { getPointerTimeMs } from "./scrub-surface";

const COLUMN_COUNT = 400;

interface WaveformOverviewProps extends WaveformScale {
  lanes: Float32Array[];
  flags: ReviewedFlag[];
  player: Player;
  onMove: (ms: number) => void;
}

/** A minimap of the call, with the caller above the axis, the agent below it, and `view` outlined. */
export function WaveformOverview({ lanes, flags, player, onMove, view, durationMs }: WaveformOverviewProps) {
  const [upperPath, lowerPath = upperPath] = useMemo(
    () =>
      lanes.map(
        (lane) =>
          `M0,0${downsamplePeaks(lane, COLUMN_COUNT)
            .map((height, x) => `L${x + 0.5},${height.toFixed(2)}`)
            .join("")}L${COLUMN_COUNT},0`,
      ),
    [lanes],
  );
  const handlePointer = (event: PointerEvent) => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    onMove(getPointerTimeMs(event, durationMs));
  };
  const isMono = lanes.length === 1;

  return (
    <div
      data-overview
      className="relative h-7 min-w-0 flex-1 cursor-pointer touch-none overflow-hidden rounded-md bg-canvas"
      onPointerDown={handlePointer}
      onPointerMove={handlePointer}
    >
      <svg
        aria-hidden="true"
        viewBox={`0 -1.1 ${COLUMN_COUNT} 2.2`}
        preserveAspectRatio="none"
        className="size-full opacity-55"
      >
        <path d={upperPath} transform="scale(1 -1)" className={isMono ? "fill-muted" : "fill-caller"} />
        <path d={lowerPath} className={isMono ? "fill-muted" : "fill-agent"} />
      </svg>
      {flags
        .filter((flag) => !isFlagExcluded(flag))
        .reverse()
        .map((flag) => (
          <span
            key={flag.id}
            className={clsx("absolute bottom-0 h-0.75 min-w-0.75 bg-current", SEVERITY_STYLES[flag.severity].text)}
            style={getSpanStyle(flag, durationMs)}
          />
        ))}
      {getDurationMs(view) < durationMs * 0.995 && (
        <span
          className="absolute inset-y-0 min-w-1 rounded-md border border-accent bg-accent/10"
          style={getSpanStyle(view, durationMs)}
        />
      )}
      <Playhead player={player} durationMs={durationMs} />
    </div>
  );
}
