import { doubleMetaphone } from "double-metaphone";
import { alignTokens } from "../../text/align";
import type { Entity } from "../../text/types";
import {
  COMMON_CONFUSION_PENALTY_NATS,
  HOMOPHONE_PENALTY_NATS,
  NARROWBAND_CONFUSION_PENALTY_NATS,
  OTHER_LENGTH_PENALTY_NATS,
  OTHER_LETTER_PENALTY_NATS,
  OTHER_NAME_PENALTY_NATS,
  OTHER_VALUE_PENALTY_NATS,
  SAME_CONSONANTS_PENALTY_NATS,
  UNRELATED_PENALTY_NATS,
} from "../parameters";
import { NAME_KINDS } from "./entities";

const COMMON_CONFUSION_SETS = ["mn", "bdv", "bp", "dt", "pt", "gj", "cz", "jk"];
const NARROWBAND_CONFUSION_SETS = ["fs", "sx"];

/** One edit from a logged value to an alternative. The missing side of an insertion or deletion is "". */
interface ValueEdit {
  original: string;
  replacement: string;
}

export function computePriorPenalty({ kind, value }: Pick<Entity, "kind" | "value">, alternative: string): number {
  const isString = kind === "digits" || kind === "spelling" || kind === "code";
  const splitValue = (text: string) =>
    (text.match(isString ? /\S/g : /[\d.]*\d|\p{L}+/gu) ?? []).map((part) => ({ text: part }));
  const [logged, recognized] = [splitValue(value), splitValue(alternative)];
  const edits = alignTokens(logged, recognized).flatMap(({ op, ref, hyp }): ValueEdit | [] =>
    op === "match"
      ? []
      : {
          original: op === "insertion" ? "" : (logged[ref]?.text ?? ""),
          replacement: op === "deletion" ? "" : (recognized[hyp]?.text ?? ""),
        },
  );
  if (NAME_KINDS.includes(kind) || kind === "email" || kind === "website") return computeNamePenalty(edits);
  const total = edits.reduce((sum, { original, replacement }) => sum + getEditPenalty(original, replacement), 0);
  return edits.length === 0 ? Number.POSITIVE_INFINITY : Math.min(UNRELATED_PENALTY_NATS, total);
}

function getEditPenalty(original: string, replacement: string): number {
  // Narrowband audio reduces F and S to a vowel, which the local recognizer often drops as a filler.
  if (!replacement && /^[fs]$/.test(original)) return UNRELATED_PENALTY_NATS;
  if (!original || !replacement) return OTHER_LENGTH_PENALTY_NATS;
  if (/^[a-z]$/.test(original) || /^[a-z]$/.test(replacement)) {
    const isAmong = (sets: string[]) => sets.some((set) => set.includes(original) && set.includes(replacement));
    return isAmong(COMMON_CONFUSION_SETS)
      ? COMMON_CONFUSION_PENALTY_NATS
      : isAmong(NARROWBAND_CONFUSION_SETS)
        ? NARROWBAND_CONFUSION_PENALTY_NATS
        : OTHER_LETTER_PENALTY_NATS;
  }
  return getTeenTyVariants(original).includes(replacement) ? COMMON_CONFUSION_PENALTY_NATS : OTHER_VALUE_PENALTY_NATS;
}

/** `value` with a -teen number replaced by its -ty counterpart (15 to 50), or the reverse. */
export function getTeenTyVariants(value: string): string[] {
  return [value.replace(/1([3-9])\b/, "$10"), value.replace(/([3-9])0\b/, "1$1")].filter(
    (variant) => variant !== value,
  );
}

/** Based on phonetic similarity, since audio does not determine a name's spelling. */
function computeNamePenalty(edits: ValueEdit[]): number {
  const [original, replacement] = [
    edits.map((edit) => edit.original).join(""),
    edits.map((edit) => edit.replacement).join(""),
  ];
  if (original === replacement) return Number.POSITIVE_INFINITY;
  const whole = getPhoneticPenalty(original, replacement);
  if (whole > OTHER_NAME_PENALTY_NATS) return whole;
  const dissimilarEdits = edits.filter(
    (edit) => getPhoneticPenalty(edit.original, edit.replacement) === OTHER_NAME_PENALTY_NATS,
  );
  return (
    OTHER_NAME_PENALTY_NATS * Math.max(1, dissimilarEdits.length) +
    (edits.length - dissimilarEdits.length) * OTHER_VALUE_PENALTY_NATS
  );
}

function getPhoneticPenalty(original: string, replacement: string): number {
  // The P of Thompson or Simpson is not sounded.
  const getPhoneticCodes = (word: string) => doubleMetaphone(word.replaceAll("mps", "ms"));
  const replacementCodes = getPhoneticCodes(replacement);
  if (/\d/.test(original + replacement) || !getPhoneticCodes(original).some((code) => replacementCodes.includes(code)))
    return OTHER_NAME_PENALTY_NATS;
  const findFirstVowel = (word: string) => /[aeiou]/.exec(word.replaceAll(/\By/g, "i"))?.[0];
  return findFirstVowel(original) === findFirstVowel(replacement)
    ? HOMOPHONE_PENALTY_NATS
    : SAME_CONSONANTS_PENALTY_NATS;
}

const DIGITS = [..."0123456789"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** The values one confusion away from an entity's: another digit or letter, or a teen/ty variant. */
export function listNearValues({ kind, value }: Pick<Entity, "kind" | "value">): string[] {
  const spelled = kind === "spelling" || kind === "code";
  const swapped = [...value].flatMap((character, index) => {
    const others = /\d/.test(character) ? DIGITS : spelled ? LETTERS : [];
    return others.map((other) => value.slice(0, index) + other + value.slice(index + 1));
  });
  const isWellFormed = (other: string) => spelled || kind === "digits" || !/(?<![\d.:])0\d/.test(other);
  return [...new Set([...getTeenTyVariants(value), ...swapped])].filter(
    (other) => other !== value && isWellFormed(other),
  );
}
