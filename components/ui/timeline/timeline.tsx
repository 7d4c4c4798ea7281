"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { AudioLines } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { findLineIndex, type TimelineRow } from "@/lib/features/calls/timeline-rows";
import { EmptyState } from "../empty-state";
import type { Player } from "../player/player";
import { usePlayerState } from "../player/use-player";
import { TimelineRowView } from "./timeline-row";

/** Automatic scrolling is suspended for this long after the user scrolls. */
const AUTO_SCROLL_PAUSE_MS = 4000;

interface TimelineProps {
  rows: TimelineRow[];
  player: Player;
  speakersKnown: boolean;
  /** Whether to scroll with playback. */
  follow: boolean;
  /** What to show at the end of a row. */
  trailing: (row: TimelineRow) => ReactNode;
  below?: (row: TimelineRow) => ReactNode;
}

export function Timeline({ rows, player, speakersKnown, follow, trailing, below }: TimelineProps) {
  const scroller = useRef<HTMLElement>(null);
  const scrolledAt = useRef(0);
  const activeIndex = usePlayerState(player, ({ timeMs }) => findLineIndex(rows, timeMs));
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => rows[index]?.key ?? index,
    estimateSize: (index) => (rows[index]?.type === "line" ? 32 : 22),
    overscan: 20,
    paddingStart: 6,
    paddingEnd: 24,
  });

  useEffect(() => {
    if (!follow || Date.now() - scrolledAt.current < AUTO_SCROLL_PAUSE_MS) return;
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    if (activeIndex <= startIndex || activeIndex >= endIndex - 2)
      virtualizer.scrollToIndex(Math.max(0, activeIndex), { align: "center" });
  }, [activeIndex, follow, virtualizer]);

  if (rows.length === 0) return <EmptyState icon={AudioLines} title="No speech was found" />;
  const hasLog = rows.some(
    (row) => row.type === "line" && (row.event.src === "stt_live" || row.event.src === "agent_text"),
  );

  return (
    <section
      ref={scroller}
      aria-label="Timeline"
      className="min-h-0 flex-1 overflow-y-auto"
      onWheel={() => {
        scrolledAt.current = Date.now();
      }}
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, key, start }) => {
          const row = rows[index];
          return (
            row && (
              <div
                key={key}
                ref={virtualizer.measureElement}
                data-index={index}
                className="absolute inset-x-0"
                style={{ top: start }}
              >
                <TimelineRowView
                  row={row}
                  active={index === activeIndex}
                  speakersKnown={speakersKnown}
                  hasLog={hasLog}
                  onPlay={(ms) => player.playFrom(ms)}
                >
                  {trailing(row)}
                </TimelineRowView>
                {below?.(row)}
              </div>
            )
          );
        })}
      </div>
    </section>
  );
}
