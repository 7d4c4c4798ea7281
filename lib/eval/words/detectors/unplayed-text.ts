import { formatPlural } from "@/lib/shared/format";
import { findOverlappingSpans } from "../../signal/spans";
import { expandSpan, type Span } from "../../span";
import { hasRangeOverlap } from "../../text/ranges";
import type { TextRange } from "../../text/types";
import { type AlignedLine, getLineKey } from "../../timeline/lines";
import {
  MAJOR_UNPLAYED_WORDS,
  MIN_ABSENCE_CONFIDENCE,
  UNALIGNED_LINE_ABSENCE_CONFIDENCE,
  UNPLAYED_FLAG_MARGIN_MS,
  UNPLAYED_RECORDING_END_MARGIN_MS,
  UNPLAYED_TONE_MARGIN_MS,
} from "../parameters";
import { findContradictions } from "./contradictions";
import { quoteLineText, type WordsDetector, type WordsDetectorContext } from "./detector";

interface Absence {
  range: TextRange;
  span: Span;
  confidence: number;
}

export const detectUnplayedText: WordsDetector = (context, ch) =>
  context.checkableLines.flatMap((line) => {
    if (line.ch !== ch || !line.comparison) return [];
    const { tokens, entities } = line.comparison.reference;
    const absences = findAbsences(context, line)
      .filter(
        ({ range }) =>
          range.start < line.playedLength && !isKnownCut(line, range) && !isExplained(context, line, range),
      )
      .map((absence) => ({
        ...absence,
        range: { ...absence.range, end: Math.min(line.playedLength, absence.range.end) },
      }));
    const isAbsent = (range: TextRange) => absences.some((absence) => hasRangeOverlap(absence.range, range));
    const words = new Set(tokens.filter(isAbsent).map(({ start }) => start)).size;
    const entity = entities.find((candidate) => candidate.kind !== "proper-noun" && isAbsent(candidate));
    const [first] = absences;
    if (!first || (words < context.thresholds.unplayed_words && !entity)) return [];

    const unplayed = absences.map(({ range }) => line.text.slice(range.start, range.end)).join(" … ");
    return {
      start_ms: Math.max(line.span.start_ms, first.span.start_ms - UNPLAYED_FLAG_MARGIN_MS),
      end_ms: Math.min(line.span.end_ms, first.span.end_ms + UNPLAYED_FLAG_MARGIN_MS),
      ch,
      severity: entity || !line.range || words >= MAJOR_UNPLAYED_WORDS ? "major" : "minor",
      confidence: Math.max(...absences.map(({ confidence }) => confidence)),
      message: `The log holds ${formatPlural(words, "word")} as said that the caller never heard: ${quoteLineText(unplayed)}.`,
      evidence: { unplayed, words, ...(entity && { entity: entity.text }) },
    };
  });

/** The parts of an agent's line that are not in the audio, including those that the log reports as unplayed. */
export function findAbsences(context: WordsDetectorContext, line: AlignedLine): Absence[] {
  if (!line.range) {
    // On one channel, the caller's voice can hide a short line.
    const isMasked =
      !context.signal.separate_speakers && findOverlappingSpans(context.signal.speech.caller, line.span).length > 0;
    if (isMasked || context.words.faint_lines.includes(getLineKey(line))) return [];
    return [
      { range: { start: 0, end: line.text.length }, span: line.span, confidence: UNALIGNED_LINE_ABSENCE_CONFIDENCE },
    ];
  }
  const misspoken = findContradictions(context, line.ch).filter((other) => other.line === line);
  return context.rescoredDiscrepancies
    .filter(
      (rescored) =>
        rescored.kind === "absence" && rescored.line === line && rescored.confidence >= MIN_ABSENCE_CONFIDENCE,
    )
    .filter(
      ({ subject }) => !misspoken.some(({ entity }) => entity.start <= subject.start && subject.end <= entity.end),
    )
    .map(({ subject, span, confidence }) => ({ range: subject, span, confidence }));
}

/** A log that marks a reply as interrupted, without saying where, makes no claim about its end. */
function isKnownCut({ event, comparison }: AlignedLine, range: TextRange): boolean {
  const isEnd = range.end >= (comparison?.reference.tokens.at(-1)?.end ?? 0);
  return isEnd && event.src === "agent_text" && event.interrupted === true && event.played === undefined;
}

/** Whether a tone, which has its own flag, or the start or end of the recording explains the absence. */
function isExplained({ signal, durationMs }: WordsDetectorContext, { span }: AlignedLine, range: TextRange): boolean {
  const tones = findOverlappingSpans(signal.not_speech.agent, expandSpan(span, UNPLAYED_TONE_MARGIN_MS)).filter(
    ({ kind }) => kind === "tone",
  );
  return (
    tones.length > 0 ||
    span.end_ms >= durationMs - UNPLAYED_RECORDING_END_MARGIN_MS ||
    (span.start_ms === 0 && range.start === 0)
  );
}
