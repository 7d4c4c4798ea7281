import { REDACTION_MARKER } from "../call-log";
import { findFirstRangeIndex } from "./ranges";
import type { AlignmentStep, NormalizedText } from "./types";

/**
 * `other` without the words that `masked` replaces with redaction markers. Those are unknown, so they are not errors.
 * `side` is the side of `masked` in `steps`.
 */
export function omitRedactedWords(
  masked: NormalizedText,
  other: NormalizedText,
  steps: AlignmentStep[],
  side: "ref" | "hyp",
): NormalizedText {
  const markers = [...masked.text.matchAll(new RegExp(RegExp.escape(REDACTION_MARKER), "g"))];
  const markerIndexes = new Set(markers.map(({ index }) => findFirstRangeIndex(masked.tokens, index)));
  const [otherSide, extraOp] = side === "ref" ? (["hyp", "insertion"] as const) : (["ref", "deletion"] as const);

  // Within a run of errors the alignment is arbitrary, so every extra word in a run that touches a marker is dropped.
  const omittedIndexes = new Set<number>();
  for (let from = 0; from < steps.length; from++) {
    let to = from;
    while (to < steps.length && steps[to]?.op !== "match") to++;
    const run = steps.slice(from, to);
    const nextIndex = steps[to]?.[side] ?? masked.tokens.length;
    if (markerIndexes.has(nextIndex) || run.some((step) => markerIndexes.has(step[side]))) {
      for (const step of run) if (step.op === extraOp) omittedIndexes.add(step[otherSide]);
    }
    from = to;
  }
  return {
    ...other,
    tokens: other.tokens.filter((_, index) => !omittedIndexes.has(index)),
    entities: other.entities.filter(({ start }) => !omittedIndexes.has(findFirstRangeIndex(other.tokens, start))),
  };
}
