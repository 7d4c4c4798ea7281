"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { Wrench } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { NotMeasured } from "@/components/ui/not-measured";
import type { Player } from "@/components/ui/player/player";
import { usePlayerState } from "@/components/ui/player/use-player";
import { SpeakerName } from "@/components/ui/speaker";
import type { ReportTurn } from "@/lib/eval/report";
import { getDurationMs } from "@/lib/eval/span";
import { formatClock, formatCount, formatDuration, formatMs, formatPercent } from "@/lib/shared/format";

const ROW_PX = 32;

const renderMeasurement = <T,>(value: T | null, format: (value: T) => ReactNode) =>
  value === null ? <NotMeasured /> : format(value);

const COLUMNS: { label: string; title: string; cell: (turn: ReportTurn) => ReactNode }[] = [
  {
    label: "Gap",
    title: "From the end of the caller's turn to this reply",
    cell: ({ response_gap_ms, tool_in_gap }) => (
      <>
        {tool_in_gap && (
          <Wrench role="img" aria-label="A tool call fell in this gap" size={11} className="mr-1 inline text-muted" />
        )}
        {response_gap_ms !== null && formatMs(response_gap_ms)}
      </>
    ),
  },
  {
    label: "Stop",
    title: "How long the agent went on after a barge-in",
    cell: ({ stop_latency_ms }) => stop_latency_ms !== null && formatMs(stop_latency_ms),
  },
  {
    label: "Pauses",
    title: "Pauses inside the turn, and the longest",
    cell: ({ pauses }) =>
      pauses.length > 0 && `${pauses.length} · ${formatDuration(Math.max(...pauses.map(getDurationMs)))}`,
  },
  { label: "dBFS", title: "Speech level", cell: (turn) => renderMeasurement(turn.level_dbfs, formatCount) },
  {
    label: "Clipped",
    title: "Share of samples at full scale",
    cell: (turn) => renderMeasurement(turn.clip_ratio, (ratio) => formatPercent(ratio, ratio ? 2 : 0)),
  },
  {
    label: "SNR",
    title: "Signal-to-noise ratio",
    cell: (turn) => renderMeasurement(turn.snr_db, (db) => `${formatCount(db)} dB`),
  },
  {
    label: "SIG BAK OVRL",
    title: "DNSMOS P.835: speech, background and overall, from 1 to 5",
    cell: (turn) =>
      renderMeasurement(turn.quality, ({ sig, bak, ovrl }) =>
        [sig, bak, ovrl].map((score) => score.toFixed(1)).join("\u2003"),
      ),
  },
];

export function TurnsTable({
  turns,
  player,
  speakersKnown,
}: {
  turns: ReportTurn[];
  player: Player;
  speakersKnown: boolean;
}) {
  const scroller = useRef<HTMLDivElement>(null);
  const activeIndex = usePlayerState(player, ({ timeMs }) =>
    turns.findLastIndex((turn) => turn.start_ms <= timeMs + 1),
  );
  const virtualizer = useVirtualizer({
    count: turns.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 20,
  });
  const firstIndex = virtualizer.getVirtualItems()[0]?.index ?? 0;
  const visibleTurns = turns.slice(firstIndex, firstIndex + virtualizer.getVirtualItems().length);

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-auto">
      <table className="data-table text-xs [&_td]:h-8 [&_td]:px-2 [&_th]:px-2 [&_tr>:first-child]:pl-4 [&_tr>:last-child]:pr-4">
        <thead>
          <tr>
            <th>Turn</th>
            {COLUMNS.map(({ label, title }) => (
              <th key={label} title={title} className="number">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: firstIndex * ROW_PX }} />
          {visibleTurns.map((turn, offset) => (
            <tr
              key={`${turn.ch}${turn.start_ms}`}
              className={`relative ${firstIndex + offset === activeIndex ? "bg-selected" : "hover:bg-canvas"}`}
            >
              <td>
                <button
                  type="button"
                  onClick={() => player.playSpan(turn)}
                  className="flex gap-3 after:absolute after:inset-0"
                >
                  <span className="text-muted tabular-nums">{formatClock(turn.start_ms)}</span>
                  {speakersKnown && <SpeakerName speaker={turn.ch} />}
                </button>
              </td>
              {COLUMNS.map(({ label, cell }) => (
                <td key={label} className="number">
                  {cell(turn)}
                </td>
              ))}
            </tr>
          ))}
          <tr style={{ height: (turns.length - firstIndex - visibleTurns.length) * ROW_PX }} />
        </tbody>
      </table>
    </div>
  );
}
