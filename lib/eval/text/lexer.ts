import type { TextRange } from "./types";
import { CARDINALS } from "./vocabulary";

/** A word, numeral or symbol of the source text. */
export interface Lexeme extends TextRange {
  /** In lower case, without accents or thousands separators. */
  text: string;
  raw: string;
  /** The spaces and punctuation since the last lexeme. */
  gap: string;
}

const NOISE_TAG = String.raw`\[[\p{L} _:,.'/-]{0,60}\]|<[\p{L} _/|-]{1,40}>|[(*](?:[a-z]+ )?(?:laugh|cough|sigh|noise|music|inaudible|unintelligible|silence|pause|breath|clears|crosstalk|static|beep|chuckl|applause|snee?z|sniff)[a-z ]{0,20}[)*]`;
const DOMAIN = String.raw`(?:[a-z\d-]{1,63}\.){1,5}`;
const ADDRESS = String.raw`[\p{L}\d][\p{L}\d._+-]{0,63}@${DOMAIN}[a-z]{2,24}\b|${DOMAIN}(?:com|org|net|edu|gov|io|co\.uk)\b`;
const FILLER = String.raw`(?:uh[- ]?huh|mm[- ]?hmm?|u+h+m*|u+m+|erm|a+h+|eh|h+m+|m+h+m+|mmm+)(?![\p{L}\d'’])`;
const NUMERAL = String.raw`[1-9]\d{0,2}(?:,\d{3}){1,6}(?:\.\d+)?(?!,?\d)|(?<!\d\.)\d+\.\d+(?!\.?\d)|(?<![\p{L}\d.])\.\d+|\d+`;
const SYMBOL = String.raw`[$€£¥₹¢%&@°½¼¾⅓⅔]|(?<![\p{L}\d%.,-])[-−](?=[$€£]?\.?\d)(?<!\d ?[-−])`;
// Such as "mp3" and "B12", which are lexed as one word.
const NUMBERED_WORD = String.raw`(?<![\p{L}\d])[A-Za-z][a-z]*(?:0|[1-9]\d{0,3})(?![\p{L}\d]|[.:,]\d)`;
// These scripts put no spaces between words, so each character counts as one.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const LETTERS = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}\u00ad])+`;
const WORD = `${UNSPACED}|${LETTERS}(?:['’‘\`´]${LETTERS})*`;

const ENGLISH = new RegExp(`(${NOISE_TAG})|(${ADDRESS})|(${FILLER})|${NUMERAL}|${SYMBOL}|${WORD}|\\p{Nd}+`, "giu");
const DECADE = /^(?:twen|thir|for|fif|six|seven|eigh|nine)ties$/i;
const AS_NUMBERED_WORD = new RegExp(NUMBERED_WORD, "uy");
const ANY_LANGUAGE = new RegExp(String.raw`(${NOISE_TAG})|\p{N}+(?:[.,:]\p{N}+)*|${WORD}`, "giu");
const ADDRESS_SIGNS = new Map(Object.entries({ ".": "dot", "@": "at", _: "underscore", "-": "dash", "+": "plus" }));
const UNACCENTED = new Map(Object.entries({ ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" }));

function foldLexeme(raw: string): string {
  const lower = raw.toLowerCase();
  if (/^[a-z\d]*$/.test(lower) || /^[½¼¾⅓⅔]$/.test(raw)) return lower;
  return lower
    .replace(/[’‘`´ʼ]/g, "'")
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+|[,\u00ad]/gu, "")
    .replace(/[ßæœøłđı]/g, (letter) => UNACCENTED.get(letter) ?? letter)
    .normalize("NFC");
}

export function tokenizeAnyLanguage(text: string): (TextRange & { text: string })[] {
  return [...text.matchAll(ANY_LANGUAGE)]
    .filter(([, noise]) => !noise)
    .map(({ 0: raw, index }) => ({
      text: raw
        .toLowerCase()
        .replace(/['’‘`´\u00ad]/g, "")
        .normalize("NFKC"),
      start: index,
      end: index + raw.length,
    }));
}

/** Tokenizes English text, omitting fillers and noise tags. An email or web address is split into its spoken form. */
export function tokenizeEnglish(text: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  let gap = "";
  let end = 0;
  const addLexeme = (raw: string, start: number, folded = foldLexeme(raw)) => {
    lexemes.push({ text: folded, raw, start, end: start + raw.length, gap });
    gap = "";
  };

  ENGLISH.lastIndex = 0;
  for (let match = ENGLISH.exec(text); match; match = ENGLISH.exec(text)) {
    const [matchedText, noise, address, filler] = match;
    AS_NUMBERED_WORD.lastIndex = match.index;
    const raw = (!address && AS_NUMBERED_WORD.exec(text)?.[0]) || matchedText;
    gap += text.slice(end, match.index).replace(/[\u2010-\u2013]/g, "-");
    end = ENGLISH.lastIndex = match.index + raw.length;
    if (address) {
      for (const { 0: part, index } of address.matchAll(/\p{L}+|\d+|./gu)) {
        addLexeme(part, match.index + index, ADDRESS_SIGNS.get(part));
        gap = " ";
      }
      gap = "";
    } else if (DECADE.test(raw)) {
      // "Nineties" is written "90s".
      addLexeme(raw, match.index, raw.toLowerCase().replace("ies", "y"));
      addLexeme(raw, match.index, "s");
    } else if (!noise && !isFiller(raw, filler, lexemes.at(-1))) addLexeme(raw, match.index);
  }
  return removeSpokenDashes(lexemes);
}

function isFiller(raw: string, matched: string | undefined, previous: Lexeme | undefined): boolean {
  // "ER" is an abbreviation, and the "mm" in "5 mm" is a unit.
  if (/^(?:er|Er|[Mm]m)$/.test(raw)) return !(raw === "mm" && isNumeric(previous));
  return matched !== undefined;
}

export function isNumeric(lexeme: Lexeme | undefined): boolean {
  return lexeme !== undefined && (CARDINALS.has(lexeme.text) || /^\.?\d/.test(lexeme.text));
}

export function isLetter(lexeme: Lexeme | undefined): boolean {
  return /^[a-z]$/.test(lexeme?.text ?? "");
}

/** A "dash" said inside a number or code is punctuation. */
function removeSpokenDashes(lexemes: Lexeme[]): Lexeme[] {
  const isCodePart = (lexeme?: Lexeme) => isNumeric(lexeme) || isLetter(lexeme) || lexeme?.text === "oh";
  const isDash = (index: number) =>
    /^(?:dash|hyphen)$/.test(lexemes[index]?.text ?? "") &&
    isCodePart(lexemes[index - 1]) &&
    isCodePart(lexemes[index + 1]);
  return lexemes.flatMap((lexeme, index) =>
    isDash(index) ? [] : isDash(index - 1) ? { ...lexeme, gap: ", " } : lexeme,
  );
}
