import { describe, expect, it } from "vitest";
import { createBaseline } from "@/lib/features/suites/gate/baseline";
import { createGateCall } from "@/lib/features/suites/gate/calls";
import { createJudgePredicate, gateConfigSchema } from "@/lib/features/suites/gate/config";
import { formatGateResult } from "@/lib/features/suites/gate/formats";
import { runGate } from "@/lib/features/suites/gate/gate";
import { createSeededRandom } from "@/lib/stats/random";
import { createSyntheticCall, reportOfSynthetic } from "../support/synthetic-call";

const random = createSeededRandom("gate");
const EMPTY_CONFIG = gateConfigSchema.parse({});

const createReports = (count: number, prefix: string, options = {}) =>
  Array.from({ length: count }, (_, index) => reportOfSynthetic(createSyntheticCall(random, options), prefix + index));

function runGateOnReports(reports, configInput = {}, baselineReports?) {
  const config = gateConfigSchema.parse(configInput);
  const toGateCalls = (side) => side.map((report) => createGateCall(report, null, createJudgePredicate(config)));
  return runGate(
    toGateCalls(reports),
    config,
    baselineReports && createBaseline(toGateCalls(baselineReports), EMPTY_CONFIG),
  );
}

const listFailedChecks = ({ checks }) => checks.filter(({ outcome }) => outcome === "fail").map(({ name }) => name);

describe("a baseline of unpaired calls", () => {
  const baselineReports = createReports(60, "old");

  it("fails a 300 ms slowdown, and passes the same agent or a faster one", () => {
    expect(
      listFailedChecks(runGateOnReports(createReports(60, "new", { slowerMs: 300 }), {}, baselineReports)),
    ).toContain("Response gap p50");
    expect(runGateOnReports(createReports(60, "new"), {}, baselineReports).passed).toBe(true);
    expect(runGateOnReports(createReports(60, "new", { gapMs: 500 }), {}, baselineReports).passed).toBe(true);
  });

  it("fails with too few calls to compare, or when a baseline metric is no longer measured", () => {
    expect(listFailedChecks(runGateOnReports(createReports(2, "new"), {}, baselineReports))).toEqual([
      "Enough calls to compare",
    ]);
    expect(listFailedChecks(runGateOnReports(createReports(10, "new", { mono: true }), {}, baselineReports))).toContain(
      "Response gap p50",
    );
  });

  it("adds a note when its thresholds differ from the config's", () => {
    const { notes } = runGateOnReports(baselineReports, { thresholds: { slow_response_ms: 2900 } }, baselineReports);
    expect(notes).toEqual(["The baseline had other thresholds: slow_response_ms."]);
  });
});

it("fails a limit when the fraction of unmeasured calls exceeds allow_unmeasured", () => {
  const reports = [...createReports(9, "stereo"), ...createReports(1, "mono", { mono: true })];
  const limits = { gap_p50: "5 s" };
  expect(runGateOnReports(reports, { limits }).checks[0].reasons).toEqual([
    expect.stringContaining("Not measured in mono0."),
  ]);
  expect(runGateOnReports(reports, { limits, allow_unmeasured: 0.1 }).passed).toBe(true);
});

it("excludes the flags of an uncalibrated judge", () => {
  const [report] = createReports(1, "judged", { gapMs: 500, exchanges: 1 });
  const flag = { kind: "content", subject: "policy", severity: "critical", message: "Broke a policy." };
  const judged = [{ ...report, not_measured: [], flags: [{ ...flag, evidence: { judge: "text-1/a" } }] }];
  const createTrustingConfig = (version: string) => ({
    every_call_clean: true,
    calibrated_judges: [{ judge: "text:policy", version }],
  });
  expect(runGateOnReports(judged, { every_call_clean: true }).passed).toBe(true);
  expect(runGateOnReports(judged, createTrustingConfig("text-1/b")).passed).toBe(true);
  expect(runGateOnReports(judged, createTrustingConfig("text-1/a")).passed).toBe(false);
  expect(runGateOnReports(judged, { every_call_clean: true, count_uncalibrated_judges: true }).passed).toBe(false);
});

it("escapes markup, removes control characters and masks card numbers in its output", () => {
  const [report] = createReports(1, "<b>&\u001b[2J ", { slowerMs: 4000, exchanges: 1 });
  report.flags[0].message = "It said 4111 1111 1111 1234.";
  const result = runGateOnReports([report], { every_call_clean: true });
  const xml = formatGateResult(result, "junit");
  expect(xml).toContain('name="&lt;b&gt;&amp; [2J 0"');
  for (const text of [xml, formatGateResult(result, "table"), formatGateResult(result, "json")]) {
    expect(text).toContain("It said •••• •••• •••• 1234.");
    expect(text).not.toContain("\u001b");
  }
});
