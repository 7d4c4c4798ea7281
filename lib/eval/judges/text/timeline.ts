import { formatClock } from "@/lib/shared/format";
import { maskLongNumbers } from "@/lib/shared/text/mask";
import type { Report } from "../../report";
import { hasOverlap, SPEAKERS } from "../../span";
import type { TimelineEventOf } from "../../timeline/types";
import { buildConversation, type ConversationLine, isPlayed, joinPartTexts, type LinePart } from "../lines";
import { MAX_TOOL_TEXT_CHARACTERS } from "../parameters";

/** `maskLongNumbers` treats this as whitespace, so it detects a number that spans several parts. */
const PART_SEPARATOR = "\f";

/** One event as the text judge reads it. */
export type JudgeTimelineEntry = { id: string; at: string } & Record<string, unknown>;

/** Masks each speaker's words as one text, since a card number is often read out over several turns. */
function maskLineParts(lines: ConversationLine[]): Map<LinePart, LinePart> {
  const masked = new Map<LinePart, LinePart>();
  for (const speaker of SPEAKERS) {
    const parts = lines.filter(({ ch }) => ch === speaker).flatMap((line) => line.parts);
    const texts = maskLongNumbers(
      parts.map(({ text }) => text.replaceAll(PART_SEPARATOR, " ")).join(PART_SEPARATOR),
    ).split(PART_SEPARATOR);
    parts.forEach((part, index) => {
      const text = texts[index] ?? "";
      // The alternative hypothesis for a masked number would reveal most of its digits.
      const maskedAlternative = text.includes("•") ? "other digits" : maskLongNumbers(part.contestedAs ?? "");
      masked.set(part, { ...part, text, contestedAs: part.contestedAs === undefined ? undefined : maskedAlternative });
    });
  }
  return masked;
}

function buildSpeechEntry(
  line: ConversationLine,
  parts: LinePart[],
  { flags, separate_speakers }: Report,
): JudgeTimelineEntry {
  const unplayed = joinPartTexts(parts.filter((part) => !isPlayed(part)));
  const contested = parts.flatMap(({ text, contestedAs }) =>
    contestedAs === undefined ? [] : [{ logged: text, audio_says: contestedAs }],
  );
  const isInvented = flags.some(
    (flag) => flag.kind === "invented-speech" && flag.ch === line.ch && hasOverlap(flag, line),
  );
  return {
    id: line.event_id,
    at: formatClock(line.start_ms),
    speaker: separate_speakers || line.source === "log" ? line.ch : "unknown",
    said: joinPartTexts(parts.filter(isPlayed)),
    never_played: unplayed || undefined,
    contested: contested.length > 0 ? contested : undefined,
    no_speech_behind_it: isInvented || undefined,
    not_in_log: line.source === "audio" || undefined,
  };
}

function formatToolValue(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const text = maskLongNumbers(typeof value === "string" ? value : JSON.stringify(value));
  return text.length > MAX_TOOL_TEXT_CHARACTERS ? `${text.slice(0, MAX_TOOL_TEXT_CHARACTERS)} [cut short]` : text;
}

function buildToolEntry({
  id,
  t_ms,
  name,
  args,
  result,
  error,
  latency_ms,
}: TimelineEventOf<"tool">): JudgeTimelineEntry {
  return {
    id,
    at: formatClock(t_ms),
    tool: formatToolValue(name),
    arguments: formatToolValue(args),
    result: formatToolValue(result),
    error: formatToolValue(error),
    latency_ms,
  };
}

/** The timeline that is sent to the provider: long numbers masked, and no judge results or reference transcript. */
export function buildJudgeTimeline(report: Report): JudgeTimelineEntry[] {
  const lines = buildConversation(report.events);
  const masked = maskLineParts(lines);
  const speech = lines.map((line) => ({
    t_ms: line.start_ms,
    entry: buildSpeechEntry(
      line,
      line.parts.flatMap((part) => masked.get(part) ?? []),
      report,
    ),
  }));
  const tools = report.events.flatMap((event) =>
    event.src === "tool" ? [{ t_ms: event.t_ms, entry: buildToolEntry(event) }] : [],
  );
  return [...speech, ...tools].sort((a, b) => a.t_ms - b.t_ms).map(({ entry }) => entry);
}
