import { InputError } from "@/lib/shared/errors";
import { formatCount } from "@/lib/shared/format";
import { REDACTION_MARKER } from "../call-log";
import { alignTokens, countErrors } from "./align";
import { findMismatches } from "./mismatches";
import { normalizeText } from "./normalize";
import { reconcileTokens } from "./reconcile";
import { omitRedactedWords } from "./redactions";
import type { TextComparison, TextOptions } from "./types";

/** About 20 hours of speech. Alignment time is quadratic in the length. */
const MAX_CHARACTERS = 1_000_000;

/** Compares two texts word by word and entity by entity. Formatting is never an error; a different value always is. */
export function compareTexts(referenceText: string, hypothesisText: string, options?: TextOptions): TextComparison {
  const characterCount = Math.max(referenceText.length, hypothesisText.length);
  if (characterCount > MAX_CHARACTERS) {
    throw new InputError(
      `A transcript of ${formatCount(characterCount)} characters is longer than the limit of ${formatCount(MAX_CHARACTERS)}. Compare it in parts.`,
    );
  }
  let reference = normalizeText(referenceText, options);
  let hypothesis = normalizeText(hypothesisText, options);
  let steps = alignTokens(reference.tokens, hypothesis.tokens);
  if (referenceText.includes(REDACTION_MARKER) || hypothesisText.includes(REDACTION_MARKER)) {
    [reference, hypothesis] = [
      omitRedactedWords(hypothesis, reference, steps, "hyp"),
      omitRedactedWords(reference, hypothesis, steps, "ref"),
    ];
    steps = alignTokens(reference.tokens, hypothesis.tokens);
  }
  const reconciled = reconcileTokens(reference, hypothesis, steps);
  if (reconciled) {
    hypothesis = { ...hypothesis, tokens: reconciled };
    steps = alignTokens(reference.tokens, reconciled);
  }
  return {
    reference,
    hypothesis,
    steps,
    counts: countErrors(steps),
    mismatches: findMismatches(reference, hypothesis, steps),
  };
}
