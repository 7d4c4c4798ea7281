"use client";

import { useCallback, useMemo, useState } from "react";
import type { Player } from "@/components/ui/player/player";
import { LANE_FILL_FRACTION, ROW_HEIGHTS, WAVEFORM_HEIGHT } from "@/components/ui/waveform/layout";
import { FlagMarks, GapMarks, LaneNames, Playhead, Ruler, ToolMarks } from "@/components/ui/waveform/marks";
import { downsamplePeaks, toPeakHeights } from "@/components/ui/waveform/peaks";
import { ScrubSurface } from "@/components/ui/waveform/scrub-surface";
import { getDurationMs } from "@/lib/eval/span";
import type { ReviewClip } from "@/lib/features/review/clip";

const BAR_PX = 3;

function buildBarsPath(peaks: number[], widthPx: number): string {
  return downsamplePeaks(toPeakHeights(peaks), Math.floor(widthPx / BAR_PX))
    .map((height, bar) => {
      const px = Math.max(1, Math.round(height * LANE_FILL_FRACTION * ROW_HEIGHTS.lane));
      return `M${bar * BAR_PX + 1},${(ROW_HEIGHTS.lane - px) / 2}v${px}`;
    })
    .join("");
}

/** A clip's waveform. It is SVG rather than canvas, so it is painted in the first frame after a key press. */
export function ReviewClipWaveform({ clip, player }: { clip: ReviewClip; player: Player }) {
  const { span, durationMs, flag, rows, peaks, speakersKnown } = clip;
  const [width, setWidth] = useState(0);
  const observeWidth = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const paths = useMemo(() => peaks.map((lane) => buildBarsPath(lane, width)), [peaks, width]);
  const pxPerMs = width / getDurationMs(span);
  const scale = { view: { ...span, pxPerMs }, durationMs };
  const onPlay = ({ start_ms }: { start_ms: number }) => player.playFrom(start_ms);

  return (
    <div className="flex select-none" style={{ height: WAVEFORM_HEIGHT }}>
      <LaneNames twoLanes={speakersKnown} />
      <div ref={observeWidth} className="relative min-w-0 flex-1 overflow-clip">
        <svg
          aria-hidden="true"
          className="absolute w-full"
          style={{ top: ROW_HEIGHTS.flags, height: ROW_HEIGHTS.lane * 2 }}
          strokeWidth={2}
        >
          <path
            d={paths[0]}
            className={speakersKnown ? "stroke-caller" : "stroke-muted"}
            transform={paths[1] ? undefined : "scale(1 2)"}
          />
          <path
            d={paths[1]}
            className={speakersKnown ? "stroke-agent" : "stroke-muted"}
            transform={`translate(0 ${ROW_HEIGHTS.lane})`}
          />
        </svg>
        {/* This layer spans the whole call, and is offset so that only the clip is visible. */}
        {width > 0 && (
          <div className="absolute inset-y-0" style={{ left: -span.start_ms * pxPerMs, width: durationMs * pxPerMs }}>
            <ScrubSurface durationMs={durationMs} onClick={(ms) => player.playFrom(ms)} />
            <Ruler {...scale} />
            <FlagMarks {...scale} flags={[flag]} selectedId={undefined} twoLanes={speakersKnown} onPick={onPlay} />
            <GapMarks {...scale} gaps={rows.flatMap((row) => (row.type === "gap" ? [row.gap] : []))} onPlay={onPlay} />
            <ToolMarks
              {...scale}
              tools={rows.flatMap((row) => (row.type === "tool" ? [row.event] : []))}
              onPlay={onPlay}
            />
            <Playhead player={player} durationMs={durationMs} />
          </div>
        )}
      </div>
    </div>
  );
}
