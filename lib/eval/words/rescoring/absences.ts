import { hasRangeOverlap } from "../../text/ranges";
import type { TextComparison } from "../../text/types";
import {
  countRunTokens,
  getRecognizedSpan,
  getRunRange,
  listDifferences,
  type TokenDifference,
} from "../../timeline/differences";
import type { AlignedLine } from "../../timeline/lines";
import { MAX_MISALIGNED_TAIL_TOKENS, MAX_TRUNCATED_WORD_MS } from "../parameters";
import type { DiscrepancyDraft } from "./discrepancy";

/** Runs of the agent's logged words for which nothing, or only a truncated word, was recognized. */
export function findAbsentWords(line: AlignedLine, comparison: TextComparison): DiscrepancyDraft[] {
  const { reference, hypothesis } = comparison;
  return correctTailAlignment(listDifferences(comparison), comparison).flatMap(
    ({ logged, recognized }): DiscrepancyDraft | [] => {
      const truncatedWord = getRunRange(hypothesis.tokens, recognized);
      const { start_ms, end_ms } = getRecognizedSpan(line, truncatedWord);
      if (countRunTokens(logged) <= countRunTokens(recognized) || end_ms - start_ms > MAX_TRUNCATED_WORD_MS) return [];
      // When the start of a reply is missing, the truncated word is at the end of the missing run.
      const missing =
        logged.from === 0 && logged.to < reference.tokens.length
          ? { from: 0, to: logged.to - countRunTokens(recognized) }
          : { from: logged.from + countRunTokens(recognized), to: logged.to };
      const subject = getRunRange(reference.tokens, missing);
      const entity = reference.entities.find((candidate) => hasRangeOverlap(candidate, subject));
      const isIsolatedDeletion = countRunTokens(missing) === 1 && !entity && missing.to < reference.tokens.length;
      return isIsolatedDeletion
        ? []
        : {
            kind: "absence",
            subject,
            logged: getRunRange(reference.tokens, logged),
            recognized: truncatedWord,
            entity,
          };
    },
  );
}

/**
 * Corrects the alignment where the last words before a cut were paired by chance with the same words later in the line.
 */
function correctTailAlignment(
  differences: TokenDifference[],
  { reference, hypothesis }: TextComparison,
): TokenDifference[] {
  const ends = { logged: reference.tokens.length, recognized: hypothesis.tokens.length };
  const cutIndex = differences.findIndex(
    ({ logged, recognized }) =>
      countRunTokens(logged) - countRunTokens(recognized) > 1 &&
      ends.recognized - recognized.from <= MAX_MISALIGNED_TAIL_TOKENS,
  );
  const first = differences[cutIndex];
  if (!first || first.logged.to === ends.logged) return differences;
  const played = reference.tokens.slice(first.logged.from, first.logged.from + ends.recognized - first.recognized.from);
  const isCoincidence =
    cutIndex < differences.length - 1 ||
    played.every(({ text }, index) => text === hypothesis.tokens[first.recognized.from + index]?.text);
  if (!isCoincidence) return differences;
  const logged = { from: first.logged.from + played.length, to: ends.logged };
  return [...differences.slice(0, cutIndex), { logged, recognized: { from: ends.recognized, to: ends.recognized } }];
}
