import { getDurationMs, type Span } from "../span";
import { normalizeText } from "../text/normalize";
import type { TimelineEvent } from "../timeline/types";
import { buildConversation, type ConversationLine, isPlayed, joinPartTexts, type LinePart } from "./lines";
import { MAX_PHRASE_ERROR_RATIO } from "./parameters";

/** A normalized word. */
export interface ConversationWord extends Span, Pick<LinePart, "text" | "state"> {
  line: ConversationLine;
}

export interface PhraseMatch {
  words: ConversationWord[];
  errors: number;
}

export function tokenizeText(text: string): string[] {
  return normalizeText(text).tokens.map((token) => token.text);
}

/** Interpolates each word's times linearly over the characters of its part. */
function extractLineWords(line: ConversationLine): ConversationWord[] {
  const characters = line.parts.flatMap((part) =>
    Array.from({ length: part.text.length + 1 }, (_, offset) => ({ part, offset })),
  );
  const interpolateTimeMs = (part: LinePart, offset: number) =>
    Math.round(part.start_ms + (getDurationMs(part) * offset) / Math.max(1, part.text.length));
  return normalizeText(joinPartTexts(line.parts)).tokens.flatMap(({ text, start, end }) => {
    const [first, last] = [characters[start], characters[end - 1]];
    if (!first || !last) return [];
    return [
      {
        text,
        line,
        state: last.part.state,
        start_ms: interpolateTimeMs(first.part, first.offset),
        end_ms: interpolateTimeMs(last.part, last.offset + 1),
      },
    ];
  });
}

export function extractConversationWords(lines: ConversationLine[]): ConversationWord[] {
  return lines.flatMap(extractLineWords);
}

/** The agent's words, excluding those that were never played. */
export function extractAgentWords(events: TimelineEvent[]): ConversationWord[] {
  return extractConversationWords(buildConversation(events).filter(({ ch }) => ch === "agent")).filter(isPlayed);
}

export function computeEnclosingSpan(words: Span[]): Span {
  return {
    start_ms: Math.min(...words.map((word) => word.start_ms)),
    end_ms: Math.max(...words.map((word) => word.end_ms)),
  };
}

/** Ignores spaces, so "check book" matches "checkbook", but a match starts and ends on word boundaries. */
function findExactMatches(words: ConversationWord[], tokens: string[]): PhraseMatch[] {
  const expectedText = tokens.join("");
  const matches: PhraseMatch[] = [];
  for (let from = 0; from < words.length; from++) {
    let matchedLength = 0;
    let to = from;
    for (let word = words[to]; word && expectedText.startsWith(word.text, matchedLength); word = words[++to])
      matchedLength += word.text.length;
    if (matchedLength === expectedText.length) matches.push({ words: words.slice(from, to), errors: 0 });
  }
  return matches;
}

/** Sellers' search: edit distance in words, where a match may start anywhere. */
function findApproximateMatches(words: ConversationWord[], tokens: string[]): PhraseMatch[] {
  const maxErrors = Math.floor(tokens.length * MAX_PHRASE_ERROR_RATIO);
  const matches: PhraseMatch[] = [];
  let column = tokens.map((_, index) => ({ errors: index + 1, from: 0 }));
  words.forEach((word, wordIndex) => {
    let diagonal = { errors: 0, from: wordIndex };
    let above = { errors: 0, from: wordIndex + 1 };
    column = column.map((left, index) => {
      const aligned = { errors: diagonal.errors + (tokens[index] === word.text ? 0 : 1), from: diagonal.from };
      const gap = left.errors < above.errors ? left : above;
      diagonal = left;
      above = aligned.errors <= gap.errors + 1 ? aligned : { errors: gap.errors + 1, from: gap.from };
      return above;
    });
    if (above.errors <= maxErrors)
      matches.push({ words: words.slice(above.from, wordIndex + 1), errors: above.errors });
  });
  return matches;
}

/** Finds each occurrence of `phrase`. With no exact match, `loosely` allows approximate ones, for recognized text. */
export function findPhrase(words: ConversationWord[], phrase: string, { loosely = false } = {}): PhraseMatch[] {
  const tokens = tokenizeText(phrase);
  if (tokens.length === 0) return [];
  const exact = findExactMatches(words, tokens);
  return exact.length > 0 || !loosely ? exact : findApproximateMatches(words, tokens);
}
