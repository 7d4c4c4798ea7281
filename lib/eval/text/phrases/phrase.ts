import type { Lexeme } from "../lexer";
import type { Ambiguity, Entity, TextRange, Token } from "../types";
import { REPEATS } from "../vocabulary";

/** Consecutive lexemes parsed as one unit. */
export interface Phrase extends TextRange {
  /** The index of the first lexeme after it. */
  next: number;
  tokens: Token[];
  ambiguities: Ambiguity[];
  entity?: Pick<Entity, "kind" | "value">;
}

export type PhraseParser = (words: Lexeme[], index: number) => Phrase | null;

export function getLexemeRange(words: Lexeme[], index: number, next: number): TextRange {
  return { start: words[index]?.start ?? 0, end: words[next - 1]?.end ?? 0 };
}

export function createPhrase(
  words: Lexeme[],
  index: number,
  next: number,
  texts: string[],
  { entity, alternatives = [] }: { entity?: Phrase["entity"]; alternatives?: string[][] } = {},
): Phrase {
  const { start, end } = getLexemeRange(words, index, next);
  return {
    start,
    end,
    next,
    tokens: texts.map((text) => ({ text, start, end })),
    ambiguities: alternatives.length > 0 ? [{ start, end, alternatives }] : [],
    entity,
  };
}

export function getLexemeText(words: Lexeme[], index: number): string {
  return words[index]?.text ?? "";
}

/** The text at `index` if only spaces or a hyphen separate it from the previous word; otherwise "". */
export function getAdjacentText(words: Lexeme[], index: number): string {
  const word = words[index];
  return word && /^[^\S\r\n]*-?$/.test(word.gap) ? word.text : "";
}

/** The text at `index`, or "" if it starts a new sentence or line. */
export function getSameSentenceText(words: Lexeme[], index: number): string {
  const word = words[index];
  return word && !isSentenceBoundary(word.gap) ? word.text : "";
}

/** The repeat count of a "double" or "triple" at `index`. Recognizers also write "two, double, six, four". */
export function getRepeatCount(words: Lexeme[], index: number): number | undefined {
  const isInList = words[index]?.gap === ", " && words[index + 1]?.gap === ", ";
  return getAdjacentText(words, index + 1) || isInList ? REPEATS.get(getLexemeText(words, index)) : undefined;
}

/** An ellipsis is a pause and does not end a sentence. */
export function isSentenceBoundary(gap: string): boolean {
  return /[\r\n!?;]|(?<!\.)\.["”’)]?\s/.test(gap);
}

/** The index after the words of `expected` if they start at `index`; otherwise null. */
export function matchWords(words: Lexeme[], index: number, expected: string): number | null {
  const parts = expected.split(" ");
  return parts.every((part, offset) => getAdjacentText(words, index + offset) === part) ? index + parts.length : null;
}
