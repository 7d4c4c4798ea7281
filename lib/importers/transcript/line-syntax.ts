import { CLOCK_OFFSET_PATTERN } from "../times";
import { classifyLabel, isCapitalized, normalizeLabel } from "./labels";
import { TIMESTAMP_PATTERN } from "./timestamps";

/** How a label is set off from its text. Only `colon` and `bracket` are unlikely to occur in speech. */
export type LabelSyntax = "colon" | "bracket" | "separator" | "alone";

export interface ParsedLine {
  /** The whole line, trimmed. */
  raw: string;
  /** What follows the timestamps and the label. */
  text: string;
  label?: string;
  syntax?: LabelSyntax;
  start?: string;
  end?: string;
  /** Whether it has a logger's prefix, such as "INFO:app:". */
  isLogged?: boolean;
  /** Whether it is marked as an interim result. */
  isInterim?: boolean;
}

/** A line has several places for a timestamp and group names must be unique, so each gets its offset as a suffix. */
const createPattern = (source: string) =>
  new RegExp(`^(?:${source.replace(/\(\?<(start|end)>/g, (_, name, offset) => `(?<${name}${offset}>`)})`, "u");

function getRange({ groups = {} }: RegExpExecArray): Pick<ParsedLine, "start" | "end"> {
  const findGroup = (prefix: string) =>
    Object.entries(groups).find(([name, text]) => text && name.startsWith(prefix))?.[1];
  return { start: findGroup("start"), end: findGroup("end") };
}

const RANGE = String.raw`(?<start>${TIMESTAMP_PATTERN})(?:\s{0,3}(?:-{1,2}>|[-–—→]|to|, )\s{0,3}(?<end>${TIMESTAMP_PATTERN}))?`;
const TURN_NUMBER = String.raw`(?i:turn|exchange|utterance)[ _]?#?\d{1,5}\b|[#T]\d{1,5}(?![\d:.])`;
const LEVEL = "(?:DEBUG|INFO|WARN|WARNING|ERROR|CRITICAL|TRACE)";
const WORD = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}._'’&/-]{0,30}`;
const NAME = String.raw`(?=\p{L})${WORD}?(?: ${WORD}?){0,4}?(?:\*{0,2} {0,4}(?:\(\p{L}[^()]{0,40}\)|\[\p{L}[^[\]]{0,40}\])){0,2}?`;
const EMOJI = String.raw`\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d`;
/** What may follow a name before its delimiter: a timestamp, a turn number, emphasis. */
const NAME_SUFFIX = String.raw`[*_\x60${EMOJI}]{0,6}(?:[ \t]{0,12}(?:[-–—|·,] |at )?[*_\x60]{0,2}(?:[[(] {0,4}${RANGE}[\])]|(?<=[ *_\x60])(?=[@+]|\d{1,13}[:./m-]\d|\d{1,6} ?m?s\b)${RANGE})[*_\x60]{0,2})?`;

const DECORATION = createPattern(String.raw`[\s\]>#*_\x60|:,•·▶◀←→↳└├─=–—\p{Cf}${EMOJI}-]{1,40}`);
const TIMESTAMP = createPattern(String.raw`[[(<{] {0,8}${RANGE} {0,2}[\])>}]|${RANGE}(?![\p{L}\p{N}])[.)]?`);
const TURN_PREFIX = createPattern(String.raw`[[(]?(?:${TURN_NUMBER})[\])]?`);
const RESULT_MARK = createPattern(String.raw`[[(](?i:(?<interim>interim|partial)|final|transcript|stt|asr|tts)[\])]`);
/** A level, with the logger's name if it comes first or as in "INFO:app:". Levels are upper case, unlike the words "info" and "error". */
const LOG_LEVEL = new RegExp(
  String.raw`^(?:\[?[a-z_][\w.]{0,60}\]? {1,3}(?:[-|] )?)?\[?${LEVEL}\b(?::[a-z_][\w.]{0,60}:(?=\S)| {0,8}\]?)`,
);
const LOGGER_NAME =
  /^(?:\[[\w.:-]{1,60}\]|[a-z_][\w.]{0,60}(?::[\w<>]{1,40}:\d{1,6}|:\d{1,6})?(?::| {1,8}[-|] | (?=\S)))/;
const LABEL_PATTERNS: [LabelSyntax, RegExp][] = [
  [
    "bracket",
    createPattern(
      String.raw`[[<【](?:${RANGE}[ |,-]{1,3})?[ ${EMOJI}]{0,8}(?<name>${NAME})${NAME_SUFFIX} {0,8}[\]>】]${NAME_SUFFIX}:?`,
    ),
  ],
  [
    "colon",
    createPattern(String.raw`(?<name>${NAME})${NAME_SUFFIX} {0,12}(?::(?!(?<=\d:)\d|//)|[：\t])|\((?<name>${NAME})\):`),
  ],
  ["alone", createPattern(`(?<name>${NAME})${NAME_SUFFIX}[ =*#-]{0,40}$`)],
  [
    "separator",
    createPattern(
      String.raw`(?<name>${NAME})${NAME_SUFFIX}(?: {0,12}(?:[|→]|[-=]?>{1,3})| {1,12}[-–—] | {2}|(?<=[*\])\d]) )`,
    ),
  ],
];
/** "[00:08] CALLER Hello", where column padding left a single space. */
const UPPERCASE_LABEL = /^\p{Lu}{2,20}(?:[ _]\p{Lu}{2,20}(?= {2})|[ _]\d\d?(?= ))?(?= )/u;
const MAX_PREFIX_TOKENS = 12;

/** Splits a line into timestamps, a label and text. The label is only a candidate: it may name nobody. */
export function parseLine(line: string): ParsedLine {
  const raw = line.trim();
  const parsed: ParsedLine = { raw, text: raw.replace(/[\u00a0\u202f]/g, " ") };
  consumePrefix(parsed);
  if (parsed.isLogged) consumeLoggerName(parsed);
  consumeTags(parsed);
  return { ...parsed, ...matchLabel(parsed) };
}

function consumePrefix(line: ParsedLine): void {
  for (let count = 0; count < MAX_PREFIX_TOKENS; count++) {
    const level = LOG_LEVEL.exec(line.text);
    const match =
      level ??
      TURN_PREFIX.exec(line.text) ??
      DECORATION.exec(line.text) ??
      TIMESTAMP.exec(line.text) ??
      RESULT_MARK.exec(line.text);
    if (!match) return;
    const { start, end } = getRange(match);
    // "3." and "3)" number a list. A bare integer is a timestamp only if the line has no other.
    const isListNumber = /^\d+[.)]$/.test(match[0]);
    if (start && !isListNumber && (!line.start || isInteger(line.start) || line.isLogged))
      Object.assign(line, { start, end });
    if (level) line.isLogged = true;
    if (match.groups?.interim) line.isInterim = true;
    line.text = line.text.slice(match[0].length);
  }
}

export function isTimestampLine({ start, label, text }: ParsedLine): boolean {
  return start !== undefined && !isInteger(start) && label === undefined && text === "";
}

export function isInteger(text = ""): boolean {
  return /^\d{1,6}$/.test(text);
}

/** A logger may itself be named "agent", so a name is removed only where a speaker's label follows it. */
function consumeLoggerName(line: ParsedLine): void {
  const [name] = LOGGER_NAME.exec(line.text) ?? [];
  if (!name) return;
  const remainder = { ...line, text: line.text.slice(name.length) };
  consumePrefix(remainder);
  const { label, syntax } = matchLabel(remainder) ?? {};
  const isDelimited = syntax === "colon" || syntax === "bracket";
  if (label && isDelimited && (classifyLabel(label).kind === "role" || classifyLabel(name).kind !== "role"))
    Object.assign(line, remainder);
}

/** Removes tags such as "[CA12ab]" and "[T1 | 00:02]" where a role's label follows them. */
function consumeTags(line: ParsedLine): void {
  const [tags] = /^(?:[[(][^[\]()]{1,60}[\])] ?){1,4}/.exec(line.text) ?? [];
  if (!tags || classifyLabel(matchLabel(line)?.label ?? "").kind === "role") return;
  const remainder = {
    ...line,
    start: line.start ?? CLOCK_OFFSET_PATTERN.exec(tags)?.[0],
    text: line.text.slice(tags.length),
  };
  consumePrefix(remainder);
  const { label = "", syntax } = matchLabel(remainder) ?? {};
  if (syntax === "colon" && classifyLabel(label).kind === "role") Object.assign(line, remainder);
}

function matchLabel(line: ParsedLine): Partial<ParsedLine> | undefined {
  const matches = LABEL_PATTERNS.values().map(([syntax, pattern]) => ({ syntax, match: pattern.exec(line.text) }));
  const uppercase = UPPERCASE_LABEL.exec(line.text);
  let { syntax, match } = matches.find((candidate) => candidate.match) ?? {};
  if (uppercase && (!match || containsSpeech(match.groups?.name ?? "", syntax)))
    [syntax, match] = ["separator", uppercase];
  if (!match) return undefined;

  const name = match.groups?.name ?? match[0];
  const { start, end } = getRange(match);
  const text = line.text
    .slice(match[0].length)
    .replace(/^(?:\*{1,2}|_{1,2}|`)(?=\s|$)|^\*\*(?=[^*]+$)/, "")
    .trim();
  const label = name.replace(/[ _]?[([]?(?:interim|partial)[)\]]?$/i, "");
  return {
    label: normalizeLabel(label),
    syntax,
    text,
    isInterim: line.isInterim || label !== name || /^[[(](?:interim|partial)[\])]/i.test(text),
    ...(start && (!line.start || isInteger(line.start)) && { start, end }),
  };
}

/** In "AGENT One moment" and "AGENT Your options are: ...", unlike in "AI Agent", the patterns match too much. */
function containsSpeech(name: string, syntax: LabelSyntax | undefined): boolean {
  const words = normalizeLabel(name)
    .replace(/ ?[([].*/, "")
    .split(" ");
  if (words.length <= 3 && classifyLabel(words.at(-1) ?? "").kind === "role") return false;
  return syntax === "colon" ? !isCapitalized(words.join(" ")) : syntax !== "bracket" && /\p{Ll}/u.test(words.join());
}

const INLINE_TIMESTAMPS = [
  createPattern(String.raw`[[(]${RANGE}[\])]`),
  new RegExp(String.raw`[[(]${RANGE}[\])]$`, "u"),
];

/** Moves a bracketed timestamp from the start or end of each turn's text, if most turns have one there. */
export function extractInlineTimestamps(turns: Pick<ParsedLine, "text" | "start" | "end">[]): void {
  for (const pattern of INLINE_TIMESTAMPS) {
    const matches = turns.map(({ text, start }) => (start ? null : pattern.exec(text)));
    if (matches.filter(Boolean).length * 2 <= turns.length) continue;
    for (const [index, turn] of turns.entries()) {
      const match = matches[index];
      if (match) Object.assign(turn, { ...getRange(match), text: turn.text.replace(pattern, "") });
    }
  }
}
