import { isNumeric, type Lexeme } from "../lexer";
import { CENTURY_PIVOT_YEAR } from "../parameters";
import { createSpellingMap, createWordSet, PRONOUNS } from "../vocabulary";
import { isIntegerNumeral, type Numeral, parseBelowHundred, parseNumeral, parseTwoDigits } from "./numeral";
import { createPhrase, getAdjacentText, getLexemeText, getSameSentenceText, matchWords, type Phrase } from "./phrase";
import { parseTimePhrase } from "./time";
import { parseUnit } from "./units";

const MONTH_SPELLINGS = createSpellingMap(`january jan, february feb, march mar, april apr, may, june jun, july jul,
  august aug, september sep sept, october oct, november nov, december dec`);
export const MONTHS = [...new Set(MONTH_SPELLINGS.values())];
const DAYS = createSpellingMap(`monday mon, tuesday tue tues, wednesday weds, thursday thu thur thurs, friday fri,
  saturday, sunday, tonight, tomorrow, yesterday`);
/** These are also common words or names, so they are months only next to a number or after a cue. */
const AMBIGUOUS_MONTHS = createWordSet("may march mar jan");
const MONTH_CUES = createWordSet("in of since until by from for before early late mid next last");

export function parseDatePhrase(words: Lexeme[], index: number): Phrase | null {
  return (
    parseNumericDate(words, index) ??
    parseMonthFirstDate(words, index) ??
    parseDayFirstDate(words, index) ??
    parseDayName(words, index)
  );
}

function createDatePhrase(
  words: Lexeme[],
  index: number,
  next: number,
  parts: string[],
  alternatives: string[][] = [],
): Phrase {
  return createPhrase(words, index, next, parts, { entity: { kind: "date", value: parts.join(" ") }, alternatives });
}

function parseDayName(words: Lexeme[], index: number): Phrase | null {
  const text = getLexemeText(words, index);
  const modifier = /^(?:this|next|last)$/.test(text) && DAYS.has(getAdjacentText(words, index + 1)) ? [text] : [];
  const day = DAYS.get(getLexemeText(words, index + modifier.length));
  return day ? createDatePhrase(words, index, index + modifier.length + 1, [...modifier, day]) : null;
}

function expandYear(numericText: string): string {
  return numericText.length === 4 ? numericText : `${Number(numericText) > CENTURY_PIVOT_YEAR ? 19 : 20}${numericText}`;
}

/** "2026-06-03", "21/3/26". If day and month are interchangeable, the order is kept and both dates are alternatives. */
function parseNumericDate(words: Lexeme[], index: number): Phrase | null {
  const separator = words[index + 1]?.gap ?? "";
  if (!/^[-/.]$/.test(separator) || words[index]?.gap === separator) return null;
  const hasYear = words[index + 2]?.gap === separator;
  const next = index + (hasYear ? 3 : 2);
  const parts = words.slice(index, next).map((word) => word.text);
  const yearFirst = /^(?:19|20)\d\d \d\d? \d\d?$/.test(parts.join(" "));
  const shape = separator === "/" ? /^\d\d? \d\d?(?: (?:19|20)?\d\d)?$/ : /^\d\d? \d\d? (?:19|20)\d\d$/;
  if (words[next]?.gap === separator || !(yearFirst || shape.test(parts.join(" ")))) return null;
  // With no year it is as likely a fraction, a score or "24/7".
  if (!hasYear && !/^(?:on|by|until|from|due)$/.test(getLexemeText(words, index - 1))) return null;

  const [first = 0, second = 0] = (yearFirst ? parts.slice(1) : parts).map(Number);
  const year = hasYear ? [expandYear(parts[yearFirst ? 0 : 2] ?? "")] : [];
  const formatNamedDate = (month: number, day: number) => {
    const name = MONTHS[month - 1];
    return name && day >= 1 && day <= 31 ? [[name, String(day), ...year]] : [];
  };
  const dates = [
    ...formatNamedDate(first, second),
    ...(yearFirst || first === second ? [] : formatNamedDate(second, first)),
  ];
  const [only, other] = dates;
  if (!only) return null;
  const digitForms = [[...parts.join("")], [...`${first}${second}${parts[2] ?? ""}`]];
  return createDatePhrase(words, index, next, other ? [String(first), String(second), ...year] : only, [
    ...dates,
    ...digitForms,
  ]);
}

function parseDay(words: Lexeme[], index: number): Numeral | null {
  const spoken = parseBelowHundred(words, index);
  const day = spoken ? { ...spoken, numericText: String(spoken.value) } : parseNumeral(words, index);
  if (!day || !/^(?:0?[1-9]|[12]\d|3[01])$/.test(day.numericText) || words[day.next]?.gap === ":") return null;
  return { numericText: String(Number(day.numericText)), next: day.next, ordinal: day.ordinal };
}

function parseFullYear(words: Lexeme[], index: number): Numeral | null {
  const numeral = parseNumeral(words, index);
  if (!isIntegerNumeral(numeral)) return null;
  if (/^(?:19|20)\d\d$/.test(numeral.numericText)) return numeral;
  const rest =
    /^(?:19|20)$/.test(numeral.numericText) &&
    getAdjacentText(words, numeral.next) &&
    parseTwoDigits(words, numeral.next);
  return rest ? { numericText: numeral.numericText + rest.numericText, next: rest.next } : null;
}

function parseYear(words: Lexeme[], from: number): Numeral | null {
  const index = matchWords(words, from, "of") ?? from;
  if (!getSameSentenceText(words, index)) return null;
  const short = parseTwoDigits(words, index);
  // A two-digit year must exceed 31, so that it cannot be a day or an hour.
  const isYear =
    short &&
    (Number(short.numericText) > 31 ||
      /['’]/.test(words[index]?.gap ?? "") ||
      /^oh?$/.test(getLexemeText(words, index)));
  const year =
    parseFullYear(words, index) ??
    (isYear && !(getAdjacentText(words, short.next) && isNumeric(words[short.next])) ? short : null);
  if (!year || (getAdjacentText(words, year.next) && parseUnit(words, year.next))) return null;
  return { numericText: expandYear(year.numericText), next: year.next };
}

function createDateWithYear(words: Lexeme[], index: number, next: number, parts: string[]): Phrase {
  const year = parseYear(words, next);
  return createDatePhrase(words, index, year?.next ?? next, year ? [...parts, year.numericText] : parts);
}

/** "March 21st", "June the third 2026", "June 2026", "June". */
function parseMonthFirstDate(words: Lexeme[], index: number): Phrase | null {
  const text = getLexemeText(words, index);
  const month = MONTH_SPELLINGS.get(text);
  if (!month) return null;
  const isAmbiguous = AMBIGUOUS_MONTHS.has(text);
  const previous = getLexemeText(words, index - 1);
  if (isAmbiguous && PRONOUNS.has(previous) && words[index]?.raw === text) return null;

  const afterThe = matchWords(words, index + 1, "the");
  const isAbbreviation = text !== month && /^\. ?$/.test(words[index + 1]?.gap ?? "");
  const day = getAdjacentText(words, index + 1) || isAbbreviation ? parseDay(words, afterThe ?? index + 1) : null;
  const isOtherNumber = day && !day.ordinal && getAdjacentText(words, day.next) && parseUnit(words, day.next);
  // "June twenty twenty six" is a year, unless a whole year follows the first "twenty".
  const startsYear =
    day && parseFullYear(words, index + 1) && !parseFullYear(words, day.next) && !parseTimePhrase(words, day.next);
  if (day && !isOtherNumber && !startsYear) return createDateWithYear(words, index, day.next, [month, day.numericText]);
  const alone = createDateWithYear(words, index, index + 1, [month]);
  return !isAmbiguous || alone.next > index + 1 || (MONTH_CUES.has(previous) && text === month) ? alone : null;
}

/** "The 3rd of June", "21 March 2026". */
function parseDayFirstDate(words: Lexeme[], index: number): Phrase | null {
  const day = parseDay(
    words,
    getLexemeText(words, index) === "the" && getAdjacentText(words, index + 1) ? index + 1 : index,
  );
  if (!day) return null;
  const afterOf = matchWords(words, day.next, "of");
  const monthIndex = afterOf ?? day.next;
  const month = MONTH_SPELLINGS.get(getAdjacentText(words, monthIndex));
  if (!month) return null;
  const date = createDateWithYear(words, index, monthIndex + 1, [month, day.numericText]);
  if (afterOf || date.next > monthIndex + 1) return date;
  // "The first may be wrong", and "at 5 March 3rd".
  const isVerb = words[monthIndex]?.raw === "may" && /^[a-z]/.test(getAdjacentText(words, monthIndex + 1));
  return isVerb || parseDay(words, monthIndex + 1)?.ordinal ? null : date;
}
