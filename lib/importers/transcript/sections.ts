import { isCapitalized } from "./labels";
import { isTimestampLine } from "./line-syntax";
import type { ClassifiedLine } from "./speaker-lines";

const TRANSCRIPT_HEADING =
  /^(?:(?:full|call|begin|start of|raw) )?(?:transcript|transcription|conversation|dialog|dialogue)(?: (?:log|transcript|start))?$/;
const FOOTER_HEADING =
  /^(?:[\p{L}-]+ ){0,2}(?:summary|analysis|evaluation|assessment|review|report|notes?|bugs?|issues?|findings?|observations?|outcome|results?|metrics|metadata|statistics|stats|verdict|recommendations?|scores?)(?: [\p{L}-]+){0,2}$|^end(?: of)?(?: the)?(?: (?:call|transcript|conversation))?$/u;
const MAX_HEADING_LENGTH = 200;
const MAX_HEADER_LINES = 30;
const MAX_HEADER_SEARCH_LINES = 500;

/** A rule such as "-----", or a heading such as "## Notes" or "=== Notes ===". */
export function isDivider({ raw, startsTurn }: ClassifiedLine): boolean {
  return !startsTurn && /^(?:#|[-=_~─━═]{3}|\*{3}[* ]*$|```)/.test(raw);
}

function getHeadingWords({ raw }: ClassifiedLine): string {
  if (raw.length > MAX_HEADING_LENGTH) return "";
  return raw
    .toLowerCase()
    .replace(/\(.*\)/, "")
    .replace(/[^\p{L}]+/gu, " ")
    .trim();
}

/** Returns the range of `lines` that holds the dialog, between any header and footer. */
export function findDialogRange(lines: ClassifiedLine[]): { start: number; end: number } {
  const firstTurnIndex = findDialogStart(lines);
  const previousIndex = lines.slice(0, firstTurnIndex).findLastIndex(({ raw }) => raw !== "");
  const previous = lines[previousIndex];
  // The first turn's timestamp may be above it, and "System" may turn out to be a speaker.
  const isPartOfDialog = previous && (isTimestampLine(previous) || /^system$/i.test(previous.label ?? ""));
  return { start: isPartOfDialog ? previousIndex : firstTurnIndex, end: findDialogEnd(lines, firstTurnIndex) };
}

/** A header can hold lines that look like turns, such as "Patient: Maria Lopez" and "Model: gpt-4o". */
function findDialogStart(lines: ClassifiedLine[]): number {
  const turnIndexes = lines.flatMap(({ startsTurn }, index) => (startsTurn ? [index] : []));
  const timedIndexes = turnIndexes.filter((index) => lines[index]?.start);
  const countTurnsFrom = (start: number) => turnIndexes.filter((index) => index >= start).length;
  const findTurnFrom = (start: number) => turnIndexes.find((index) => index >= start) ?? lines.length;

  const headingIndex = lines.findLastIndex(
    (line, index) =>
      index <= (turnIndexes[turnIndexes.length >> 1] ?? 0) && TRANSCRIPT_HEADING.test(getHeadingWords(line)),
  );
  const isTimed = timedIndexes.length * 2 > turnIndexes.length;
  const seenLabels = new Set<string | undefined>();
  let start = findTurnFrom(headingIndex);
  let hasField = false;
  let isAllValues = true;
  for (let index = Math.max(0, headingIndex); index < lines.length; index++) {
    const line = lines[index];
    if (!line) break;
    const isField = !line.startsTurn && line.syntax === "colon" && (line.kind === "field" || isTimed);
    if (line.startsTurn) {
      const isRepeat = seenLabels.has(line.label);
      if (line.start && isTimed && (hasField || isAllValues)) return index;
      if (line.start || isRepeat || line.text === "" || (line.kind !== "unknown" && /[?!:]$/.test(line.text))) break;
      seenLabels.add(line.label);
      isAllValues &&= line.kind === "unknown" ? !isRecurring(lines, turnIndexes, index) : isFieldValue(line.text);
    } else if (index > start) {
      const endsHeader = isDivider(line)
        ? hasField || isAllValues
        : isAllValues && (isField || (hasField && line.raw === ""));
      if (endsHeader && countTurnsFrom(index) >= 2) {
        start = findTurnFrom(index);
        seenLabels.clear();
        isAllValues = true;
      }
    }
    // A divider closes a block of fields, so that a later one does not make the first turns part of it.
    hasField = isField || (hasField && !isDivider(line));
    if (index > start + MAX_HEADER_LINES || index > MAX_HEADER_SEARCH_LINES) break;
  }
  return start;
}

function isRecurring(lines: ClassifiedLine[], turnIndexes: number[], index: number): boolean {
  return turnIndexes.some((other) => other !== index && lines[other]?.label === lines[index]?.label);
}

/** A name, a phone number or an identifier, as opposed to a sentence. */
function isFieldValue(text: string): boolean {
  if (/[.?!]$|^(?:hello|hi|hey|yes|no|good|hola)\b/i.test(text)) return false;
  return isCapitalized(text.replace(/,.*/, "")) || /^\S*[\d_]\S*$/.test(text.slice(0, 80));
}

/** A report after the call may quote turns, so a footer's heading ends the dialog for good. */
function findDialogEnd(lines: ClassifiedLine[], start: number): number {
  const lastTurnIndex = lines.findLastIndex(({ startsTurn }) => startsTurn);
  let previous: ClassifiedLine | undefined;
  let turnCount = 0;
  for (let index = start; index < lines.length; index++) {
    const line = lines[index];
    if (!line || line.raw === "") continue;
    const isFirstLineOfTurn = previous?.startsTurn && previous.text === "" && !isDivider(line);
    if (turnCount > 0 && !line.startsTurn && !isFirstLineOfTurn && isFooterHeading(line)) {
      const isSetOff = isDivider(line) || (previous !== undefined && isDivider(previous));
      const isAfterBlank = lines[index - 1]?.raw === "";
      const isUpperCase = line.raw === line.raw.toUpperCase();
      const isStyled = isUpperCase || /[:*\]]$/.test(line.raw);
      if (
        isSetOff ||
        (isAfterBlank && isUpperCase) ||
        ((isAfterBlank || isStyled) && (index > lastTurnIndex || hasOnlyQuotedTurns(lines, index)))
      )
        return index;
    }
    if (line.startsTurn) turnCount++;
    previous = line;
  }
  return lines.length;
}

function isFooterHeading(line: ClassifiedLine): boolean {
  return !/[.?!,]$|:\W{0,3}[\p{L}\d]/u.test(line.raw) && FOOTER_HEADING.test(getHeadingWords(line));
}

/** Whether the next turn after `index` is a list item or a quotation, where the turn before it is not. */
function hasOnlyQuotedTurns(lines: ClassifiedLine[], index: number): boolean {
  const isQuoted = (line?: ClassifiedLine) =>
    /^(?:[-*>•]|\d+[.)]) /.test(line?.raw ?? "") || /^["“]/.test(line?.text ?? "");
  const previous = lines.slice(Math.max(0, index - MAX_HEADER_LINES), index).findLast(({ startsTurn }) => startsTurn);
  const next = lines.slice(index, index + MAX_HEADER_LINES).find(({ startsTurn }) => startsTurn);
  return isQuoted(next) && !isQuoted(previous);
}
