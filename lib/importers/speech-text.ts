import { stripVTControlCharacters } from "node:util";
import { decodeHTMLStrict } from "entities";
import { REDACTION_MARKER } from "@/lib/eval/call-log";

/** Marks where markup was removed, so that no space is left before the punctuation that follows it. */
const REMOVED = "\0";

const createWordListPattern = (words: string) => new RegExp(`^(?:(?:${words})(?: |$))+$`);

/** A sound with unknown words. The lexer ignores these tags, and they tell a reviewer that something was there. */
const NOISE_TAG = /^(?:inaudible|unintelligible|indiscernible|crosstalk|noise|unk)$/;
const MASK_WORD = /\b(?:redacted|redact|redaction|masked|censored|anonymi[sz]ed|pii|pci|phi)\b/;
const MASKED_ENTITY = createWordListPattern(
  "name|first|last|full|given|family|person|patient|customer|credit|debit|card|cvv|expiry|expiration|number|numbers|" +
    "numerical|phone|email|address|street|city|zip|code|location|ssn|social|security|dob|date|of|birth|age|account|" +
    "bank|routing|pin|password|id|license|passport|organization|hidden|removed|sensitive|us|\\d+",
);
const STAGE_DIRECTION = createWordListPattern(
  "(?:laugh|chuckl|giggl|sigh|cough|sneez|sniff|gasp|breath|inhal|exhal|whisper|smil|paus|hesitat|interrupt|mumbl|" +
    "beep|clear|speak|hang|wait|typ|ring|overlap|cry|cri)(?:e|es|s|ed|ing|ter|ion|y)?|silence|silent|static|music|" +
    "(?:warm|soft|cheerful|nervous|quiet|polite|slow|gent|firm|friend|excited|calm|sad|angri)ly|frustrated|confused|" +
    "no (?:speech|response|audio|answer|input)(?: detected| recogni[sz]ed)?|(?:long|short|brief|a|very|deep)(?= )|" +
    "(?:call|caller|user|agent|patient|phone|hold|background)(?= )|noise|throat|hung up|(?<=hangs )up|ended|ends|" +
    "cut off|trails off|barge in|cont d|continued|(?:for )?\\d+(?: \\d+)? ?(?:s|ms|seconds?)(?= (?:pause|silence))|" +
    "(?<=(?:pause|pauses|silence) )(?:for )?\\d+(?: \\d+)? ?(?:s|ms|seconds?)",
);
const LOGGER_ANNOTATION = /^(?:\w+ ){0,2}(?:confidence|conf|latency|ttfb|score)(?: ms)? \d/;

/** Any bracketed or starred span. Every alternative is bounded, so that unclosed brackets cost linear time. */
const ENCLOSED =
  /\[\[?[^[\]\n]{1,200}\]\]?|<[\p{L}|][^<>\n]{0,60}>|\{\{?[^{}\n]{1,60}\}\}?|\([^()\n]{1,60}\)|(?<![*\w])\*[^*\s][^*\n]{0,40}\*(?![*\w])/gu;
const SUBSTITUTION = /<sub\s[^<>]{0,40}?alias=(?:"([^"<>]{0,200})"|'([^'<>]{0,200})')[^<>]{0,40}>[^<>]{0,200}<\/sub>/gi;
const XML_TAG =
  /<\/?[a-z][\w:-]{0,40}(?:[\s=][^<>]{0,300}["'/]|\s[\w:-]{1,30}=[^\s<>]{1,60})?\s?\/?>|<[?!][^<>]{1,300}>|<\|[^<>]{1,40}\|>/gi;
/** The played part of a reply can end inside a tag. */
const TRUNCATED_TAG = /<\/?(?:speak|prosody|break|say-as|emphasis|phoneme|sub|voice)\b[^<>]{0,200}$/;
const MARKDOWN_LINK = /!?\[([^[\]\n]{1,200})\]\((?:https?:|mailto:|tel:|\/)[^()\s]{0,500}\)/g;
const EMPHASIS = /(?<![*\w])(\*{1,3}|_{1,2})(?=[\p{L}\p{N}$"'“([])([^*\n]{1,120}?)(?<=\S)\1(?![*\w])/gu;
const CHARACTER_MASK =
  /(?:\b\p{L}(?=\*{3}))?(?:\*{3,}|#{3,}|[•●█]{2,})(?:[-/][*#•]{2,4}){0,4}|\b(?:[Xx]{4,}|XXX(?=-X))(?:[-/][Xx]{2,4}){0,4}(?![A-Za-z])/gu;
const REPEATED_MARKER = new RegExp(
  `${RegExp.escape(REDACTION_MARKER)}[ -]{0,3}(?=${RegExp.escape(REDACTION_MARKER)})`,
  "g",
);
const LINE_MARKER = /^[ \t]{0,8}(?:(?:#{1,6}|>|[*+•-](?= (?!\d{1,9}(?:\s|$)))) |[-*_=]{3,80}(?=\n))/gm;
const LIST_NUMBER = /(?<=^[ \t]{0,8})(\d{1,2})[.)] +(?=[^\s\d])|(?<= )(\d{1,2})[.)] (?=\*\*)/gm;
const EMOJI =
  /[\d#*]\ufe0f?\u20e3|[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}][\ufe0f\u200d]{0,2}/gu;

/**
 * Returns the spoken words of `text` on one line, or "" if it has none. `isGenerated` says that a language model
 * may have written it, so that a leading "1." starts a list; from a recognizer it is an answer.
 */
export function extractSpeech(text: string, isGenerated = false): string {
  const lines = stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n]/gu, " ");
  const unmarked = removeListNumbers(lines, isGenerated)
    .replace(LINE_MARKER, "")
    .replace(SUBSTITUTION, "$1$2")
    .replace(MARKDOWN_LINK, "$1")
    .replace(ENCLOSED, rewriteEnclosed)
    .replace(XML_TAG, (tag) => (NOISE_TAG.test(toWords(tag)) ? tag : REMOVED))
    .replace(TRUNCATED_TAG, REMOVED)
    .replace(EMOJI, REMOVED)
    .replace(EMPHASIS, "$2")
    .replace(CHARACTER_MASK, REDACTION_MARKER)
    .replace(REPEATED_MARKER, "")
    .replace(/\*\*|~~|`+(?!(?<=\p{L}`)\p{L})/gu, "");
  const speech = decodeHTMLStrict(unmarked)
    .replace(/[\s\0]+([.,;:!?](?!\d)|['’](?=s\b))?/g, (gap, mark = "") =>
      mark && gap.includes(REMOVED) ? mark : ` ${mark}`,
    )
    .trim()
    .normalize();
  return /[\p{L}\p{N}]/u.test(speech) && !/^no speech (?:detected|recogni[sz]ed)\.?$/i.test(speech) ? speech : "";
}

/** Whether `text`, without its brackets, names a sound or a manner of speaking. */
export function isStageDirection(text: string): boolean {
  const words = toWords(text);
  return STAGE_DIRECTION.test(words) || NOISE_TAG.test(words) || MASK_WORD.test(words);
}

function toWords(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Square brackets never hold speech. Parentheses and asterisks usually do, so they need a known direction. */
function rewriteEnclosed(span: string): string {
  const words = toWords(span);
  const hasLetters = /\p{L}/u.test(words);
  if (NOISE_TAG.test(words)) return span;
  if (span.startsWith("(") || span.startsWith("*")) {
    if (words === "redacted") return REDACTION_MARKER;
    return STAGE_DIRECTION.test(words) || LOGGER_ANNOTATION.test(words) ? REMOVED : span;
  }
  const isNumberedPlaceholder = /^.(?!DTMF|SPEAKER)[A-Z][A-Z_]+_\d+.$/.test(span);
  if (
    MASK_WORD.test(words) ||
    (hasLetters && MASKED_ENTITY.test(words)) ||
    isNumberedPlaceholder ||
    /^.[*#]+.$/.test(span)
  ) {
    return REDACTION_MARKER;
  }
  if (span.startsWith("[")) return hasLetters || /\d:\d\d/.test(span) ? REMOVED : span;
  return STAGE_DIRECTION.test(words) ? REMOVED : span;
}

/** Removes item numbers only where they count up from 1, so that "42. That is my age." keeps its number. */
function removeListNumbers(text: string, isGenerated: boolean): string {
  const numbers = [...text.matchAll(LIST_NUMBER)].map((match) => Number(match[1] ?? match[2]));
  if (numbers.length < (isGenerated ? 1 : 2)) return text;
  const isList = numbers.every((number, index) => number === 1 || number === (numbers[index - 1] ?? 0) + 1);
  return isList ? text.replace(LIST_NUMBER, "") : text;
}
