/** One row of the gate's result. `formatJson` maps its fields to the public JSON keys. */
export interface GateCheck {
  group: "input" | "limits" | "baseline" | "flags" | "suite" | "calls";
  name: string;
  /** Only a comparison with the baseline can be undecided, which does not fail the gate. */
  outcome: "pass" | "fail" | "undecided";
  actual: string;
  expected: string;
  /** The metric's value, for a check on a metric. */
  value?: number | null;
  /** The failure reasons, one sentence each. */
  reasons: string[];
}

export interface GateResult {
  passed: boolean;
  calls: number;
  checks: GateCheck[];
  notes: string[];
}

/** Creates a check whose outcome is "fail" if `reasons` is not empty, else "pass". */
export function createGateCheck(check: Omit<GateCheck, "outcome">): GateCheck {
  return { ...check, outcome: check.reasons.length > 0 ? "fail" : "pass" };
}
