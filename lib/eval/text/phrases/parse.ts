import { isNumeric, type Lexeme } from "../lexer";
import type { Ambiguity } from "../types";
import { parseDatePhrase } from "./date";
import { parseNumberPhrase } from "./digits";
import { formatNumericText, parseNumeral } from "./numeral";
import { getLexemeRange, getLexemeText, type Phrase, type PhraseParser } from "./phrase";
import { parseQuantityPhrase } from "./quantity";
import { parseSpellingPhrase } from "./spelling";
import { parseTimePhrase } from "./time";
import { LETTER_UNITS, parseWordPhrase } from "./word";

/** In order of precedence: the first parser that matches consumes the lexemes. */
const PHRASE_PARSERS: PhraseParser[] = [
  parseDatePhrase,
  parseTimePhrase,
  parseQuantityPhrase,
  parseNumberPhrase,
  parseSpellingPhrase,
];

/** Punctuation that someone may have said aloud. */
const SPOKEN_PUNCTUATION = new Map(
  Object.entries({
    "-": "to through dash",
    "/": "slash per a or over",
    ".": "dot point",
    _: "underscore",
    "#": "number pound hash",
    "*": "star",
    "+": "plus",
    "'": "feet",
  }).map(([mark, names]) => [mark, names.split(" ").map((name) => [name])]),
);

/** Each line is parsed separately, since the next may be another turn. */
export function parsePhrases(words: Lexeme[]): Phrase[] {
  const starts = words.flatMap(({ gap }, index) => (index === 0 || /[\r\n]/.test(gap) ? [index] : []));
  return starts.flatMap((start, line) => parseLine(words.slice(start, starts[line + 1])));
}

function parseLine(words: Lexeme[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (let index = 0; index < words.length;) {
    let phrase: Phrase | null = null;
    for (const parse of PHRASE_PARSERS) phrase ??= parse(words, index);
    phrase ??= parseWordPhrase(words, index);
    for (let innerIndex = index; innerIndex < phrase.next; innerIndex++) {
      phrase.ambiguities.push(...findSpokenPunctuation(words, innerIndex), ...findLetterUnit(words, innerIndex));
    }
    phrases.push(phrase);
    index = phrase.next;
  }
  return phrases;
}

function findSpokenPunctuation(words: Lexeme[], index: number): Ambiguity[] {
  const { gap = "", start = 0 } = words[index] ?? {};
  if (gap === " " || /^\.\s+$/.test(gap)) return [];
  const alternatives = SPOKEN_PUNCTUATION.get(/[#+*]$/.exec(gap)?.[0] ?? gap.trim());
  return alternatives ? [{ start, end: start, alternatives }] : [];
}

/** "5 g" and "5k" read as codes, but may be five grams and five thousand. */
function findLetterUnit(words: Lexeme[], index: number): Ambiguity[] {
  if (!isNumeric(words[index - 1])) return [];
  const letter = getLexemeText(words, index);
  const thousands =
    letter === "k" ? formatNumericText(Number(parseNumeral(words, index - 1)?.numericText) * 1000) : undefined;
  if (thousands)
    return [{ ...getLexemeRange(words, index - 1, index + 1), alternatives: [[thousands], [...thousands]] }];
  const alternatives = LETTER_UNITS.get(letter);
  return alternatives ? [{ ...getLexemeRange(words, index, index + 1), alternatives }] : [];
}
