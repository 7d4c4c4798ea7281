import { type Flag, SEVERITIES, type Severity } from "@/lib/eval/flags";

const SEVERITY_STEP = 1000;

/** Returns a positive sort key that orders flags by `severity`, then `confidence`. */
export function computeSortPriority({ severity, confidence }: Pick<Flag, "severity" | "confidence">): number {
  return (
    (SEVERITIES.length - SEVERITIES.indexOf(severity)) * SEVERITY_STEP + Math.round(confidence * (SEVERITY_STEP - 1))
  );
}

export function getSeverityFromPriority(sortPriority: number): Severity | undefined {
  return SEVERITIES[SEVERITIES.length - Math.floor(sortPriority / SEVERITY_STEP)];
}
