import { normalizeText } from "../text/normalize";
import type { Entity, TextOptions } from "../text/types";

const CUE = "no|nope|sorry|wait|actually|rather|correction|i mean|i meant|i said|make (?:it|that)|scratch that";
const FILLER = "uh|um|er|oh|or|well|i'm|i am|it's|it is|that's|that is|not";

/** The words between a value and the one that replaces it: "fifty, no sorry, it's fifteen". */
const CORRECTION_PHRASE = new RegExp(
  `^(?:\\W|\\b(?:${FILLER})\\b)*\\b(?:${CUE})\\b(?:\\W|\\b(?:${CUE}|${FILLER})\\b)*$`,
  "i",
);

/** One more word before the correction: the "once" in "fifty milligrams, once, sorry, fifteen milligrams". */
const LEADING_WORD = /^[\s,]*\p{L}+(?=[\s,-])/u;

const ENDS_IN_CUE = new RegExp(`\\b(?:${CUE})\\b(?:\\W|\\b(?:${FILLER})\\b){0,12}$`, "i");

const NUMERIC = /\d/;

/** The value that replaces an entity, if the text that follows it starts by correcting it. */
export function findCorrection(entity: Entity, following: string, options: TextOptions): Entity | null {
  const [next] = normalizeText(following, options).entities;
  if (!next || next.value === entity.value || NUMERIC.test(next.value) !== NUMERIC.test(entity.value)) return null;
  const between = following.slice(0, next.start);
  const isCorrecting =
    CORRECTION_PHRASE.test(between) ||
    (next.kind === entity.kind && CORRECTION_PHRASE.test(between.replace(LEADING_WORD, "")));
  return isCorrecting && !/\bnot\W*$/i.test(between) ? next : null;
}

/** Whether `text` is a false start, which a transcript may omit: "fifty, sorry, I mean". */
export function isFalseStart(text: string, options: TextOptions): boolean {
  return ENDS_IN_CUE.test(text) && normalizeText(text, options).entities.length > 0;
}
