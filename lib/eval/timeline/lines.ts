import { createSeededRandom } from "@/lib/stats/random";
import { type CallLog, type LogEventOf, REDACTION_MARKER } from "../call-log";
import type { SpokenText } from "../signal/announcements";
import { findOverlappingSpans } from "../signal/spans";
import type { SignalMeasurements } from "../signal/types";
import { compareByStart, getDurationMs, SPEAKERS, type Span, type Speaker } from "../span";
import { compareTexts } from "../text/compare";
import { normalizeText } from "../text/normalize";
import type { TextComparison, TextOptions, TextRange } from "../text/types";
import {
  MAX_UNALIGNED_LINE_MS,
  MIN_UNALIGNED_LINE_TOKENS,
  TYPICAL_WORD_MS,
  UNTIMED_LOOKAHEAD_LINES,
} from "../words/parameters";
import type { WordsMeasurements } from "../words/types";
import { segmentUtterances } from "../words/utterances";
import { RecognizedText } from "./recognized-text";
import { alignLinesToSpeech, type LoggedLine } from "./speech-alignment";

type TextEvent = LogEventOf<"stt_live" | "agent_text" | "reference">;

/** A line of the log, aligned to the speech that it transcribes. */
export interface AlignedLine {
  /** The event's index in the log. */
  index: number;
  event: TextEvent;
  ch: Speaker;
  text: string;
  /**
   * The number of characters that the log reports as played. It is less than `text.length` after a logged interruption.
   */
  playedLength: number;
  /** The span of its speech or, if it has none, an estimate from the log's timestamps. */
  span: Span;
  recognized: RecognizedText;
  /** Its range in `recognized.text`. Null if no speech is aligned to it. */
  range: TextRange | null;
  /** `text` compared with that range. Null if its channel was not transcribed. */
  comparison: TextComparison | null;
}

export interface LineAlignment {
  /** Live and agent text, in the log's order. */
  lines: AlignedLine[];
  references: AlignedLine[];
  /** Lines that fall outside a truncated recording. They are shown, and nothing is checked against them. */
  unrecordedLines: AlignedLine[];
  /** On a mono recording, both speakers have the same one. */
  recognized: Record<Speaker, RecognizedText>;
}

interface LineAlignmentInput {
  /** On the recording's clock. */
  log: CallLog | null;
  signal: SignalMeasurements;
  transcript: WordsMeasurements["transcript"];
  options: TextOptions;
}

/** The channel on which a speaker's speech is listed. */
export function getSpeechChannel(ch: Speaker, signal: SignalMeasurements): Speaker {
  return signal.separate_speakers ? ch : "caller";
}

/** Identifies a line by its index and a hash of its text, so that one log's measurements never apply to another. */
export function getLineKey({ index, text }: AlignedLine): string {
  return `${index}:${Math.floor(createSeededRandom(text)() * 2 ** 32).toString(36)}`;
}

export function alignLines({ log, signal, transcript, options }: LineAlignmentInput): LineAlignment {
  const createRecognizedText = (ch: Speaker) =>
    new RecognizedText(
      transcript[ch] ?? segmentUtterances(signal.speech[ch]).map((span) => ({ ...span, words: [] })),
      options,
    );
  const caller = createRecognizedText("caller");
  const recognized = { caller, agent: signal.separate_speakers ? createRecognizedText("agent") : caller };
  const entries = (log?.events ?? []).flatMap((event, index) => (event.src === "tool" ? [] : { event, index }));

  const alignEntries = (selectedEntries: typeof entries) =>
    SPEAKERS.flatMap((channel) => {
      const channelEntries = selectedEntries.filter(({ event }) => getSpeechChannel(event.ch, signal) === channel);
      return alignChannelLines(channelEntries, recognized[channel], transcript[channel] !== undefined, options);
    }).sort((a, b) => a.index - b.index);
  return {
    lines: interpolateUntimedLines(alignEntries(entries.filter(({ event }) => event.src !== "reference"))),
    references: interpolateUntimedLines(alignEntries(entries.filter(({ event }) => event.src === "reference"))),
    unrecordedLines: [],
    recognized,
  };
}

export function countMatchedWords({ comparison }: AlignedLine): number {
  return comparison?.steps.filter(({ op }) => op === "match").length ?? 0;
}

function alignChannelLines(
  entries: { event: TextEvent; index: number }[],
  recognized: RecognizedText,
  transcribed: boolean,
  options: TextOptions,
): AlignedLine[] {
  const timed = entries.every(({ event }) => event.t_ms !== undefined);
  const ordered = timed ? entries.toSorted((a, b) => (a.event.t_ms ?? 0) - (b.event.t_ms ?? 0)) : entries;
  const loggedLines = ordered.map(({ event }) => toLoggedLine(event, options));
  const tokenRanges = alignLinesToSpeech(loggedLines, recognized.speechTokens);

  return ordered.map(({ event, index }, order): AlignedLine => {
    const tokenRange = tokenRanges[order];
    const [first, last] = tokenRange
      ? [recognized.speechTokens[tokenRange.from], recognized.speechTokens[tokenRange.to - 1]]
      : [];
    const range = first && last ? { start: first.start, end: last.end } : null;
    const text = getEventText(event);
    const recognizedText = range ? recognized.text.slice(range.start, range.end) : "";
    return {
      index,
      event,
      ch: event.ch,
      text,
      playedLength: getPlayedLength(event),
      span: first && last ? { start_ms: first.start_ms, end_ms: last.end_ms } : estimateLoggedSpan(loggedLines[order]),
      recognized,
      range,
      comparison: transcribed ? compareTexts(text, recognizedText, options) : null,
    };
  });
}

function getEventText(event: TextEvent): string {
  return event.src === "agent_text" ? event.generated : event.text;
}

/** Platforms trim and punctuate what was played in their own ways, so it is measured in words. */
function getPlayedLength(event: TextEvent): number {
  if (event.src !== "agent_text" || event.played === undefined) return getEventText(event).length;
  const count = event.played.match(/\S+/g)?.length ?? 0;
  const last = [...event.generated.matchAll(/\S+/g)].slice(0, count).at(-1);
  return last ? last.index + last[0].length : 0;
}

/** A single timestamp marks the end of speech for `stt_live`, and the start for other events. */
function toLoggedLine(event: TextEvent, options: TextOptions): LoggedLine {
  const tokens = normalizeText(getEventText(event), options).tokens.map((token) => token.text);
  const isTimestampAtEnd = event.src === "stt_live" && event.end_ms === undefined;
  const times = isTimestampAtEnd ? { end_ms: event.t_ms } : { start_ms: event.t_ms, end_ms: event.end_ms };
  return { tokens, isRedacted: getEventText(event).includes(REDACTION_MARKER), ...times };
}

function estimateLoggedSpan({ tokens, start_ms, end_ms }: LoggedLine = { tokens: [] }): Span {
  const length = Math.min(MAX_UNALIGNED_LINE_MS, Math.max(MIN_UNALIGNED_LINE_TOKENS, tokens.length) * TYPICAL_WORD_MS);
  const start = Math.round(Math.max(0, start_ms ?? (end_ms ?? 0) - length));
  return { start_ms: start, end_ms: Math.round(Math.max(start + 1, end_ms ?? start + length)) };
}

/** Positions each line that has neither speech nor a timestamp after the previous line. */
function interpolateUntimedLines(lines: AlignedLine[]): AlignedLine[] {
  lines.forEach((line, order) => {
    if (line.range || line.event.t_ms !== undefined) return;
    const after = lines[order - 1]?.span.end_ms ?? 0;
    const next =
      lines.slice(order + 1, order + UNTIMED_LOOKAHEAD_LINES).find(({ range }) => range)?.span.start_ms ??
      Number.POSITIVE_INFINITY;
    line.span = { start_ms: after, end_ms: Math.max(after + 1, Math.min(next, after + getDurationMs(line.span))) };
  });
  return lines;
}

/** The words of a call in the form that the signal detectors take. */
export function createSpokenText({ recognized, lines }: LineAlignment): SpokenText {
  return {
    getRecognizedText: (ch, span) =>
      findOverlappingSpans(recognized[ch].words, span)
        .map(({ text }) => text)
        .join(" "),
    agentLines: lines
      .filter(({ ch, range }) => ch === "agent" && range)
      .map(({ span, text, playedLength }) => ({ ...span, text: text.slice(0, playedLength) }))
      .sort(compareByStart),
    isAgentTranscribed: recognized.agent.words.length > 0,
  };
}
