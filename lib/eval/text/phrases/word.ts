import { isNumeric, type Lexeme } from "../lexer";
import { COMMON_WORDS, createSpellingMap, createWordSet } from "../vocabulary";
import { createPhrase, getAdjacentText, getLexemeText, type Phrase } from "./phrase";

const SPELLINGS =
  createSpellingMap(`okay ok okey, mister mr, missus mrs, professor prof, junior jr, senior sr, avenue ave,
  boulevard blvd, road rd, lane ln, highway hwy, parkway pkwy, apartment apt, suite ste, department dept,
  extension ext, versus vs, etcetera etc, approximately approx, appointment appt, account acct, incorporated inc,
  limited ltd, until till til, and &, at @, percent %, degrees °, minus - −, milligrams mg, micrograms mcg,
  milliliters ml, kilograms kg, check cheque, checks cheques, checkbook chequebook, checking chequing, gray grey,
  program programme, license licence, defense defence, practice practise, catalog catalogue, inquiry enquiry,
  inquire enquire, jewelry jewellery, tire tyre, pediatric paediatric, enroll enrol, fulfill fulfil,
  installment instalment, judgment judgement, spelled spelt, learned learnt, adviser advisor, z zed zee, yeah yea,
  goodbye goodby`);

const BRITISH_ENDINGS: [RegExp, string][] = [
  [/^(col|fav|hon|lab|neighb|behavi|flav|harb|hum|rum|od|tum)our/, "$1or"],
  [/(cent|met|lit|theat|fib)re(s?)$/, "$1er$2"],
  [
    /(author|organ|recogn|apolog|real|final|custom|priorit|special|summar|item|minim|maxim|util|personal|optim)is(e|ing|ation)/,
    "$1iz$2",
  ],
  [/^(cancel|travel|label|dial|model|signal|counsel|total)l(ed|ing|er|or)/, "$1$2"],
  [/^analys(e|ed|ing)$/, "analyz$1"],
];

const parseFormTable = (entries: Record<string, string>) =>
  new Map(Object.entries(entries).map(([word, forms]) => [word, forms.split("|").map((form) => form.split(" "))]));

/** The first form is canonical, and the others are alternatives. */
const FORMS = parseFormTable({
  "won't": "will not",
  "can't": "can not",
  cant: "can not",
  wont: "will not",
  cannot: "can not",
  "shan't": "shall not",
  "ain't": "aint|is not|am not|are not",
  "let's": "let us",
  lets: "lets|let us",
  its: "its|it is",
  "y'all": "you all",
  gonna: "going to",
  wanna: "want to",
  gotta: "got to",
  kinda: "kind of",
  sorta: "sort of",
  lemme: "let me",
  gimme: "give me",
  dunno: "do not know",
  cuz: "because",
  cause: "cause|because",
  em: "em|them",
  dr: "doctor|drive",
  st: "street|saint",
  ms: "miss|miz",
  mt: "mount",
  ft: "feet|fort",
  ct: "court",
  pl: "place",
  wed: "wed|wednesday",
  sat: "sat|saturday",
  sun: "sun|sunday",
  jan: "jan|january",
  oh: "oh|0|o",
});

/** After a number, a lone letter may be a unit. */
export const LETTER_UNITS = parseFormTable({
  g: "grams",
  l: "liters",
  m: "meters|miles",
  h: "hours",
  s: "seconds",
  x: "times|by",
});

const CLITICS = parseFormTable({
  "n't": "not",
  "'m": "am",
  "'re": "are",
  "'ve": "have",
  "'ll": "will|shall",
  "'d": "would|had|did",
  "'s": "is|has|does",
});
/** Their "'s" is a verb. On any other word it may be a possessive. */
const IS_CONTRACTION_HOSTS = createWordSet("it that he she there here what who where when how why name everything");
const MISSING_APOSTROPHE =
  /^(?:(do|does|did|is|are|was|were|has|have|had|could|would|should)nt|(i)m|(i|you|they)ve|(you|they)re|(that|what|there)s)$/;

function normalizeSpelling(word: string): string {
  const bare = word.replaceAll("'", "");
  return (
    SPELLINGS.get(bare) ?? BRITISH_ENDINGS.reduce((text, [british, american]) => text.replace(british, american), bare)
  );
}

function listWordForms(written: string): string[][] {
  const stem = MISSING_APOSTROPHE.exec(written)?.slice(1).join("");
  const word = stem ? `${stem}'${written.slice(stem.length)}`.replace("'nt", "n't") : written;
  const listed = FORMS.get(word);
  if (listed) return listed;
  const [, host, clitic = ""] = /^(.{1,30}?)(n't|'(?:m|re|ve|ll|d|s))$/.exec(word) ?? [];
  if (!host) return [[normalizeSpelling(word)]];
  const [hostForm = []] = listWordForms(host);
  const expanded = (CLITICS.get(clitic) ?? []).map((verb) => [...hostForm, ...verb]);
  return clitic === "'s" && !IS_CONTRACTION_HOSTS.has(host) ? [[normalizeSpelling(word)], ...expanded] : expanded;
}

/** Parses any single word into its canonical spelling. */
export function parseWordPhrase(words: Lexeme[], index: number): Phrase {
  const text = getLexemeText(words, index);
  if (text === "good" && words[index + 1]?.gap === "-" && getLexemeText(words, index + 1) === "by")
    return createPhrase(words, index, index + 2, ["goodbye"]);
  if (text === "all" && getAdjacentText(words, index + 1) === "right")
    return createPhrase(words, index, index + 2, ["alright"], { alternatives: [["all", "right"]] });
  const [form = [], ...alternatives] = listWordForms(text);
  if (
    /^an?$/.test(text) &&
    /^(?:hour|minute|day|week|month|year|mile|tablet|pill)$/.test(getAdjacentText(words, index + 1))
  ) {
    return createPhrase(words, index, index + 2, [text, getLexemeText(words, index + 1)], {
      alternatives: [["1", `${getLexemeText(words, index + 1)}s`]],
    });
  }
  if (text === "no" && /^\. ?$/.test(words[index + 1]?.gap ?? "") && isNumeric(words[index + 1]))
    alternatives.push(["number"]);
  // "Runnin'".
  if (text.endsWith("in") && words[index + 1]?.gap.startsWith("'") && !COMMON_WORDS.has(text))
    alternatives.push([`${text}g`]);
  if (
    /^(?:once|twice)$/.test(text) &&
    /^(?:a|per|every|daily|weekly|monthly)$/.test(getAdjacentText(words, index + 1))
  ) {
    return createPhrase(words, index, index + 1, form, { entity: { kind: "quantity", value: text } });
  }
  const entity = /^[a-z]+\d+$/.test(text) ? ({ kind: "code", value: text } as const) : undefined;
  return createPhrase(words, index, index + 1, form, { entity, alternatives });
}
