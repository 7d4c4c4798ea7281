import type { TranscriptMapping } from "../types";
import { classifyLabel, isCapitalized, type LabelKind, splitWords } from "./labels";
import type { LabelSyntax, ParsedLine } from "./line-syntax";
import { getMappedRole } from "./roles";

export interface ClassifiedLine extends ParsedLine {
  /** From 1. */
  lineNumber: number;
  kind?: LabelKind;
  /** Whether the label names a speaker, so that the line starts a turn. */
  startsTurn: boolean;
}

/** Without a role word, names are speakers only if they label this fraction of the lines. */
const MIN_NAMED_LINE_FRACTION = 0.2;

const isDelimited = ({ syntax }: ParsedLine) => syntax === "colon" || syntax === "bracket";

/** Decides which labels name speakers, by their words, how often they recur and how the other turns are written. */
export function classifyLines(
  parsedLines: (ParsedLine & { lineNumber: number })[],
  mapping: TranscriptMapping,
): ClassifiedLine[] {
  const labels = new Map<string, { kind: LabelKind; count: number }>();
  const lines = parsedLines.map((line): ClassifiedLine => {
    if (!line.label) return { ...line, startsTurn: false };
    const kind = getMappedRole(line.label, mapping) ? "role" : classifyLabel(line.label).kind;
    const entry = labels.getOrInsert(line.label.toLowerCase(), { kind, count: 0 });
    entry.count++;
    return { ...line, kind, startsTurn: false };
  });
  const isRepeated = ({ label = "" }: ParsedLine) => (labels.get(label.toLowerCase())?.count ?? 0) > 1;
  const isKnown = (line: ClassifiedLine) =>
    (line.kind === "role" || line.kind === "anonymous") && (isRepeated(line) || !isSentenceStart(line.label));

  const candidates = lines.filter((line) => isKnown(line) && (isDelimited(line) || isDistinctive(line)));
  const known =
    candidates.some((line) => isDelimited(line) || line.start) || isAlternating(candidates, lines) ? candidates : [];
  const models =
    known.length > 0
      ? known
      : lines.filter((line) => isName(line, isRepeated(line)) && (isDelimited(line) || isRepeated(line)));
  const syntax = findCommonestSyntax(models);
  const hasMostly = (predicate: (line: ParsedLine) => unknown) => models.filter(predicate).length * 2 > models.length;
  const [isTimed, isBulleted, isLowerCase] = [
    hasMostly(({ start }) => start),
    hasMostly(hasBullet),
    hasMostly(({ label = "" }) => label === label.toLowerCase()),
  ];

  let isInList = false;
  for (const line of lines) {
    const isLoggerName = line.isLogged && !isLowerCase && line.label === line.label?.toLowerCase();
    if (isKnown(line))
      line.startsTurn = !isLoggerName && (isDelimited(line) || (known.length > 0 && line.syntax === syntax));
    else if (
      line.syntax === syntax &&
      !isLoggerName &&
      (!isInList || isRepeated(line) || line.start || line.kind === "third-party")
    ) {
      const hasTurnLayout = Boolean(line.start) === isTimed && hasBullet(line) === isBulleted;
      const isDistinct = isDelimited(line)
        ? !line.isLogged || isRepeated(line)
        : isRepeated(line) && !/[.?!]$/.test(line.label ?? "");
      line.startsTurn =
        (line.kind === "third-party" && isDelimited(line)) ||
        (hasTurnLayout && (isDistinct || line.kind === "third-party") && isName(line, isLowerCase || isRepeated(line)));
    }

    isInList = isListIntroduction(line) || (isInList && !line.startsTurn);
  }
  if (known.length === 0 && !isNamedDialog(lines)) for (const line of lines) line.startsTurn = false;
  return lines;
}

/** Labels after "I have these details:" are items of that reply. */
export function isListIntroduction({ startsTurn, text, raw }: ClassifiedLine): boolean {
  return /:\*{0,2}$/.test(startsTurn ? text : raw);
}

/** Whether undelimited `candidates` label several turns with text, unlike a caller's repeated "Agent". */
function isAlternating(candidates: ClassifiedLine[], lines: ClassifiedLine[]): boolean {
  const candidateSet = new Set(candidates);
  const filledLines = lines.filter(({ raw }) => raw !== "");
  const withText = filledLines.filter((line, index) => {
    const next = filledLines[index + 1];
    return candidateSet.has(line) && (line.text !== "" || (next !== undefined && !candidateSet.has(next)));
  });
  const labelCount = new Set(withText.map(({ label }) => label)).size;
  return withText.length >= 0.8 * candidates.length && withText.length >= (labelCount > 1 ? 2 : 3);
}

function hasBullet({ raw }: ParsedLine): boolean {
  return /^(?:[-*+•]|\d+[.)]) /.test(raw);
}

/** "The agent asked" holds a role word, but is prose. */
function isSentenceStart(label = ""): boolean {
  if (isCapitalized(label) || !label.includes(" ")) return false;
  const words = splitWords(label.replace(/[([].*/, ""));
  return words.length > 3 || classifyLabel(words.slice(-1).join()).kind === "unknown";
}

/** With no delimiter, "agent" or "Customer service" may be a line of speech in a file with no labels. */
function isDistinctive({ label = "", raw, start, kind }: ClassifiedLine): boolean {
  if (/[.?!]$/.test(label) || (kind === "anonymous" && !/[ _\d]/.test(label))) return false;
  return (
    start !== undefined || (isCapitalized(label) && (kind === "role" || label.length > 2)) || raw.length > label.length
  );
}

function isName({ label = "", kind }: ClassifiedLine, allowsLowerCase: boolean): boolean {
  if (kind !== "unknown" && kind !== "third-party") return false;
  const wordCount = label.replace(/ ?[([].*/, "").split(" ").length;
  return isCapitalized(label) ? wordCount <= 4 : allowsLowerCase && wordCount <= 2;
}

function findCommonestSyntax(lines: ParsedLine[]): LabelSyntax | undefined {
  const groups = [...Map.groupBy(lines, ({ syntax }) => syntax)];
  return groups.sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

function isNamedDialog(lines: ClassifiedLine[]): boolean {
  const turnLines = lines.filter(({ startsTurn }) => startsTurn);
  const labelCount = new Set(turnLines.map(({ label }) => label)).size;
  const lineCount = lines.filter(({ raw }) => raw !== "").length;
  // Recurring answers such as "Yes" and "Okay" in a file of plain lines look like names on their own lines.
  const isEvident = turnLines.every(
    (line) => isDelimited(line) || line.start || /^[#*]/.test(line.raw) || !/\p{Ll}/u.test(line.label ?? ""),
  );
  const hasRecurringLabels = turnLines.length > labelCount && turnLines.length >= MIN_NAMED_LINE_FRACTION * lineCount;
  return labelCount >= 2 && isEvident && (hasRecurringLabels || turnLines.length === lineCount);
}
