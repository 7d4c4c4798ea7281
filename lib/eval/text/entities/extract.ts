import { MAX_KEY_TERM_TOKENS } from "../parameters";
import { isSentenceBoundary, type Phrase } from "../phrases/phrase";
import type { Entity, Token } from "../types";
import { findAddresses } from "./addresses";
import { type EntityCandidate, getTokenTexts, type WrittenToken } from "./candidate";
import { findNames, findProperNouns } from "./names";

/** Key terms indexed by their concatenated tokens, so that "Harper Valley" also matches "HarperValley". */
export type KeyTerms = ReadonlyMap<string, string>;

export function extractEntities(text: string, phrases: Phrase[], keyTerms: KeyTerms, isEnglishText: boolean): Entity[] {
  const tokens = phrases
    .flatMap((phrase) => phrase.tokens)
    .map((token, index, all): WrittenToken => {
      const { start, end } = token;
      return {
        text: token.text,
        start,
        end,
        raw: text.slice(start, end),
        gap: text.slice(all[index - 1]?.end ?? 0, start),
      };
    });
  const phraseEntities = collectPhraseEntities(phrases, tokens);
  // A single "May" or "Mike" after "my name is" is a name. Dates and spellings of several tokens take precedence.
  const [long, short] = [
    phraseEntities.filter(({ from, to }) => to - from > 1),
    phraseEntities.filter(({ from, to }) => to - from === 1),
  ];
  const terms = findKeyTerms(tokens, keyTerms);
  const byPrecedence = isEnglishText
    ? [findAddresses(tokens), terms, long, findNames(tokens), short, findProperNouns(tokens)]
    : [terms, phraseEntities];

  const isAssigned = new Uint8Array(tokens.length);
  const entities: Entity[] = [];
  for (const { from, to, kind, value } of byPrecedence.flat()) {
    if (isAssigned.subarray(from, to).includes(1)) continue;
    isAssigned.fill(1, from, to);
    const [first, end] = [tokens[from]?.start ?? 0, tokens[to - 1]?.end ?? 0];
    // An area code keeps both its brackets.
    const start = text[first - 1] === "(" && text.slice(first, end).includes(")") ? first - 1 : first;
    entities.push({ kind, value, start, end, text: text.slice(start, end) });
  }
  return entities.sort((a, b) => a.start - b.start);
}

/** The entities of `phrases`, with adjacent letters and digits merged into codes. */
function collectPhraseEntities(phrases: Phrase[], tokens: WrittenToken[]): EntityCandidate[] {
  const candidates: EntityCandidate[] = [];
  let to = 0;
  for (const { entity, tokens: phraseTokens } of phrases) {
    const from = to;
    to += phraseTokens.length;
    if (!entity) continue;
    const last = candidates.at(-1);
    if (last?.to === from && !isSentenceBoundary(tokens[from]?.gap ?? "") && canFormCode(last, entity)) {
      Object.assign(last, { to, kind: "code", value: last.value + entity.value });
    } else candidates.push({ from, to, ...entity });
  }
  return candidates;
}

function canFormCode(...parts: Pick<Entity, "kind" | "value">[]): boolean {
  const hasLetters = ({ kind }: Pick<Entity, "kind">) => kind === "spelling" || kind === "code";
  const isDigits = ({ kind, value }: Pick<Entity, "kind" | "value">) => kind !== "date" && /^\d+$/.test(value);
  const areAllSpelled = parts.every(({ kind }) => kind === "spelling");
  return !areAllSpelled && parts.some(hasLetters) && parts.every((part) => hasLetters(part) || isDigits(part));
}

function findKeyTerms(tokens: Token[], keyTerms: KeyTerms): EntityCandidate[] {
  const candidates: EntityCandidate[] = [];
  for (let from = 0; keyTerms.size > 0 && from < tokens.length; from++) {
    let joined = "";
    let longest: EntityCandidate | undefined;
    for (const [offset, text] of getTokenTexts(tokens, from, from + MAX_KEY_TERM_TOKENS).entries()) {
      joined += text;
      const value = keyTerms.get(joined);
      if (value) longest = { from, to: from + offset + 1, kind: "key-term", value };
    }
    if (longest) candidates.push(longest);
  }
  return candidates;
}
