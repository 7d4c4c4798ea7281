import { getDurationMs, getOverlapMs, type Span, type Speaker } from "@/lib/eval/span";

interface CorrectableLine extends Span {
  ch: Speaker;
  original: string;
}

/**
 * Whether `a` and `b` are the same line. Boundaries shift between evaluations, so they must overlap by more than half
 * of the shorter.
 */
function isSameLine(a: CorrectableLine, b: CorrectableLine): boolean {
  const shorterMs = Math.min(getDurationMs(a), getDurationMs(b));
  const overlapsEnough = shorterMs > 0 ? getOverlapMs(a, b) > shorterMs / 2 : a.start_ms === b.start_ms;
  const isSimilar = a.original === b.original || getOverlapMs(a, b) > Math.max(getDurationMs(a), getDurationMs(b)) / 2;
  return a.ch === b.ch && overlapsEnough && isSimilar;
}

/** The latest correction of each line in `history` (oldest first), unless its empty `text` retracts it. */
export function filterActiveCorrections<T extends CorrectableLine & { text: string }>(history: T[]): T[] {
  return history.filter(
    (correction, index) => correction.text && !history.slice(index + 1).some((later) => isSameLine(correction, later)),
  );
}

/** The line that matches `correction`, or the nearest line if none does, so that the correction stays visible. */
export function findCorrectedLine<T extends CorrectableLine>(correction: CorrectableLine, lines: T[]): T | undefined {
  const getDistanceMs = (line: T) => Math.abs(line.start_ms - correction.start_ms);
  const matches = lines.filter((line) => isSameLine(line, correction));
  return (matches.length > 0 ? matches : lines).toSorted((a, b) => getDistanceMs(a) - getDistanceMs(b))[0];
}
