import type { Verdict } from "@/lib/eval/call-types";
import type { Flag, FlagKind } from "@/lib/eval/flags";
import { matchFlags } from "@/lib/features/calls/match-flags";

export const FLAG_CHANGE_FIELDS = [
  "now",
  "added",
  "removed",
  "confirmed_lost",
  "rejected_gone",
  "severity_changed",
] as const;

export type FlagChanges = Partial<Record<FlagKind, Record<(typeof FLAG_CHANGE_FIELDS)[number], number>>>;

type StoredFlag = Parameters<typeof matchFlags>[0][number] & Pick<Flag, "severity"> & { verdict: Verdict | null };

function ensureKindCounts(changes: FlagChanges, kind: FlagKind) {
  changes[kind] ??= { now: 0, added: 0, removed: 0, confirmed_lost: 0, rejected_gone: 0, severity_changed: 0 };
  return changes[kind];
}

/** Adds to `changes` the differences between one call's `raised` flags and its `recomputed` flags. */
export function countFlagChanges(changes: FlagChanges, raised: StoredFlag[], recomputed: Flag[]): void {
  const matches = matchFlags(raised, recomputed);
  for (const flag of recomputed) {
    const old = matches.get(flag);
    if (!old) ensureKindCounts(changes, flag.kind).added++;
    else if (old.severity !== flag.severity) ensureKindCounts(changes, flag.kind).severity_changed++;
  }
  const kept = new Set(matches.values());
  for (const flag of raised) {
    const counts = ensureKindCounts(changes, flag.kind);
    counts.now++;
    if (kept.has(flag)) continue;
    counts.removed++;
    if (flag.verdict === "confirmed") counts.confirmed_lost++;
    if (flag.verdict === "rejected") counts.rejected_gone++;
  }
}

export function sumFlagChanges(parts: readonly FlagChanges[]): FlagChanges {
  const total: FlagChanges = {};
  for (const [kind, counts] of parts.flatMap((part) => Object.entries(part))) {
    for (const change of FLAG_CHANGE_FIELDS) ensureKindCounts(total, kind as FlagKind)[change] += counts[change];
  }
  return total;
}
