import { findOverlappingSpans, sumDurationsMs } from "../../signal/spans";
import type { Span } from "../../span";
import type { TextRange } from "../../text/types";
import type { ScoringCandidate } from "../moonshine/scorer";
import { MAX_RESCORING_AUDIO_MS, RESCORING_SUFFIX_WORDS } from "../parameters";
import type { Discrepancy } from "./discrepancy";

/** Inserts a hypothesis into its surrounding words, which gives a candidate to score. */
export type HypothesisTemplate = (hypothesis: string) => ScoringCandidate;

export interface RescoringContext {
  /** The audio to score against. */
  utterances: Span[];
  /** A template in which `part` of the line's recognized text is replaced. */
  createTemplate: (part: TextRange) => HypothesisTemplate;
  /** The recognized text up to `position`, which is relative to the line's range. */
  getPrefix: (position: number) => ScoringCandidate;
}

/** The utterances that contain a discrepancy. Their recognized text supplies the surrounding words. */
export function createRescoringContext({
  line,
  recognized: discrepancyRange,
  span,
}: Discrepancy): RescoringContext | null {
  const { recognized } = line;
  const offset = line.range?.start ?? 0;
  const [start, end] = [offset + discrepancyRange.start, offset + discrepancyRange.end];
  const nearby = findOverlappingSpans(recognized.utterances, {
    start_ms: Math.min(span.start_ms, line.span.start_ms),
    end_ms: line.span.end_ms + 1,
  });
  const containing = nearby.filter((utterance) => utterance.start <= end && start <= utterance.end);
  const [first, last] = [containing[0], containing.at(-1)];
  if (!first || !last) return null;
  if (sumDurationsMs(containing) > MAX_RESCORING_AUDIO_MS) return null;

  return {
    utterances: containing,
    getPrefix: (position) => ({ text: recognized.text.slice(first.start, offset + position).trim(), complete: false }),
    createTemplate: (part) => {
      const before = recognized.text.slice(first.start, offset + part.start);
      const rest = recognized.text.slice(offset + part.end, last.end);
      const after = new RegExp(`^\\S*(?:\\s+\\S+){0,${RESCORING_SUFFIX_WORDS}}`).exec(rest)?.[0] ?? "";
      return (hypothesis) => ({ text: joinHypothesis(before, hypothesis, after), complete: after === rest });
    },
  };
}

function joinHypothesis(before: string, hypothesis: string, after: string): string {
  const opensSentence = /(?:^|[.?!])\s*$/.test(before);
  const written = opensSentence ? hypothesis.replace(/^[a-z](?=[a-z])/, (letter) => letter.toUpperCase()) : hypothesis;
  const gap = /[\p{L}.,?!]$/u.test(before) ? " " : "";
  return `${before}${gap}${written}${/^\p{L}/u.test(after) ? " " : ""}${after}`
    .replace(/\s+(?=[\s.,?!])/g, "")
    .replace(/[.,]+(?=[.,?!])/g, "")
    .trim();
}
