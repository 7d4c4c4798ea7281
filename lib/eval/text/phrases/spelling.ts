import { isLetter, isNumeric, type Lexeme } from "../lexer";
import { MAX_CODE_RUN_LETTERS, MAX_SPACED_CODE_RUN_LETTERS } from "../parameters";
import { COMMON_WORDS, createWordSet } from "../vocabulary";
import {
  createPhrase,
  getAdjacentText,
  getLexemeRange,
  getLexemeText,
  getRepeatCount,
  getSameSentenceText,
  matchWords,
  type Phrase,
} from "./phrase";

export const NATO =
  createWordSet(`alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike
  november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu`);

/** One or more letters of a spelling. */
interface SpellingItem extends Phrase {
  index: number;
  letters: string;
  /** "A", "I" and "hotel" are letters only next to other letters or digits. */
  isAmbiguous: boolean;
}

/** Spelled letters: "M-A-Y", "double l", "v for victory", "alpha bravo", and the "AB" of "AB1234". */
export function parseSpellingPhrase(words: Lexeme[], index: number): Phrase | null {
  const items: SpellingItem[] = [];
  for (
    let item = parseSpellingItem(words, index);
    item;
    item = canContinueSpelling(words, item.next) ? parseSpellingItem(words, item.next) : null
  ) {
    items.push(item);
  }
  const [first, second] = items;
  if (items.length === 2 && first?.letters === "o" && second?.letters === "k" && second.tokens.length === 1) {
    return createPhrase(words, index, second.next, ["okay"], { alternatives: [["o", "k"]] });
  }
  if (!first || (second && isArticle(words, first, second))) return null;
  if (second && isPronoun(words, items)) items.pop();
  const next = items.at(-1)?.next ?? index;
  const letters = items.map((item) => item.letters).join("");
  const isSpelling = items.some((item) => !item.isAmbiguous) || (items.length > 1 && !/^[ai]+$/.test(letters));
  if (!isSpelling && !isInCode(words, first)) {
    // Consumed as one phrase, so that a long run of ambiguous items is parsed only once.
    return items.length > 1 || first.ambiguities.length > 0 ? joinItems(words, index, next, items) : null;
  }
  const spelling = joinItems(words, index, next, items);
  if (spelling.tokens.some((token) => token.text.length > 1) && items.length > 1) {
    spelling.ambiguities.push({ ...getLexemeRange(words, index, next), alternatives: [[...letters], [letters]] });
  }
  return { ...spelling, entity: { kind: "spelling", value: letters } };
}

function joinItems(words: Lexeme[], index: number, next: number, items: SpellingItem[]): Phrase {
  const tokens = items.flatMap((item) => item.tokens);
  return {
    ...getLexemeRange(words, index, next),
    next,
    tokens,
    ambiguities: items.flatMap((item) => item.ambiguities),
  };
}

function canContinueSpelling(words: Lexeme[], index: number): boolean {
  return (
    getSameSentenceText(words, index) !== "" ||
    (/^\. +$/.test(words[index]?.gap ?? "") && !isOneLetterWord(words, index))
  );
}

/** "I need", "A card". */
function isOneLetterWord(words: Lexeme[], index: number): boolean {
  return (
    /^[ai]$/.test(getLexemeText(words, index)) &&
    /^[a-z]{2}/.test(getAdjacentText(words, index + 1)) &&
    !findExampleEnd(words, index)
  );
}

/** The first "a" of "it's a B-12", which is written unlike the letters after it. */
function isArticle(words: Lexeme[], first: SpellingItem, second: SpellingItem): boolean {
  if (!first.isAmbiguous || first.tokens.length > 1 || !/^[ai]$/.test(first.tokens[0]?.text ?? "")) return false;
  const isLower = (item: SpellingItem) => /^[a-z]/.test(words[item.index]?.raw ?? "");
  const gap = words[second.index]?.gap;
  return (
    (isLower(first) && !isLower(second)) ||
    (gap === " " &&
      (words[second.next]?.gap === "-" || (second.isAmbiguous && second.letters !== "a" && second.letters !== "i")))
  );
}

/** The "I" of "M-A-Y, I think". */
function isPronoun(words: Lexeme[], items: SpellingItem[]): boolean {
  const last = items.at(-1);
  if (!last?.isAmbiguous || !isOneLetterWord(words, last.index)) return false;
  const following = getLexemeText(words, last.next);
  const changesStyle = items.length > 2 && words[last.index]?.gap !== words[last.index - 1]?.gap;
  const isVerb =
    COMMON_WORDS.has(following) &&
    !/^(?:and|at|is|that|then|yes|yeah|okay|for|please|thank|thanks|the|so|as|like|with)$/.test(following);
  return changesStyle || (last.letters === "i" && isVerb);
}

/** Whether an ambiguous letter is part of a code: "one two a three", "bravo seven seven", "seat 12 A". */
function isInCode(words: Lexeme[], { index, next, letters }: SpellingItem): boolean {
  const followsNumber = getSameSentenceText(words, index) !== "" && isNumeric(words[index - 1]);
  const precedesNumber = getSameSentenceText(words, next) !== "" && isNumeric(words[next]);
  if (NATO.has(getLexemeText(words, index)))
    return (precedesNumber && isNumeric(words[next + 1])) || (followsNumber && precedesNumber);
  if (letters !== "a" || index === 0 || !getSameSentenceText(words, index)) return false;
  const standsOut = words[index]?.raw === "A" && !/^[A-Z]+$/.test(words[index - 1]?.raw ?? "");
  return standsOut || (followsNumber && precedesNumber);
}

function parseSpellingItem(words: Lexeme[], index: number): SpellingItem | null {
  const text = getLexemeText(words, index);
  const item = (
    next: number,
    letters: string,
    isAmbiguous: boolean,
    texts = [...letters],
    alternatives: string[][] = [],
  ): SpellingItem => ({
    ...createPhrase(words, index, next, texts, { alternatives }),
    index,
    letters,
    isAmbiguous,
  });

  const repeats = getRepeatCount(words, index);
  if (repeats && isLetter(words[index + 1])) {
    const letters = getLexemeText(words, index + 1).repeat(repeats);
    return item(index + 2, letters, false, [...letters], letters === "uu" ? [["w"]] : []);
  }
  if (
    /^(?:capital|uppercase|lowercase)$/.test(text) &&
    getAdjacentText(words, index + 1) &&
    isLetter(words[index + 1])
  ) {
    return item(index + 2, getLexemeText(words, index + 1), false);
  }
  if (text === "x" && getAdjacentText(words, index + 1) === "ray") return item(index + 2, "x", true, ["xray"], [["x"]]);
  if (NATO.has(text)) return item(index + 1, text.charAt(0), true, [text], [[text.charAt(0)]]);
  if (isLetter(words[index])) {
    const next = findExampleEnd(words, index);
    if (next) {
      const spokenWords = words.slice(index, next).map((word) => word.text);
      return item(next, text, false, spokenWords, [
        [text],
        ...["for", "as in", "like"].map((link) => [text, ...link.split(" "), ...spokenWords.slice(-1)]),
      ]);
    }
    // "E-mail" and "T-shirt" are not spellings.
    if (words[index + 1]?.gap === "-" && /^[a-z]{3}/.test(getLexemeText(words, index + 1))) return null;
    return item(index + 1, text, /^[ai]$/.test(text) && !isAdjacentToDigits(words, index));
  }
  return isLettersOfCode(words, index) ? item(index + 1, text, false) : null;
}

/** The index after "v for victory" or "b as in boy", or null. */
function findExampleEnd(words: Lexeme[], index: number): number | null {
  const letter = getLexemeText(words, index);
  const link = getSameSentenceText(words, index + 1);
  const afterAsIn = link === "as" ? matchWords(words, index + 2, "in") : null;
  const exampleIndex = afterAsIn ?? (link === "for" || (link === "like" && letter !== "i") ? index + 2 : null);
  if (!exampleIndex) return null;
  const example = getAdjacentText(words, exampleIndex);
  if (example === "x" && getAdjacentText(words, exampleIndex + 1) === "ray") return exampleIndex + 2;
  const fits = example.startsWith(letter) && !(/^[ai]$/.test(letter) && COMMON_WORDS.has(example));
  return example.length > 1 && (afterAsIn || fits) ? exampleIndex + 1 : null;
}

function isAdjacentToDigits(words: Lexeme[], index: number, gaps = /^-?$/): boolean {
  const joins = (gapIndex: number, digitIndex: number) =>
    gaps.test(words[gapIndex]?.gap ?? "?") && /^\d/.test(getLexemeText(words, digitIndex));
  return joins(index, index - 1) || joins(index + 1, index + 1);
}

function isLettersOfCode(words: Lexeme[], index: number): boolean {
  const { text = "", raw = "" } = words[index] ?? {};
  if (!/^[a-z]+$/.test(text) || text.length > MAX_CODE_RUN_LETTERS) return false;
  if (isAdjacentToDigits(words, index, /^$/)) return true;
  const isCapitals = raw === raw.toUpperCase() && !COMMON_WORDS.has(text);
  return isCapitals && isAdjacentToDigits(words, index, text.length <= MAX_SPACED_CODE_RUN_LETTERS ? /^[- ]$/ : /^-$/);
}
