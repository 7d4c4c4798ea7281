import { MAX_NAME_TOKENS, NAME_CUE_CONTEXT_TOKENS } from "../parameters";
import { isSentenceBoundary } from "../phrases/phrase";
import { COMMON_WORDS, createWordSet, DETERMINERS, PRONOUNS } from "../vocabulary";
import { type EntityCandidate, getTokenTexts, type WrittenToken } from "./candidate";

const TITLES = createWordSet("mister missus miss doctor professor nurse");
const STREETS = createWordSet("street avenue road boulevard lane parkway");

/** These identify a name in lowercase text. Names that are also common words, such as Bill, are excluded. */
const FIRST_NAMES = createWordSet(`
  aaron adam ahmed aisha alan albert alex alexander ali alice amanda amy ana andrea andrew angela ann anna anne anthony
  ashley barbara ben benjamin betty bob brandon brenda brian carl carlos carol caroline catherine charles charlotte
  chris christina christine christopher claire cynthia dan daniel dave david deborah dennis diana diane donald donna
  dorothy douglas edward elizabeth emily emma eric fatima gary george greg gregory hannah harry heather helen henry ian
  isabella jacob james jane janet jason jeff jeffrey jennifer jeremy jessica jim joan joe john jon jonathan jose joseph
  joshua juan julia julie justin karen kate katherine kathleen keith kelly kenneth kevin kim kimberly kyle larry laura
  lauren liam linda lisa lucy luis margaret maria marie martha martin mary matt matthew megan melissa michael michelle
  mike mohammed muhammad nancy natalie nathan nicholas nicole noah oliver olivia omar pamela patricia patrick paul
  peter priya rachel raj rebecca richard robert ronald ruth ryan sam samantha samuel sandra sara sarah scott sean
  sharon simon sofia sophia sophie stephanie stephen steve steven susan thomas tim timothy tom tyler victoria william`);

const isCapitalized = (token?: WrittenToken) => /^\p{Lu}.*\p{Ll}/u.test(token?.raw ?? "");
const isAlphabetic = (token?: WrittenToken) => /^\p{L}{2,}$/u.test(token?.text ?? "");

/** People's names: after "my name is" or a title, or starting with a familiar first name. */
export function findNames(tokens: WrittenToken[]): EntityCandidate[] {
  const candidates: EntityCandidate[] = [];
  for (let from = 0; from < tokens.length; from++) {
    if (!isNameStart(tokens, from)) continue;
    let to = from + 1;
    while (to < from + MAX_NAME_TOKENS && isNameContinuation(tokens, from, to)) to++;
    candidates.push({ from, to, kind: "name", value: getTokenTexts(tokens, from, to).join(" ") });
    from = to - 1;
  }
  return candidates;
}

function isNameStart(tokens: WrittenToken[], index: number): boolean {
  const token = tokens[index];
  if (!token || !isAlphabetic(token) || TITLES.has(token.text)) return false;
  if (FIRST_NAMES.has(token.text))
    return !/^(?:for|in)$/.test(tokens[index - 1]?.text ?? "") || !/^(?:[a-z]|as)$/.test(tokens[index - 2]?.text ?? "");
  const before = getTokenTexts(tokens, Math.max(0, index - NAME_CUE_CONTEXT_TOKENS), index);
  const isIntroduced =
    /\b(?:(?:sur|nick)?name (?:on (?:the|my) \w+ )?(?:is|was)|(?:first|last|full) name|surname|named)$/.test(
      before.join(" "),
    );
  if (isIntroduced && !isSentenceBoundary(token.gap)) {
    return (
      !COMMON_WORDS.has(token.text) || (/^(?:will|may)$/.test(token.text) && /(?:is|was)$/.test(before.at(-1) ?? ""))
    );
  }
  if (COMMON_WORDS.has(token.text) || !/^\.? +$/.test(token.gap)) return false;
  const [earlier = "", title = ""] = ["", ...before].slice(-2);
  if (TITLES.has(title)) return isCapitalized(token) || !(DETERMINERS.has(earlier) || PRONOUNS.has(earlier));
  const isGreeting = /\b(?:this is|i am|speaking (?:to|with))$/.test(before.join(" "));
  return isGreeting && isCapitalized(token) && token.gap === " ";
}

function isNameContinuation(tokens: WrittenToken[], from: number, index: number): boolean {
  const token = tokens[index];
  if (!token || !isAlphabetic(token) || !/^(?: +|-)$/.test(token.gap)) return false;
  if (isCapitalized(tokens[from])) return isCapitalized(token);
  return !COMMON_WORDS.has(token.text);
}

/** Places, companies and products: words capitalized inside a sentence, and the word before a street type. */
export function findProperNouns(tokens: WrittenToken[]): EntityCandidate[] {
  const isProper = (index: number) => {
    const token = tokens[index];
    if (!token || !isAlphabetic(token) || COMMON_WORDS.has(token.text) || TITLES.has(token.text)) return false;
    const next = tokens[index + 1];
    if (next?.gap === " " && STREETS.has(next.text)) return true;
    if (STREETS.has(token.text) && index > 0 && !COMMON_WORDS.has(tokens[index - 1]?.text ?? "")) return true;
    const opensSentence = index === 0 || isSentenceBoundary(token.gap) || /[:"“]/.test(token.gap);
    return isCapitalized(token) && (!opensSentence || (next?.gap === " " && isCapitalized(next)));
  };
  const candidates: EntityCandidate[] = [];
  for (let from = 0; from < tokens.length; from++) {
    if (!isProper(from)) continue;
    let to = from + 1;
    while (/^[ -]$/.test(tokens[to]?.gap ?? "") && isProper(to)) to++;
    candidates.push({ from, to, kind: "proper-noun", value: getTokenTexts(tokens, from, to).join(" ") });
    from = to - 1;
  }
  return candidates;
}
