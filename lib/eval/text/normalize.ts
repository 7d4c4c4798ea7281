import { extractEntities, type KeyTerms } from "./entities/extract";
import { tokenizeAnyLanguage, tokenizeEnglish } from "./lexer";
import { parsePhrases } from "./phrases/parse";
import type { Phrase } from "./phrases/phrase";
import type { NormalizedText, TextOptions } from "./types";

export function isEnglish(language = "en"): boolean {
  return /^en(?:g|glish)?(?:[-_]|$)/i.test(language);
}

/** Converts `text` to the canonical form in which transcripts are compared, and extracts its entities. */
export function normalizeText(text: string, { language, keyTerms = [] }: TextOptions = {}): NormalizedText {
  const isEnglishText = isEnglish(language);
  const phrases = parseText(text, isEnglishText);
  return {
    text,
    tokens: phrases.flatMap((phrase) => phrase.tokens),
    entities: extractEntities(text, phrases, indexKeyTerms(keyTerms, isEnglishText), isEnglishText),
    ambiguities: phrases.flatMap((phrase) => phrase.ambiguities),
  };
}

function parseText(text: string, isEnglishText: boolean): Phrase[] {
  if (isEnglishText) return parsePhrases(tokenizeEnglish(text));
  return tokenizeAnyLanguage(text).map((token, index) => ({
    ...token,
    next: index + 1,
    tokens: [token],
    ambiguities: [],
    entity: /^\d/.test(token.text) ? { kind: "number", value: token.text } : undefined,
  }));
}

// Cached by array identity, since every turn of a call uses the same list.
const indexes = new WeakMap<readonly string[], { english: boolean; index: KeyTerms }>();

function indexKeyTerms(terms: readonly string[], isEnglishText: boolean): KeyTerms {
  const cached = indexes.get(terms);
  if (cached?.english === isEnglishText) return cached.index;
  const joinTokens = (term: string) =>
    parseText(term, isEnglishText)
      .flatMap(({ tokens }) => tokens.map(({ text }) => text))
      .join("");
  const index = new Map(terms.map((term) => [joinTokens(term), term.toLowerCase()]));
  indexes.set(terms, { english: isEnglishText, index });
  return index;
}
