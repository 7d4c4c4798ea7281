import type { Verdict } from "@/lib/eval/call-types";
import type { Evidence } from "@/lib/eval/flags";

interface EntityFlag {
  kind: string;
  evidence: Evidence;
  said: string;
}

/** The logged and recognized values of an entity discrepancy; undefined for any other flag. */
export function getEntityHypotheses({ kind, evidence: { logged, heard } }: EntityFlag) {
  const isDiscrepancy = kind.endsWith("-entity") && typeof logged === "string" && typeof heard === "string";
  return isDiscrepancy ? { logged, heard } : undefined;
}

/**
 * For an entity discrepancy, also sets `said` to the hypothesis that `verdict` implies, unless the reviewer typed
 * another value.
 */
export function buildVerdictChange(
  flag: EntityFlag,
  verdict: Verdict | null,
): { verdict: Verdict | null; said?: string } {
  const hypotheses = getEntityHypotheses(flag);
  if (!hypotheses || !["", hypotheses.logged, hypotheses.heard].includes(flag.said)) return { verdict };
  return {
    verdict,
    said: verdict === "confirmed" ? hypotheses.heard : verdict === "rejected" ? hypotheses.logged : "",
  };
}
