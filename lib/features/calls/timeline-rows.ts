import type { Report } from "@/lib/eval/report";
import type { ResponseGap } from "@/lib/eval/signal/types";
import { compareByStart, type Span } from "@/lib/eval/span";
import type { TimelineEvent, TimelineEventOf } from "@/lib/eval/timeline/types";

export type SpokenEvent = TimelineEventOf<"stt_live" | "agent_text" | "stt_indep" | "vad">;

export type TimelineRow = Span & { key: string } & (
    | { type: "line"; event: SpokenEvent }
    | { type: "tool"; event: TimelineEventOf<"tool"> }
    | { type: "gap"; gap: ResponseGap }
  );

function toTimelineRows(event: TimelineEvent, showSpeech: boolean): TimelineRow[] {
  const position = { key: event.id, start_ms: event.t_ms, end_ms: event.end_ms ?? event.t_ms };
  if (event.src === "tool") return [{ ...position, type: "tool", event }];
  if (event.src === "flag" || event.src === "reference") return [];
  // Recognized speech that a logged line covers is rendered as that line's diff.
  if (event.src === "stt_indep" && (event.logged || !event.text)) return [];
  return event.src === "vad" && !showSpeech ? [] : [{ ...position, type: "line", event }];
}

/** Builds the timeline's rows. If the report has no text, its speech segments are listed instead. */
export function buildTimelineRows({ events, response_gaps }: Pick<Report, "events" | "response_gaps">): TimelineRow[] {
  const hasText = events.some(({ src }) => src === "stt_live" || src === "agent_text" || src === "stt_indep");
  const gaps = response_gaps.map((gap): TimelineRow => ({ ...gap, key: `gap${gap.start_ms}`, type: "gap", gap }));
  return [...gaps, ...events.flatMap((event) => toTimelineRows(event, !hasText))].sort(compareByStart);
}

/** Returns the index of the last line that starts at or before `ms`, or -1 if there is none. */
export function findLineIndex(rows: TimelineRow[], ms: number): number {
  return rows.findLastIndex((row) => row.type === "line" && row.start_ms <= ms + 1);
}

/** Returns a line's text without user corrections. */
export function getLineText(event: SpokenEvent): string {
  if (event.src === "vad") return "";
  return event.src === "agent_text" ? (event.played ?? event.generated) : event.text;
}
