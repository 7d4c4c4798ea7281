import numberToWords from "number-to-words";
import { normalizeText } from "../../text/normalize";
import { NATO } from "../../text/phrases/spelling";
import type { Entity, EntityKind } from "../../text/types";

/**
 * Renders an entity's value as text. The recognizer scores text and not meaning, so each hypothesis is scored in every
 * style, and its best score is used.
 */
export type EntityStyle = (value: string) => string;

const { toWords, toWordsOrdinal, toOrdinal } = numberToWords;

const ABBREVIATIONS: Record<string, string> = { milligrams: "mg", millilitres: "ml", micrograms: "mcg", percent: "%" };
const CURRENCIES: Record<string, string> = { dollars: "$", pounds: "£", euros: "€" };
const CALENDAR = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*/g;

const capitalizeWord = (word: string) => word.replace(/^./, (letter) => letter.toUpperCase());
const formatNumberWords = (digits: string) => (digits.length > 12 ? digits : toWords(digits).replaceAll(",", ""));
const formatSpokenCharacter = (character: string) =>
  /\d/.test(character) ? toWords(character) : character.toUpperCase();
const getNatoWord = (letter: string) => capitalizeWord([...NATO].find((word) => word.startsWith(letter)) ?? letter);
const createCharacterStyles = (write: (character: string) => string, ...separators: string[]): EntityStyle[] =>
  separators.map((separator) => (value) => [...value].map(write).join(separator));

const DIGITS = [
  ...createCharacterStyles(String, "", "-", ", ", " "),
  ...createCharacterStyles(formatSpokenCharacter, ", ", " ", "-"),
];
const LETTERS = [
  ...createCharacterStyles((letter) => letter.toUpperCase(), "-", ", ", " ", "", ". "),
  ...createCharacterStyles(String, "-", " "),
  // A log may give only the letters of a spelling that was said in the phonetic alphabet.
  ...createCharacterStyles(getNatoWord, ", "),
  ...createCharacterStyles(
    (letter) => (/\d/.test(letter) ? letter : `${letter.toUpperCase()} as in ${getNatoWord(letter)}`),
    ", ",
  ),
].map(
  (style): EntityStyle =>
    (value) =>
      value.includes(" ") ? "" : style(value),
);

function formatInWords(value: string): string {
  return value
    .replace(/\.(\d+)/g, (_, decimals: string) => ` point ${[...decimals].map(formatSpokenCharacter).join(" ")}`)
    .replace(/(\d{1,9})(?:st|nd|rd|th)\b/g, (_, number: string) => toWordsOrdinal(number))
    .replace(/:00/, "")
    .replace(/:0?/, (colon) => (colon === ":0" ? " oh " : " "))
    .replace(/\d+/g, formatNumberWords);
}

function formatWithSymbols(value: string): string {
  const [, number, unit = ""] = /^([\d.]+) (\w+)$/.exec(value) ?? [];
  const symbol = CURRENCIES[unit];
  if (symbol)
    return symbol + Number(number).toLocaleString("en-US", { minimumFractionDigits: number?.includes(".") ? 2 : 0 });
  return value
    .replace(/ ([a-z]+)$/, (whole, name: string) => (ABBREVIATIONS[name] ? ` ${ABBREVIATIONS[name]}` : whole))
    .replace(" %", "%");
}

const NUMBERS: EntityStyle[] = [
  String,
  formatWithSymbols,
  formatInWords,
  (value) => formatInWords(value).replaceAll("-", " "),
  (value) => formatInWords(value).replace(/hundred (?=[a-z]+(?:ty|teen)|ten|eleven|twelve)/, "hundred and "),
];

const createClockStyle =
  (meridiem: (letter: string) => string): EntityStyle =>
  (value) =>
    value.replace(":00 ", " ").replace(/\b([ap])m$/, (_, letter: string) => meridiem(letter));
const CLOCKS = [
  createClockStyle((letter) => `${letter}.m.`),
  createClockStyle((letter) => `${letter}m`),
  createClockStyle((letter) => `${letter.toUpperCase()}M`),
];
const TIMES = [
  ...CLOCKS,
  ...CLOCKS.map(
    (style): EntityStyle =>
      (value) =>
        formatInWords(style(value)),
  ),
  (value: string) => value.replace(":00", " o'clock"),
  (value: string) => formatInWords(value.replace(":00", " o'clock")),
];

const createDateStyle =
  (write: (number: string) => string): EntityStyle =>
  (value) =>
    value
      .replace(CALENDAR, capitalizeWord)
      .replace(/\b\d\d?\b/, write)
      .replace(/ (?=\d{4}$)/, ", ");
const createDayFirstStyle =
  (style: EntityStyle): EntityStyle =>
  (value) =>
    style(value).replace(/^([A-Z][a-z]+) ([\w-]+)/, "$2 of $1");
const DAYS = [createDateStyle(toOrdinal), createDateStyle(toWordsOrdinal)];
const DATES = [createDateStyle(String), ...DAYS, ...DAYS.map(createDayFirstStyle)];

const NAMES: EntityStyle[] = [(value) => value.replace(/\p{L}+/gu, capitalizeWord), String];
const ADDRESSES: EntityStyle[] = [
  String,
  (value) => value.replace("@", " at "),
  (value) => value.replace("@", " at ").replaceAll(".", " dot "),
];

const STYLES: Record<EntityKind, EntityStyle[]> = {
  amount: NUMBERS,
  dose: NUMBERS,
  quantity: NUMBERS,
  number: [...NUMBERS, ...DIGITS],
  digits: [...DIGITS, (value) => (/^[1-9]\d{0,3}$/.test(value) ? formatNumberWords(value) : value)],
  code: [...LETTERS, ...createCharacterStyles(formatSpokenCharacter, ", ", " ")],
  spelling: LETTERS,
  date: DATES,
  time: TIMES,
  email: ADDRESSES,
  website: ADDRESSES,
  name: NAMES,
  "proper-noun": NAMES,
  "key-term": NAMES,
};

/** The usual styles for a kind of entity, and those of some examples, such as a phone number's grouping. */
export function listEntityStyles(kind: EntityKind, examples: { text: string; value: string }[]): EntityStyle[] {
  return [...examples.map(inferStyle), ...STYLES[kind]];
}

/** `value` in the style of the logged `entity`, or "" if no style reproduces it. */
export function formatLikeEntity(entity: Entity, value: string): string {
  const matchingStyles = listEntityStyles(entity.kind, [entity]).filter(
    (style) => style(entity.value).toLowerCase() === entity.text.toLowerCase(),
  );
  return matchingStyles.map((style) => style(value)).find(Boolean) ?? "";
}

/** Writes another value as the example is written, by changing only the characters that differ. */
function inferStyle(example: { text: string; value: string }): EntityStyle {
  const { tokens } = normalizeText(example.text);
  const isString = tokens.map(({ text }) => text).join("") === example.value && tokens.length === example.value.length;
  const isDisjoint = tokens.every((token, index) => token.start >= (tokens[index - 1]?.end ?? 0));
  return (value) => {
    if (value === example.value) return example.text;
    if (!isString || !isDisjoint || value.length !== tokens.length) return "";
    return tokens.reduceRight((text, { start, end, text: original }, index) => {
      const [replacement = "", written] = [value[index], text.slice(start, end)];
      const word = written.length > 1 && /\d/.test(replacement) ? toWords(replacement) : replacement;
      const cased = /^\p{Lu}/u.test(written) ? capitalizeWord(word) : word;
      return replacement === original ? text : text.slice(0, start) + cased + text.slice(end);
    }, example.text);
  };
}
