import type { Flag } from "@/lib/eval/flags";
import { getDurationMs, getOverlapMs, type Span } from "@/lib/eval/span";

type FlagIdentity = Span & Pick<Flag, "kind" | "ch"> & { subject?: string | null };

/**
 * Intersection over union, smoothed so that adjacent and empty spans score above 0. Returns -1 if `a` and `b` cannot
 * match.
 */
function computeSimilarity(a: FlagIdentity, b: FlagIdentity): number {
  const comparable = a.kind === b.kind && a.ch === b.ch && (a.subject ?? null) === (b.subject ?? null);
  if (!comparable || a.start_ms > b.end_ms || b.start_ms > a.end_ms) return -1;
  const overlapMs = getOverlapMs(a, b);
  return (overlapMs + 1) / (getDurationMs(a) + getDurationMs(b) - overlapMs + 1);
}

/**
 * Maps each of `newFlags` to an overlapping previous flag of the same kind, channel and subject, most similar first.
 */
export function matchFlags<Old extends FlagIdentity, New extends FlagIdentity>(
  previousFlags: Old[],
  newFlags: New[],
): Map<New, Old> {
  const pairs = newFlags.flatMap((flag) =>
    previousFlags.flatMap((previousFlag) => {
      const score = computeSimilarity(previousFlag, flag);
      return score > 0 ? [{ flag, old: previousFlag, score }] : [];
    }),
  );
  const matches = new Map<New, Old>();
  const matchedFlags = new Set<Old>();
  for (const { flag, old: previousFlag } of pairs.sort((a, b) => b.score - a.score)) {
    if (matches.has(flag) || matchedFlags.has(previousFlag)) continue;
    matches.set(flag, previousFlag);
    matchedFlags.add(previousFlag);
  }
  return matches;
}
