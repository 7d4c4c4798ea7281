import { formatPlural } from "@/lib/shared/format";
import { extractSpeech } from "../speech-text";
import type { TranscriptFormat } from "../transcript/build-log";
import { parseHeaderLines } from "../transcript/header";
import { normalizeLabel } from "../transcript/labels";
import {
  extractInlineTimestamps,
  isInteger,
  isTimestampLine,
  type ParsedLine,
  parseLine,
} from "../transcript/line-syntax";
import { findDialogRange, isDivider } from "../transcript/sections";
import { type ClassifiedLine, classifyLines, isListIntroduction } from "../transcript/speaker-lines";
import type { RawTurn } from "../transcript/types";

/** A line that reports on the call, such as "Call ended by the caller". */
const STATUS_LINE =
  /^\W{0,8}(?:(?:call|session|conversation|recording|stream|transcript) (?:start|end|connect|disconnect|complet|terminat|saved|stopp|transferr)|end of (?:the )?(?:call|transcript|conversation))/i;
/** The value of a line such as "Response time: 1.2s". */
const MEASUREMENT = /^[\d.,]{1,12} ?m?s$/;
/** With this many single-line turns, a paragraph after the last one is a footer. */
const MIN_TURNS_FOR_LAYOUT = 4;

export const labeledTextFormat: TranscriptFormat<string> = {
  format: "Transcript with speaker labels",

  parse(text, mapping) {
    const parsedLines = splitLines(text).map((line, index) => ({ ...parseLine(line), lineNumber: index + 1 }));
    const lines = classifyLines(mergeSpeakerFields(parsedLines), mapping);
    if (!lines.some(({ startsTurn }) => startsTurn)) return null;
    const { start, end } = findDialogRange(lines);
    const { turns, skippedLines } = collectTurns(lines.slice(start, end));
    extractInlineTimestamps(turns);
    removeTurnNumbers(turns);

    const footer = lines.slice(lines.slice(0, end).findLastIndex(({ startsTurn }) => startsTurn) + 1);
    const skipped = [...skippedLines, ...footer.filter(({ startsTurn, kind }) => startsTurn && kind === "role")];
    const readFields = (section: ClassifiedLine[]) => parseHeaderLines(section.map(({ raw }) => raw));
    return {
      turns,
      // A date in a footer may be an appointment's.
      header: [...readFields(lines.slice(0, start)), ...readFields(footer).filter(([key]) => !/date|time/i.test(key))],
      caveats:
        skipped.length > 0
          ? [
              `Left out ${formatPlural(skipped.length, "line")} outside the dialog's turns, from line ${skipped[0]?.lineNumber}.`,
            ]
          : [],
    };
  },
};

export function splitLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** Rewrites "Speaker: Agent" followed by "Text: Hello" as one labeled line. */
function mergeSpeakerFields<Line extends ParsedLine>(lines: Line[]): Line[] {
  const isPair = (first?: Line, second?: Line) =>
    /^(?:speaker|role)$/i.test(first?.label ?? "") && /^(?:text|content|message)$/i.test(second?.label ?? "");
  return lines.flatMap((line, index) => {
    const next = lines[index + 1];
    if (next && isPair(line, next)) return { ...line, label: normalizeLabel(line.text), text: next.text };
    return isPair(lines[index - 1], line) ? [] : line;
  });
}

/** Joins each labeled line with the unlabeled lines that continue it. */
function collectTurns(lines: ClassifiedLine[]): { turns: RawTurn[]; skippedLines: ClassifiedLine[] } {
  const turnLines = lines.filter(({ startsTurn }) => startsTurn);
  const isTimed = turnLines.filter(({ start }) => start).length * 2 > turnLines.length;
  // Otherwise a line such as "10:30" is an answer.
  const hasTimestampLines = !isTimed && lines.filter(isTimestampLine).length * 2 >= Math.max(3, turnLines.length);
  const timestampsPrecedeTurns = lines[0] !== undefined && isTimestampLine(lines[0]);
  const hasBareTimestamps = turnLines.some(({ raw, start }) => start && raw.startsWith(start));

  const turns: RawTurn[] = [];
  const skippedLines: ClassifiedLine[] = [];
  let current: RawTurn | undefined;
  let pendingTimestamp: ParsedLine | undefined;
  let hasContinuations = false;
  let isInList = false;
  let remainingTurnCount = turnLines.length;
  for (const [index, line] of lines.entries()) {
    const { label, raw, text, kind } = line;
    // A line that wraps inside a sentence may hold a colon, or words such as "call ended".
    const isMidSentence = /^\p{Ll}+ /u.test(raw);
    const isField = line.syntax === "colon" && !isMidSentence;
    const isAnnotation = kind === "annotation" && isField && (!isInList || /^system$/i.test(label ?? ""));
    if (line.startsTurn || isAnnotation) {
      const { start, end } = line.start ? line : (pendingTimestamp ?? line);
      current = { label, text, start, end, location: `Line ${line.lineNumber}` };
      if (!line.isInterim) turns.push(current);
      if (line.startsTurn) remainingTurnCount--;
      pendingTimestamp = undefined;
      isInList = isListIntroduction(line);
    } else if (isTimestampLine(line) && (hasTimestampLines || !current || /^[[(]/.test(raw))) {
      if (timestampsPrecedeTurns) pendingTimestamp = line;
      else if (current && !current.start) Object.assign(current, { start: line.start, end: line.end });
    } else if (isDivider(line)) {
      // Inside the dialog, it may belong to a reply in Markdown.
      if (remainingTurnCount === 0 && current?.text) current = undefined;
    } else if (
      line.isLogged ||
      (isField && !isInList && MEASUREMENT.test(text)) ||
      (STATUS_LINE.test(text) && !isMidSentence)
    ) {
      if (current?.text) current = undefined;
    } else if (isTimed && line.start && !isInteger(line.start) && (hasBareTimestamps || /^\W/.test(raw)) && !isInList) {
      if (!label && extractSpeech(text)) skippedLines.push(line);
      current = undefined;
    } else if (current && raw !== "" && !/^\W{0,4}(?:turn|exchange) #?\d+\W{0,4}$/i.test(raw)) {
      const isNewParagraph = lines[index - 1]?.raw === "";
      const isFooter = isField || (isNewParagraph && !hasContinuations && turnLines.length >= MIN_TURNS_FOR_LAYOUT);
      if (remainingTurnCount === 0 && current.text && !isInList && isFooter) break;
      hasContinuations ||= isNewParagraph && current.text !== "";
      isInList ||= isListIntroduction(line);
      current.text += current.text ? `\n${raw}` : raw;
    }
  }
  return { turns, skippedLines };
}

/** "[1]", "[2]", "[3]" count turns, not seconds. */
function removeTurnNumbers(turns: RawTurn[]): void {
  const numbered = turns.filter(({ start }) => isInteger(start));
  const numbers = numbered.map(({ start }) => Number(start));
  const stepCount = numbers.filter((number, index) => index > 0 && number - (numbers[index - 1] ?? 0) <= 1).length;
  if (stepCount >= 0.8 * (numbers.length - 1)) for (const turn of numbered) turn.start = undefined;
}
