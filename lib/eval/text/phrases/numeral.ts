import { isNumeric, type Lexeme } from "../lexer";
import { CARDINALS, DETERMINERS, ORDINALS } from "../vocabulary";
import { getAdjacentText, getLexemeText, getSameSentenceText, matchWords } from "./phrase";

/** One number, written in digits or in words. */
export interface Numeral {
  /** Such as "42", "007", "2.5" or "1/3". */
  numericText: string;
  next: number;
  ordinal?: boolean;
}

interface ParsedInteger {
  value: number;
  next: number;
  ordinal?: boolean;
}

const SCALES = Object.entries({ hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 });
const MULTIPLIERS = new Map([...SCALES, ["grand", 1e3], ["dozen", 12], ["lakh", 1e5], ["crore", 1e7]]);
const FRACTION_SIGNS = new Map(Object.entries({ "½": [1, 2], "¼": [1, 4], "¾": [3, 4], "⅓": [1, 3], "⅔": [2, 3] }));
const DENOMINATORS = new Map(Object.entries({ half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, eighth: 8 }));

/** Rounds to 15 significant digits, which removes floating-point error as in 1.1 * 100. */
export function formatNumericText(value: number): string {
  return String(Number(value.toPrecision(15)));
}

export function isIntegerNumeral(numeral: Numeral | null): numeral is Numeral {
  return numeral !== null && !numeral.ordinal && /^\d+$/.test(numeral.numericText);
}

export function isOh(text: string): boolean {
  return text === "oh" || text === "o";
}

export function parseNumeral(words: Lexeme[], index: number): Numeral | null {
  const fraction = parseFraction(words, index);
  if (fraction) return applyMultiplier(words, fraction, matchWords(words, fraction.next, "of") ?? fraction.next);
  const whole = parseWrittenNumeral(words, index) ?? parseSpokenInteger(words, index);
  if (whole?.ordinal) return whole;
  const numeral = parseDecimals(words, index, whole) ?? (whole && appendFraction(words, whole));
  return numeral && applyMultiplier(words, numeral, numeral.next);
}

function parseWrittenNumeral(words: Lexeme[], index: number): Numeral | null {
  const text = getLexemeText(words, index);
  if (!/^\.?\d/.test(text)) return null;
  if (text.includes(".")) return { numericText: trimDecimal(text), next: index + 1 };
  const ordinal = words[index + 1]?.gap === "" && /^(?:st|nd|rd|th)$/.test(getLexemeText(words, index + 1));
  return { numericText: text, next: index + (ordinal ? 2 : 1), ordinal };
}

function trimDecimal(numericText: string): string {
  return numericText.replace(/^0*(?=\.)/, "0").replace(/\.?0{0,20}$/, "");
}

function parseSpokenInteger(words: Lexeme[], index: number): Numeral | null {
  if (getLexemeText(words, index) === "a" && getAdjacentText(words, index + 1) === "dozen") {
    return { numericText: "1", next: index + 1 };
  }
  const whole = parseUpToScale(words, index, SCALES.length - 1);
  return whole && { numericText: String(whole.value), next: whole.next, ordinal: whole.ordinal };
}

/** A whole number below a hundred, in words. */
export function parseBelowHundred(words: Lexeme[], index: number): ParsedInteger | null {
  const text = getLexemeText(words, index);
  const value = CARDINALS.get(text);
  if (value === undefined) {
    const ordinal = ORDINALS.get(text);
    return ordinal ? { value: ordinal, next: index + 1, ordinal: true } : null;
  }
  const following = getAdjacentText(words, index + 1);
  const units = CARDINALS.get(following) ?? ORDINALS.get(following) ?? 0;
  if (value < 20 || units < 1 || units > 9) return { value, next: index + 1 };
  return { value: value + units, next: index + 2, ordinal: ORDINALS.has(following) };
}

function parseUpToScale(words: Lexeme[], index: number, level: number): ParsedInteger | null {
  const [name, size] = SCALES[level] ?? [];
  if (!name || !size) return parseBelowHundred(words, index);
  const head = parseUpToScale(words, index, level - 1) ?? parseImpliedOne(words, index, name);
  if (!head || head.ordinal) return head;
  const scaleWord = head.next === index ? name : getAdjacentText(words, head.next);
  if (scaleWord === `${name}th`) return { value: head.value * size, next: head.next + 1, ordinal: true };
  if (scaleWord !== name) return head;

  const scaled = { value: head.value * size, next: head.next + 1 };
  const afterAnd = getSameSentenceText(words, scaled.next) === "and" ? scaled.next + 1 : null;
  const linked = afterAnd ?? (level > 0 ? getSameSentenceText : getAdjacentText)(words, scaled.next);
  const rest = linked ? parseUpToScale(words, afterAnd ?? scaled.next, level - 1) : null;
  // Neither "one hundred and two hundred" nor "eight hundred five five five" is one number.
  if (!rest || rest.value === 0 || rest.value >= size || getAdjacentText(words, rest.next) === name) return scaled;
  const following = getAdjacentText(words, rest.next);
  const startsDigits = rest.value < 10 && (CARDINALS.has(following) || isOh(following));
  if (afterAnd === null && (startsDigits || (rest.ordinal && rest.value === 2))) return scaled;
  return { ...rest, value: scaled.value + rest.value };
}

/** The "a" of "a hundred", which may be omitted. */
function parseImpliedOne(words: Lexeme[], index: number, scale: string): ParsedInteger | null {
  if (getLexemeText(words, index) === "a" && getAdjacentText(words, index + 1) === scale)
    return { value: 1, next: index + 1 };
  return getLexemeText(words, index) === scale ? { value: 1, next: index } : null;
}

function parseDecimals(words: Lexeme[], index: number, whole: Numeral | null): Numeral | null {
  const pointIndex = whole?.next ?? (isOh(getLexemeText(words, index)) ? index + 1 : index);
  if ((pointIndex === index ? getLexemeText : getAdjacentText)(words, pointIndex) !== "point") return null;
  // "At this point five people..."
  if (pointIndex === index && DETERMINERS.has(getLexemeText(words, index - 1))) return null;
  let decimals = "";
  let next = pointIndex + 1;
  for (
    let text = getAdjacentText(words, next);
    isOh(text) || (text && isNumeric(words[next]));
    text = getAdjacentText(words, next)
  ) {
    const spoken = parseBelowHundred(words, next);
    decimals += isOh(text) ? "0" : (spoken?.value ?? text);
    next = spoken?.next ?? next + 1;
  }
  return /^\d+$/.test(decimals) ? { numericText: trimDecimal(`${whole?.numericText ?? 0}.${decimals}`), next } : null;
}

function parseFraction(words: Lexeme[], index: number): Numeral | null {
  const text = getLexemeText(words, index);
  const [signNumerator, signDenominator] = FRACTION_SIGNS.get(text) ?? [];
  if (signNumerator && signDenominator) return createFraction(signNumerator, signDenominator, index + 1);
  if (text === "half") return createFraction(1, 2, index + 1);

  const denominatorText = getLexemeText(words, index + 1);
  if (words[index + 1]?.gap === "/" && words[index]?.gap !== "/" && words[index + 2]?.gap !== "/") {
    const proper = /^[1-7]$/.test(text) && /^[23458]$/.test(denominatorText) && text < denominatorText;
    return proper ? createFraction(Number(text), Number(denominatorText), index + 2) : null;
  }
  const count = text === "a" ? 1 : (CARDINALS.get(text) ?? 0);
  const name = getAdjacentText(words, index + 1);
  const denominator = DENOMINATORS.get(count > 1 && name.endsWith("s") ? name.slice(0, -1) : count === 1 ? name : "");
  // "A third time" is an ordinal, and "a third of it" a fraction.
  const isOrdinal = text === "a" && ORDINALS.has(name) && !["of", ""].includes(getAdjacentText(words, index + 2));
  return denominator && count < denominator && !isOrdinal ? createFraction(count, denominator, index + 2) : null;
}

function createFraction(numerator: number, denominator: number, next: number): Numeral {
  return { numericText: denominator === 3 ? `${numerator}/3` : formatNumericText(numerator / denominator), next };
}

/** "Two and a half", "2 1/2". */
export function appendFraction(words: Lexeme[], whole: Numeral): Numeral {
  const afterAnd = matchWords(words, whole.next, "and");
  const written = getAdjacentText(words, whole.next) !== "" && !/^[a-z]/.test(getLexemeText(words, whole.next));
  const fraction = afterAnd || written ? parseFraction(words, afterAnd ?? whole.next) : null;
  if (!fraction?.numericText.startsWith("0.") || !/^\d+$/.test(whole.numericText)) return whole;
  return { numericText: whole.numericText + fraction.numericText.slice(1), next: fraction.next };
}

/** "1.5 million", "half a million", "two dozen". */
function applyMultiplier(words: Lexeme[], numeral: Numeral, from: number): Numeral {
  const scaleIndex = (numeral.numericText.startsWith("0.") ? matchWords(words, from, "a") : null) ?? from;
  const value = (MULTIPLIERS.get(getAdjacentText(words, scaleIndex)) ?? 0) * Number(numeral.numericText);
  return value > 0 && value < 1e15
    ? applyMultiplier(words, { numericText: formatNumericText(value), next: scaleIndex + 1 }, scaleIndex + 1)
    : numeral;
}

export function formatOrdinal(numericText: string): string {
  const suffix = /(?<!1)[123]$/.test(numericText) ? ["st", "nd", "rd"][Number(numericText.at(-1)) - 1] : "th";
  return `${numericText}${suffix}`;
}

/** Exactly two digits, as minutes, cents and years are said: "thirty five", "oh five", "05". */
export function parseTwoDigits(words: Lexeme[], index: number): Numeral | null {
  const text = getLexemeText(words, index);
  if (/^\d\d$/.test(text)) return { numericText: text, next: index + 1 };
  if (isOh(text) || text === "zero") {
    const units = CARDINALS.get(getAdjacentText(words, index + 1)) ?? 10;
    return units < 10 ? { numericText: `0${units}`, next: index + 2 } : null;
  }
  const spoken = parseBelowHundred(words, index);
  return spoken && !spoken.ordinal && spoken.value >= 10
    ? { numericText: String(spoken.value), next: spoken.next }
    : null;
}
