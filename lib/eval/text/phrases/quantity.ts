import { isLetter, isNumeric, type Lexeme } from "../lexer";
import { MAX_SPELLED_QUANTITY_DIGITS } from "../parameters";
import {
  appendFraction,
  formatNumericText,
  isIntegerNumeral,
  type Numeral,
  parseNumeral,
  parseTwoDigits,
} from "./numeral";
import {
  createPhrase,
  getAdjacentText,
  getLexemeRange,
  getLexemeText,
  getSameSentenceText,
  matchWords,
  type Phrase,
} from "./phrase";
import { type ParsedUnit, parseUnit } from "./units";

const SHORT_SCALES = new Map(Object.entries({ k: 1e3, m: 1e6, mm: 1e6, b: 1e9, bn: 1e9 }));

interface ParsedQuantity extends Numeral {
  unit: ParsedUnit;
  /** Alternative tokenizations of the number. */
  numberAlternatives?: string[][];
}

/** A number with its unit: money, a dose, a length of time. */
export function parseQuantityPhrase(words: Lexeme[], index: number): Phrase | null {
  const signed = hasMinusSign(words, index);
  const from = signed ? index + 1 : index;
  const quantity = parseSymbolFirst(words, from) ?? parseUnitLast(words, from);
  if (!quantity) return null;

  const { numericText, unit, next, negative } = { negative: signed, ...quantity, ...addMinorUnits(words, quantity) };
  const sign = negative ? ["minus"] : [];
  const alternatives = (quantity.numberAlternatives ?? []).map((number) => [...sign, ...number, unit.name]);
  if (unit.name === "cents") alternatives.push([formatNumericText(Number(numericText) / 100), "dollars"]);
  // "$5 to $10" is said "five to ten dollars".
  if (/^(?:to|and|or)$/.test(getLexemeText(words, next)) || words[next]?.gap.trim() === "-")
    alternatives.push([...sign, numericText]);
  const value = `${negative ? "-" : ""}${numericText} ${unit.name}`;
  const phrase = createPhrase(words, index, next, [...sign, numericText, unit.name], {
    entity: { kind: unit.kind, value },
    alternatives,
  });
  const high = words[next]?.gap === "-" ? parseNumeral(words, next) : null;
  if (high)
    phrase.ambiguities.push({
      ...getLexemeRange(words, index, high.next),
      alternatives: [[numericText, "to", high.numericText, unit.name]],
    });
  return phrase;
}

export function hasMinusSign(words: Lexeme[], index: number): boolean {
  return /^(?:minus|negative|[-−])$/.test(getLexemeText(words, index)) && getAdjacentText(words, index + 1) !== "";
}

/** "$40", "USD 40", "$-40", "$1.5M". */
function parseSymbolFirst(words: Lexeme[], index: number): (ParsedQuantity & { negative?: true }) | null {
  const unit = /^(?:[$€£¥₹]|usd|eur|gbp)$/.test(getLexemeText(words, index)) ? parseUnit(words, index) : null;
  if (!unit) return null;
  const negative = hasMinusSign(words, index + 1);
  const numeral = parseNumeral(words, index + (negative ? 2 : 1));
  if (!numeral || numeral.ordinal) return null;
  const scale = words[numeral.next]?.gap === "" ? SHORT_SCALES.get(getLexemeText(words, numeral.next)) : undefined;
  const numericText = scale ? formatNumericText(Number(numeral.numericText) * scale) : numeral.numericText;
  const next = numeral.next + (scale ? 1 : 0);
  const repeated = getAdjacentText(words, next) && parseUnit(words, next);
  const isRepeated = repeated && repeated.name === unit.name && /^[a-z]/.test(getLexemeText(words, next));
  return { numericText, unit, next: isRepeated ? repeated.next : next, ...(negative && { negative }) };
}

function parseUnitLast(words: Lexeme[], index: number): ParsedQuantity | null {
  const numeral = parseNumeral(words, index);
  if (!numeral) return parseSingleUnit(words, index);
  // In "AB12MG" the digits belong to a code.
  if (numeral.ordinal || (words[index]?.gap === "" && /^[a-z]/.test(getLexemeText(words, index - 1)))) return null;
  const candidates: Omit<ParsedQuantity, "unit">[] = [numeral, ...parseSpokenGroups(words, index, numeral)];
  for (const candidate of candidates) {
    const unit = parseUnitAfter(words, candidate);
    if (!unit) continue;
    // "Two hours and a half".
    return { ...candidate, ...appendFraction(words, { ...candidate, next: unit.next }), unit };
  }
  return null;
}

function parseUnitAfter(words: Lexeme[], { numericText, next }: Numeral): ParsedUnit | null {
  const afterOf = matchWords(words, next, "of") ?? next;
  // "Half an hour", "a quarter of a mile".
  const index =
    (numericText.startsWith("0.") ? (matchWords(words, afterOf, "a") ?? matchWords(words, afterOf, "an")) : null) ??
    next;
  // Written in words, "thirty second" may be an ordinal.
  if (getAdjacentText(words, index) === "second" && /^\d/.test(getLexemeText(words, index - 1)))
    return { name: "seconds", kind: "quantity", next: index + 1 };
  const unit = getAdjacentText(words, index) ? parseUnit(words, index) : null;
  if (!unit) return null;
  const following = words[unit.next];
  const startsNextAmount =
    /^[$€£¥₹]$/.test(getLexemeText(words, index)) && following?.gap === "" && isNumeric(following);
  const isInCode = following?.gap === "" && isNumeric(following) && words[index]?.gap === "";
  const isSpelling = isLetter(words[index]) && (isLetter(following) || isNumeric(following));
  return startsNextAmount || isInCode || isSpelling ? null : unit;
}

/** "A dollar" is an amount, whereas "a minute" is an idiom. */
function parseSingleUnit(words: Lexeme[], index: number): ParsedQuantity | null {
  const unit =
    /^an?$/.test(getLexemeText(words, index)) && getAdjacentText(words, index + 1) ? parseUnit(words, index + 1) : null;
  if (!unit || !/^[a-z]/.test(getLexemeText(words, index + 1))) return null;
  const numeral = appendFraction(words, { numericText: "1", next: unit.next });
  return unit.kind === "amount" || numeral.numericText !== "1" ? { ...numeral, unit } : null;
}

/** "Two fifty" and "one three five". "Two five" is left apart, as in "two five-milligram tablets". */
function parseSpokenGroups(words: Lexeme[], index: number, first: Numeral): Omit<ParsedQuantity, "unit">[] {
  if (!isIntegerNumeral(first) || first.numericText.length > 2 || !getAdjacentText(words, first.next)) return [];
  const last = /^\d/.test(getLexemeText(words, index)) ? null : parseTwoDigits(words, first.next);
  if (last) {
    const numberAlternatives = [
      [formatNumericText(Number(`${first.numericText}.${last.numericText}`))],
      [first.numericText, last.numericText],
    ];
    return [{ numericText: first.numericText + last.numericText, next: last.next, numberAlternatives }];
  }
  let { numericText, next } = first;
  while (numericText.length < MAX_SPELLED_QUANTITY_DIGITS && getAdjacentText(words, next) && words[next]?.gap !== "-") {
    const digit =
      getLexemeText(words, next) === "oh" ? { numericText: "0", next: next + 1 } : parseNumeral(words, next);
    if (!isIntegerNumeral(digit) || digit.numericText.length > 1) break;
    numericText += digit.numericText;
    next = digit.next;
  }
  return first.numericText.length === 1 && (numericText.length > 2 || /^[1-9]0$/.test(numericText))
    ? [{ numericText, next }]
    : [];
}

/** "Forty dollars and fifty cents", "forty dollars fifty". */
function addMinorUnits(words: Lexeme[], quantity: ParsedQuantity): Numeral {
  const { numericText, next, unit } = quantity;
  if (unit.kind !== "amount" || /^(?:cents|pence)$/.test(unit.name) || !/^\d+$/.test(numericText)) return quantity;
  const afterAnd = getSameSentenceText(words, next) === "and" ? next + 1 : null;
  const minorUnits = getSameSentenceText(words, afterAnd ?? next) ? parseNumeral(words, afterAnd ?? next) : null;
  if (!isIntegerNumeral(minorUnits) || minorUnits.numericText.length > 2) return quantity;
  const total = formatNumericText(Number(numericText) + Number(minorUnits.numericText) / 100);
  const following = getAdjacentText(words, minorUnits.next);
  if (/^(?:cents?|¢|pence|p)$/.test(following)) return { numericText: total, next: minorUnits.next + 1 };
  const isBare =
    afterAnd === null &&
    getAdjacentText(words, next) &&
    !(following && (parseUnit(words, minorUnits.next) || isNumeric(words[minorUnits.next])));
  const isSpoken = /^[a-z]/.test(getLexemeText(words, next - 1));
  return isBare && isSpoken && minorUnits.numericText.length === 2
    ? { numericText: total, next: minorUnits.next }
    : quantity;
}
