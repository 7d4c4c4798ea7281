import type { Span, Speaker } from "../span";
import type { DiffPart, TimelineEvent, TimelineEventOf } from "../timeline/types";
import { INSTANT_EVENT_DURATION_MS } from "./parameters";

export interface LinePart extends Span {
  text: string;
  /** "unchecked" text was not compared with the audio; "unconfirmed" text was compared and not recognized. */
  state: "confirmed" | "unconfirmed" | "unchecked" | "unplayed";
  /** The recognized text, where it contradicts a logged entity. */
  contestedAs?: string;
}

/** A logged or recognized line, with the verification state of each part. */
export interface ConversationLine extends Span {
  event_id: string;
  ch: Speaker;
  /** "audio" is the independent transcript. */
  source: "log" | "audio";
  parts: LinePart[];
}

const STATE_BY_DIFF_KIND: Record<DiffPart["kind"], LinePart["state"]> = {
  same: "confirmed",
  changed: "unconfirmed",
  "not-heard": "unconfirmed",
  "not-logged": "unconfirmed",
  unplayed: "unplayed",
};

function getLineSpan({ t_ms, end_ms }: TimelineEvent): Span {
  return { start_ms: t_ms, end_ms: end_ms ?? t_ms };
}

function convertDiffToParts(diff: DiffPart[], line: Span): LinePart[] {
  return diff
    .filter(({ logged }) => logged)
    .map(({ kind, logged, heard, contested, start_ms = line.start_ms, end_ms = line.end_ms }) => ({
      text: logged,
      state: STATE_BY_DIFF_KIND[kind],
      start_ms,
      end_ms,
      ...(contested ? { contestedAs: heard } : {}),
    }));
}

/** Without an independent transcript, the log's `played` field is the only evidence of what was played. */
function splitAgentTextByPlayback(event: TimelineEventOf<"agent_text">): LinePart[] {
  const { generated, played = generated } = event;
  const playedWordCount = played.match(/\S+/g)?.length ?? 0;
  const unplayedText = (generated.match(/\S+/g) ?? []).slice(playedWordCount).join(" ");
  const parts: LinePart[] = [
    { ...getLineSpan(event), text: played, state: "unchecked" },
    { ...getLineSpan(event), text: unplayedText, state: "unplayed" },
  ];
  return parts.filter(({ text }) => text.trim());
}

function buildLineParts(event: TimelineEventOf<"stt_live" | "agent_text" | "stt_indep">): LinePart[] {
  if (event.src === "stt_indep") return event.words.map((word) => ({ ...word, state: "confirmed" }));
  if (event.diff) return convertDiffToParts(event.diff, getLineSpan(event));
  return event.src === "agent_text"
    ? splitAgentTextByPlayback(event)
    : [{ ...getLineSpan(event), text: event.text, state: "unchecked" }];
}

function toConversationLine(event: TimelineEventOf<"stt_live" | "agent_text" | "stt_indep">): ConversationLine {
  const source = event.src === "stt_indep" ? "audio" : "log";
  return { ...getLineSpan(event), event_id: event.id, ch: event.ch, source, parts: buildLineParts(event) };
}

/** The log's lines, plus the recognized lines that no logged line covers, in time order. */
export function buildConversation(events: TimelineEvent[]): ConversationLine[] {
  return events
    .flatMap((event) => {
      const isSpoken =
        event.src === "stt_live" || event.src === "agent_text" || (event.src === "stt_indep" && !event.logged);
      return isSpoken ? [toConversationLine(event)] : [];
    })
    .filter(({ parts }) => parts.length > 0)
    .sort((a, b) => a.start_ms - b.start_ms);
}

/** The agent's lines in the independent transcript. */
export function listRecognizedAgentLines(events: TimelineEvent[]): ConversationLine[] {
  return events.flatMap((event) =>
    event.src === "stt_indep" && event.ch === "agent" ? [toConversationLine(event)] : [],
  );
}

export function joinPartTexts(parts: Pick<LinePart, "text">[]): string {
  return parts.map(({ text }) => text).join(" ");
}

export function isPlayed({ state }: Pick<LinePart, "state">): boolean {
  return state !== "unplayed";
}

/** The span of `event`, clamped to `durationMs`. An event with no duration gets `INSTANT_EVENT_DURATION_MS`. */
export function getEventSpan(event: TimelineEvent, durationMs: number): Span {
  const statedEndMs = event.end_ms ?? event.t_ms + (event.src === "tool" ? (event.latency_ms ?? 0) : 0);
  const end_ms = Math.round(
    Math.min(durationMs, statedEndMs > event.t_ms ? statedEndMs : event.t_ms + INSTANT_EVENT_DURATION_MS),
  );
  const start_ms = Math.round(Math.max(0, event.t_ms < end_ms ? event.t_ms : end_ms - INSTANT_EVENT_DURATION_MS));
  return { start_ms, end_ms: Math.max(start_ms, end_ms) };
}
