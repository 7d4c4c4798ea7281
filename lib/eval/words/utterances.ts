import { findOverlappingSpans, joinSpans } from "../signal/spans";
import { expandSpan, getDurationMs, getOverlapMs, type Span } from "../span";
import {
  MAX_UTTERANCE_MS,
  SPLIT_SEARCH_RADIUS_DIVISOR,
  UTTERANCE_PAUSE_MS,
  WORD_OVERLAP_TOLERANCE_MS,
} from "./parameters";
import type { TimedWord, Utterance } from "./types";

/** Joins a channel's speech spans into utterances of at most `MAX_UTTERANCE_MS`, the recognizer's input. */
export function segmentUtterances(speech: Span[]): Span[] {
  return joinSpans(speech, UTTERANCE_PAUSE_MS).flatMap((whole) => splitLongUtterance(whole, speech));
}

/** Cuts at the longest pause near the middle, or at the middle itself in speech that never pauses. */
function splitLongUtterance(whole: Span, speech: Span[]): Span[] {
  if (getDurationMs(whole) <= MAX_UTTERANCE_MS) return [whole];
  const middle = Math.round((whole.start_ms + whole.end_ms) / 2);
  const searchRadiusMs = getDurationMs(whole) / SPLIT_SEARCH_RADIUS_DIVISOR;
  const parts = findOverlappingSpans(speech, { start_ms: middle - searchRadiusMs, end_ms: middle + searchRadiusMs });
  const pause = parts
    .slice(1)
    .map((part, index) => ({ start_ms: parts[index]?.end_ms ?? middle, end_ms: part.start_ms }))
    .reduce((best, next) => (getDurationMs(next) > getDurationMs(best) ? next : best), {
      start_ms: middle,
      end_ms: middle,
    });
  return [
    ...splitLongUtterance({ start_ms: whole.start_ms, end_ms: pause.start_ms }, speech),
    ...splitLongUtterance({ start_ms: pause.end_ms, end_ms: whole.end_ms }, speech),
  ];
}

/** Assigns each word to its utterance, and trims its span so that it does not extend into a pause. */
export function fillUtterances(utterances: Span[], words: TimedWord[], speech: Span[]): Utterance[] {
  const filled = utterances.map((span): Utterance => ({ ...span, words: [] }));
  for (const word of words) {
    const overlapping = findOverlappingSpans(speech, word);
    const containing = overlapping.filter(
      (span) => getOverlapMs(span, word) >= Math.min(WORD_OVERLAP_TOLERANCE_MS, getDurationMs(word) / 2),
    );
    const start_ms = Math.max(word.start_ms, containing[0]?.start_ms ?? 0);
    const end_ms = Math.min(word.end_ms, containing.at(-1)?.end_ms ?? word.end_ms);
    const [utterance] = [
      ...findOverlappingSpans(filled, { start_ms, end_ms }),
      ...findOverlappingSpans(filled, expandSpan(word, WORD_OVERLAP_TOLERANCE_MS)),
    ];
    utterance?.words.push({ text: word.text, start_ms, end_ms });
  }
  return filled;
}
