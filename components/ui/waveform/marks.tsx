"use client";

import clsx from "clsx";
import { Wrench } from "lucide-react";
import { FLAG_KINDS } from "@/lib/eval/flags";
import type { ResponseGap } from "@/lib/eval/signal/types";
import { expandSpan, getDurationMs, hasOverlap, SPEAKERS, type Span } from "@/lib/eval/span";
import type { TimelineEventOf } from "@/lib/eval/timeline/types";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { formatClock, formatMs } from "@/lib/shared/format";
import { TONE_CLASSES } from "../badge";
import { isFlagExcluded, SEVERITY_STYLES, SeverityIcon } from "../flag-display";
import type { Player } from "../player/player";
import { usePlayerState } from "../player/use-player";
import { SpeakerName } from "../speaker";
import {
  computeRulerTicks,
  getSpanStyle,
  ROW_HEIGHTS,
  selectNonOverlappingLabels,
  type WaveformViewport,
} from "./layout";

// The marks duplicate controls of the timeline and the flags panel, so they are excluded from the tab order.

export interface WaveformScale {
  view: WaveformViewport;
  durationMs: number;
}

const CHARACTER_PX = 6.4;
/** A flag's box excludes this strip between the lanes, which contains the gap labels. */
const STRIP_PX = 8;
const LANE_BOXES = {
  caller: { top: ROW_HEIGHTS.flags, height: ROW_HEIGHTS.lane - STRIP_PX },
  agent: { top: ROW_HEIGHTS.flags + ROW_HEIGHTS.lane + STRIP_PX, height: ROW_HEIGHTS.lane - STRIP_PX },
};
const BOTH_LANES = { top: ROW_HEIGHTS.flags, height: ROW_HEIGHTS.lane * 2 };

/** Returns the `spans` within 200 px of `view`. The margin covers labels that extend beyond their spans. */
const filterVisibleSpans = <T extends Span>(spans: T[], view: WaveformViewport) =>
  spans.filter((span) => hasOverlap(span, expandSpan(view, 200 / view.pxPerMs)));

export function Ruler({ view, durationMs }: WaveformScale) {
  const { ticks, stepMs } = computeRulerTicks(view);
  return ticks.map((ms) => (
    <span
      key={ms}
      className="pointer-events-none absolute bottom-1 border-line-strong border-l pl-1 text-[10px] text-muted tabular-nums leading-3"
      style={{ left: `${(ms / durationMs) * 100}%` }}
    >
      {(durationMs - ms) * view.pxPerMs > 36 && formatClock(ms, { tenths: stepMs < 1000 })}&#8203;
    </span>
  ));
}

const SPAN_COLORS = {
  critical: "border-bad/60 bg-bad/12",
  major: "border-warn/60 bg-warn/12",
  minor: "border-muted/50 bg-muted/10",
};

interface FlagMarksProps extends WaveformScale {
  /** Most important first. */
  flags: ReviewedFlag[];
  selectedId: number | undefined;
  twoLanes: boolean;
  onPick: (flag: ReviewedFlag) => void;
}

export function FlagMarks({ flags, selectedId, twoLanes, onPick, view, durationMs }: FlagMarksProps) {
  const visible = filterVisibleSpans(flags, view).sort(
    (a, b) => Number(b.id === selectedId) - Number(a.id === selectedId),
  );
  const getLabelWidth = (flag: ReviewedFlag) => 26 + FLAG_KINDS[flag.kind].label.length * CHARACTER_PX;
  const getLabelLeft = (flag: ReviewedFlag) =>
    Math.min(flag.start_ms * view.pxPerMs, durationMs * view.pxPerMs - getLabelWidth(flag));
  const labeled = selectNonOverlappingLabels(visible, (flag) => [
    getLabelLeft(flag),
    getLabelLeft(flag) + getLabelWidth(flag),
  ]);

  return visible.reverse().map((flag) => {
    const isExcluded = isFlagExcluded(flag);
    const lane = twoLanes ? LANE_BOXES[flag.ch] : BOTH_LANES;
    return (
      <div key={flag.id} className="contents">
        <div
          className={clsx(
            "pointer-events-none absolute min-w-0.5 rounded-sm border",
            isExcluded ? "border-line-strong border-dashed" : SPAN_COLORS[flag.severity],
            flag.id === selectedId && "outline outline-ink/70",
          )}
          style={{ ...getSpanStyle(flag, durationMs), ...lane }}
        />
        <button
          type="button"
          tabIndex={-1}
          title={flag.message}
          onClick={() => onPick(flag)}
          className={clsx(
            "absolute top-0.75 flex h-4.5 items-center gap-1 whitespace-nowrap rounded px-1 font-medium text-[11px]",
            TONE_CLASSES[isExcluded ? "neutral" : SEVERITY_STYLES[flag.severity].tone],
            isExcluded && "line-through",
          )}
          style={{ left: labeled.has(flag) ? getLabelLeft(flag) : flag.start_ms * view.pxPerMs }}
        >
          <SeverityIcon severity={flag.severity} size={11} />
          {labeled.has(flag) && FLAG_KINDS[flag.kind].label}
        </button>
      </div>
    );
  });
}

interface GapMarksProps extends WaveformScale {
  gaps: ResponseGap[];
  onPlay: (span: Span) => void;
}

export function GapMarks({ gaps, onPlay, view, durationMs }: GapMarksProps) {
  const visible = filterVisibleSpans(gaps, view).sort((a, b) => getDurationMs(b) - getDurationMs(a));
  const getCenterPx = (gap: Span) => ((gap.start_ms + gap.end_ms) / 2) * view.pxPerMs;
  const labeled = selectNonOverlappingLabels(visible, (gap) => [getCenterPx(gap) - 29, getCenterPx(gap) + 29]);

  return visible.map((gap) => (
    <button
      key={gap.start_ms}
      type="button"
      tabIndex={-1}
      aria-label={`Response gap of ${formatMs(getDurationMs(gap))}`}
      onClick={() => onPlay(gap)}
      className="group absolute h-1.5 border-muted/70 border-x border-t"
      style={{ ...getSpanStyle(gap, durationMs), top: ROW_HEIGHTS.flags + ROW_HEIGHTS.lane + 5 }}
    >
      {labeled.has(gap) && (
        <span className="absolute bottom-full left-1/2 mb-px -translate-x-1/2 whitespace-nowrap font-medium text-[10px] text-muted tabular-nums leading-3 group-hover:text-ink">
          {formatMs(getDurationMs(gap))}
        </span>
      )}
    </button>
  ));
}

interface ToolMarksProps extends WaveformScale {
  tools: TimelineEventOf<"tool">[];
  onPlay: (span: Span) => void;
}

export function ToolMarks({ tools, onPlay, view, durationMs }: ToolMarksProps) {
  const spans = tools.map((tool) => ({
    ...tool,
    start_ms: tool.t_ms,
    end_ms: tool.end_ms ?? tool.t_ms + (tool.latency_ms ?? 1),
  }));
  const visible = filterVisibleSpans(spans, view).filter((tool) => tool.start_ms < durationMs);
  const getLeftPx = (tool: Span) => tool.start_ms * view.pxPerMs;
  const labeled = selectNonOverlappingLabels(visible, (tool) => [
    getLeftPx(tool),
    getLeftPx(tool) + 20 + tool.name.length * CHARACTER_PX,
  ]);

  return visible.map((tool) => (
    <button
      key={tool.id}
      type="button"
      tabIndex={-1}
      aria-label={`Tool call ${tool.name}`}
      onClick={() => onPlay(tool)}
      className={clsx(
        "absolute flex h-4.5 min-w-0.5 items-center gap-1 whitespace-nowrap border-current border-t-2 font-mono text-[10px] hover:text-ink",
        tool.error ? "text-bad" : "text-muted",
      )}
      style={{ ...getSpanStyle(tool, durationMs), top: ROW_HEIGHTS.flags + ROW_HEIGHTS.lane * 2 + 1 }}
    >
      <Wrench size={10} className="shrink-0" />
      {labeled.has(tool) && tool.name}
    </button>
  ));
}

export function LaneNames({ twoLanes }: { twoLanes: boolean }) {
  return (
    <div
      className="flex w-13 shrink-0 flex-col justify-around"
      style={{ marginTop: ROW_HEIGHTS.flags, height: ROW_HEIGHTS.lane * 2 }}
    >
      {twoLanes ? (
        SPEAKERS.map((speaker) => <SpeakerName key={speaker} speaker={speaker} />)
      ) : (
        <span className="text-muted text-xs">Both</span>
      )}
    </div>
  );
}

export function Playhead({ player, durationMs }: { player: Player; durationMs: number }) {
  const timeMs = usePlayerState(player, (state) => state.timeMs);
  return (
    <div
      data-playhead
      className="pointer-events-none absolute inset-y-0 w-px bg-ink"
      style={{ left: `min(${(timeMs / durationMs) * 100}%, 100% - 1px)` }}
    />
  );
}
