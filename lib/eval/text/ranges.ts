import type { TextRange } from "./types";

/** The index of the first range that starts at or after `position`. `ranges` must be sorted. */
export function findFirstRangeIndex(ranges: readonly TextRange[], position: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.start ?? position) < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** From the start of the first to the end of the last. */
export function getCoveringRange(ranges: readonly TextRange[]): TextRange {
  return { start: ranges[0]?.start ?? 0, end: ranges.at(-1)?.end ?? 0 };
}

export function hasRangeOverlap(a: TextRange, b: TextRange): boolean {
  return a.start < b.end && b.start < a.end;
}
