"use client";

import clsx from "clsx";
import { Wrench } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { getDurationMs } from "@/lib/eval/span";
import type { TimelineEventOf } from "@/lib/eval/timeline/types";
import type { TimelineRow } from "@/lib/features/calls/timeline-rows";
import { formatClock, formatMs } from "@/lib/shared/format";
import { Badge } from "../badge";
import { SpeakerName } from "../speaker";
import { LineText } from "./line-text";

const WORD_LEAD_IN_MS = 250;
const MAX_VALUE_CHARACTERS = 600;

function formatToolValue(value: unknown): string {
  const entries = value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : undefined;
  const text =
    entries?.map(([key, entryValue]) => `${key}: ${JSON.stringify(entryValue)}`).join(", ") ??
    (typeof value === "string" ? value : JSON.stringify(value));
  return text.length > MAX_VALUE_CHARACTERS ? `${text.slice(0, MAX_VALUE_CHARACTERS)}…` : text;
}

function ToolCall({ event: { name, args, result, error, latency_ms } }: { event: TimelineEventOf<"tool"> }) {
  return (
    <span className="font-mono text-[11.5px] text-muted">
      <span className="font-semibold text-ink">{name}</span>({args !== undefined && formatToolValue(args)})
      {result !== undefined && ` → ${formatToolValue(result)}`}
      {error && <span className="text-bad"> → failed: {error}</span>}
      {latency_ms !== undefined && (
        <span className="whitespace-nowrap font-sans text-xs"> · {formatMs(latency_ms)}</span>
      )}
    </span>
  );
}

interface TimelineRowViewProps {
  row: TimelineRow;
  active?: boolean;
  /** False when the recording does not tell the speakers apart. */
  speakersKnown?: boolean;
  /** Whether the call has a log. If so, speech that is missing from the log gets a badge. */
  hasLog?: boolean;
  onPlay: (ms: number) => void;
  /** Shown at the end of a line. */
  children?: ReactNode;
}

export function TimelineRowView({ row, active, speakersKnown = true, hasLog, onPlay, children }: TimelineRowViewProps) {
  function playFromClick({ target }: MouseEvent) {
    // Do not start playback when the click ends a text selection.
    if (getSelection()?.type === "Range") return;
    const wordMs = (target as Element).closest<HTMLElement>("[data-ms]")?.dataset.ms;
    onPlay(wordMs ? Math.max(row.start_ms, Number(wordMs) - WORD_LEAD_IN_MS) : row.start_ms);
  }
  const isFromAudio = row.type === "line" && (row.event.src === "vad" || row.event.src === "stt_indep");

  return (
    <div
      aria-current={active}
      className={clsx("group flex items-start pr-3", active ? "bg-selected" : "hover:bg-canvas")}
    >
      <button
        type="button"
        onClick={playFromClick}
        className={clsx(
          "grid min-w-0 flex-1 select-text grid-cols-[3.25rem_3.25rem_1fr] items-baseline pl-4 text-left -outline-offset-2",
          row.type === "line" ? "py-1.5" : "py-0.5",
        )}
      >
        {row.type === "gap" ? (
          <span className="col-start-3 text-[11px] text-muted tabular-nums leading-4">
            {formatMs(getDurationMs(row))} gap
            {row.gap.tool_ms !== undefined && `, ${formatMs(row.gap.tool_ms)} of it a tool`}
          </span>
        ) : (
          <>
            <span className="text-muted text-xs tabular-nums">{formatClock(row.start_ms)}</span>
            {row.type === "tool" ? (
              <Wrench role="img" aria-label="Tool call" size={12} className="translate-y-0.5 text-muted" />
            ) : (
              <span>{(speakersKnown || !isFromAudio) && <SpeakerName speaker={row.event.ch} />}</span>
            )}
            <span className="wrap-anywhere">
              {row.type === "tool" ? <ToolCall event={row.event} /> : <LineText event={row.event} />}
              {hasLog && row.event.src === "stt_indep" && <Badge className="ml-2 font-normal">Not in the log</Badge>}
            </span>
          </>
        )}
      </button>
      {children}
    </div>
  );
}
