import { isLetter, type Lexeme } from "../lexer";
import type { Token } from "../types";
import { createWordSet, REPEATS } from "../vocabulary";
import { parseDatePhrase } from "./date";
import { formatNumericText, formatOrdinal, isIntegerNumeral, isOh, type Numeral, parseNumeral } from "./numeral";
import {
  createPhrase,
  getAdjacentText,
  getLexemeRange,
  getLexemeText,
  getRepeatCount,
  getSameSentenceText,
  isSentenceBoundary,
  type Phrase,
} from "./phrase";
import { hasMinusSign, parseQuantityPhrase } from "./quantity";
import { parseTimePhrase } from "./time";

/** A part of a digit string that was spoken or written as one numeral. */
interface DigitGroup extends Numeral {
  index: number;
}

/** After these, "one" is a number and not a pronoun. */
const COUNTING_CUES = createWordSet(
  "number option press dial extension line room gate unit apartment floor level step",
);

/** Numbers with no unit: a digit string however it is grouped, or one number alone. */
export function parseNumberPhrase(words: Lexeme[], index: number): Phrase | null {
  const signed = hasMinusSign(words, index);
  const groups = signed ? [] : parseDigitGroups(words, index);
  if (groups.length > 1 || groups.some((group) => !isCount(group.numericText)))
    return createDigitStringPhrase(words, index, groups);
  const numeral = parseNumeral(words, signed ? index + 1 : index);
  return numeral && createNumberPhrase(words, index, numeral, signed);
}

/** Small and round numbers are one token. Any other number is one token per digit, as it would be spoken. */
function isCount(numericText: string): boolean {
  return /^(?:0|[1-9]\d?0*)$/.test(numericText);
}

function createNumberPhrase(
  words: Lexeme[],
  index: number,
  { numericText, ordinal, next }: Numeral,
  signed: boolean,
): Phrase {
  const sign = signed ? ["minus"] : [];
  const text = ordinal ? formatOrdinal(numericText) : numericText;
  const alternatives: string[][] = [];
  if (isIntegerNumeral({ numericText, ordinal, next }) && numericText.length > 1)
    alternatives.push([...sign, ...numericText]);
  if (ordinal && getLexemeText(words, next - 1) === "second") {
    alternatives.push(numericText === "2" ? ["seconds"] : [String(Number(numericText) - 2), "seconds"]);
  }
  const entity = isIdiom(words, index, next)
    ? undefined
    : ({ kind: "number", value: `${signed ? "-" : ""}${text}` } as const);
  return createPhrase(words, index, next, [...sign, text], { entity, alternatives });
}

/** "A new one", "one moment", "first of all", "just a second", "the other half". */
function isIdiom(words: Lexeme[], index: number, next: number): boolean {
  if (next > index + 1) return false;
  const text = getLexemeText(words, index);
  const previous = getSameSentenceText(words, index) ? getLexemeText(words, index - 1) : "";
  const standsAlone = !previous && !getSameSentenceText(words, next);
  if (text === "one")
    return (
      !standsAlone && !COUNTING_CUES.has(previous) && !isCodeLetter(words[index - 1]) && !isCodeLetter(words[next])
    );
  if (text === "first" || text === "second") return previous !== "the" && !standsAlone;
  return text === "half";
}

function isCodeLetter(word: Lexeme | undefined): boolean {
  return isLetter(word) && !/^[ai]$/.test(word?.text ?? "");
}

function parseDigitGroup(words: Lexeme[], index: number): DigitGroup | null {
  const repeats = getRepeatCount(words, index);
  if (repeats) {
    const digit = isOh(getLexemeText(words, index + 1))
      ? { numericText: "0", next: index + 2 }
      : parseNumeral(words, index + 1);
    return isIntegerNumeral(digit) && digit.numericText.length === 1
      ? { index, numericText: digit.numericText.repeat(repeats), next: digit.next }
      : null;
  }
  const numeral = parseNumeral(words, index);
  if (numeral) return isIntegerNumeral(numeral) ? { ...numeral, index } : null;
  // An O adjacent to digits is a letter and not a zero.
  const touches = (index > 0 && words[index]?.gap === "") || words[index + 1]?.gap === "";
  return isOh(getLexemeText(words, index)) && !touches ? { index, numericText: "0", next: index + 1 } : null;
}

function parseDigitGroups(words: Lexeme[], index: number): DigitGroup[] {
  const isZeroWord = (group?: DigitGroup) => group !== undefined && isOh(getLexemeText(words, group.index));
  // In "oh, five dollars" and "j o e" there is no zero.
  if (
    isOh(getLexemeText(words, index)) &&
    (!getAdjacentText(words, index + 1) || isOh(getLexemeText(words, index - 1)))
  )
    return [];
  const groups: DigitGroup[] = [];
  for (let group = parseDigitGroup(words, index); group; group = parseNextGroup(words, group)) groups.push(group);

  const last = groups.at(-1);
  if (last && isZeroWord(last) && getSameSentenceText(words, last.next) && isInterjection(words, last)) groups.pop();
  const isDoubleOh = groups.length === 1 && REPEATS.has(getLexemeText(words, index));
  if (isDoubleOh && getLexemeText(words, index + 1) === "o" && isLetter(words[index + 2])) return [];
  if (isZeroWord(groups[0]) && (groups.length < 3 || groups.every(isZeroWord))) return [];
  return isRange(words, groups) ? groups.slice(0, 1) : groups;
}

function isInterjection(words: Lexeme[], oh: DigitGroup): boolean {
  return /^(?:no|wait|sorry|yes|yeah|okay|i|my|hang|hold|actually)$/.test(getLexemeText(words, oh.next));
}

function parseNextGroup(words: Lexeme[], previous: DigitGroup): DigitGroup | null {
  const index = previous.next;
  const gap = words[index]?.gap ?? "\n";
  const group = parseDigitGroup(words, index);
  if (!group) return null;
  // Recognizers write slow digits as "4. 6. 1."
  const isSlowDigit = /^\. +$/.test(gap) && group.numericText.length === 1 && previous.numericText.length === 1;
  if (isSentenceBoundary(gap) && !isSlowDigit) return null;
  return (parseDatePhrase(words, index) ?? parseTimePhrase(words, index) ?? parseQuantityPhrase(words, index))
    ? null
    : group;
}

/** "5-10" and "100-200", but not "555-1234". */
function isRange(words: Lexeme[], [low, high, more]: DigitGroup[]): boolean {
  if (!low || !high || more || words[high.index]?.gap.trim() !== "-" || !/^\d/.test(getLexemeText(words, low.index)))
    return false;
  return (
    isCount(low.numericText) &&
    isCount(high.numericText) &&
    Number(low.numericText) < Number(high.numericText) &&
    high.numericText.length < 4
  );
}

function createDigitStringPhrase(words: Lexeme[], index: number, groups: DigitGroup[]): Phrase {
  const digits = groups.map((group) => group.numericText).join("");
  const [first, second, third] = groups;
  const alternatives = groups.length === 1 ? [[digits]] : [];
  const next = groups.at(-1)?.next ?? index;
  const isSpoken = !/^\d/.test(getLexemeText(words, index));
  if (
    first &&
    second &&
    isSpoken &&
    first.numericText.length <= 2 &&
    digits.length === first.numericText.length + 2 &&
    (!third || isOh(getLexemeText(words, second.index)))
  ) {
    // "Forty two fifty" may be a price.
    const price = formatNumericText(Number(digits) / 100);
    alternatives.push([price, "dollars"], [price], [digits]);
  }
  const isSpokenCount =
    groups.length === 1 &&
    /^[1-9]/.test(digits) &&
    (/,/.test(words[index]?.raw ?? "") || (isSpoken && !REPEATS.has(getLexemeText(words, index))));
  const entity = { kind: isSpokenCount ? "number" : "digits", value: digits } as const;
  return {
    ...createPhrase(words, index, next, [], { entity, alternatives }),
    tokens: groups.flatMap((group) => createDigitTokens(words, group)),
  };
}

function createDigitTokens(words: Lexeme[], { index, next, numericText }: DigitGroup): Token[] {
  const { start, end } = getLexemeRange(words, index, next);
  const isWritten = words[index]?.raw === numericText;
  return [...numericText].map((text, offset) =>
    isWritten ? { text, start: start + offset, end: start + offset + 1 } : { text, start, end },
  );
}
