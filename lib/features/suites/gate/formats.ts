import XMLBuilder from "fast-xml-builder";
import { formatPlural } from "@/lib/shared/format";
import { maskLongNumbers } from "@/lib/shared/text/mask";
import type { GateCheck, GateResult } from "./result";

const OUTCOME_LABELS = { pass: "pass", fail: "FAIL", undecided: "?" };

const countChecks = (checks: GateCheck[], outcome: GateCheck["outcome"]) =>
  checks.filter((check) => check.outcome === outcome).length;

/** Names and reasons contain call content. Removes control characters and masks long numbers in reasons. */
function sanitizeResult(result: GateResult): GateResult {
  const stripControlCharacters = (text: string) => text.replaceAll(/[\p{Cc}\p{Cs}\ufffe\uffff]+/gu, " ");
  const checks = result.checks.map((check) => ({
    ...check,
    name: stripControlCharacters(check.name),
    reasons: check.reasons.map((reason) => stripControlCharacters(maskLongNumbers(reason))),
  }));
  return { ...result, checks };
}

function formatTable({ passed, calls, checks, notes }: GateResult): string {
  const header = ["", "Check", "Found", "Wanted"];
  const toCells = ({ outcome, name, actual, expected }: GateCheck) => [OUTCOME_LABELS[outcome], name, actual, expected];
  const rows = [header, ...checks.map(toCells)];
  const widths = header.map((_, column) =>
    rows.reduce((maxWidth, row) => Math.max(maxWidth, row[column]?.length ?? 0), 0),
  );
  const formatRow = (row: string[]) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd();
  const lines = checks.flatMap((check) => [
    formatRow(toCells(check)),
    ...check.reasons.map((reason) => `        ${reason}`),
  ]);
  const undecidedCount = countChecks(checks, "undecided");
  const failureSummary = `${countChecks(checks, "fail")} of ${formatPlural(checks.length, "check")} failed on ${formatPlural(calls, "call")}`;
  const summary = `${passed ? "Passed" : "Failed"}: ${failureSummary}${undecidedCount > 0 ? `, and ${undecidedCount} had too little data` : ""}.`;
  return [...(lines.length > 0 ? [formatRow(header), ...lines, ""] : []), ...notes, summary].join("\n");
}

function formatJunit({ checks }: GateResult): string {
  const toCountAttributes = (group: GateCheck[]) => ({
    "@_tests": group.length,
    "@_failures": countChecks(group, "fail"),
    "@_skipped": countChecks(group, "undecided"),
  });
  const toTestCase = ({ group, name, outcome, actual, expected, reasons }: GateCheck) => {
    const message = { "@_message": `Found ${actual}; wanted ${expected}.` };
    return {
      "@_classname": `hearsay.${group}`,
      "@_name": name,
      ...(outcome === "fail" && { failure: { ...message, "#text": reasons.join("\n") } }),
      ...(outcome === "undecided" && { skipped: message }),
    };
  };
  const testsuite = [...Map.groupBy(checks, ({ group }) => group)].map(([name, group]) => ({
    "@_name": name,
    ...toCountAttributes(group),
    testcase: group.map(toTestCase),
  }));
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return builder
    .build({
      "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
      testsuites: { "@_name": "hearsay gate", ...toCountAttributes(checks), testsuite },
    })
    .trimEnd();
}

/** The fields of `GateCheck` that have a different key in the public JSON output. */
const PUBLIC_CHECK_KEYS: Record<string, string> = { actual: "found", expected: "wanted" };

function formatJson(result: GateResult): string {
  const checks = result.checks.map((check) =>
    Object.fromEntries(Object.entries(check).map(([key, value]) => [PUBLIC_CHECK_KEYS[key] ?? key, value])),
  );
  return JSON.stringify({ ...result, checks });
}

const FORMATTERS = { table: formatTable, json: formatJson, junit: formatJunit };

export type GateFormat = keyof typeof FORMATTERS;

export function formatGateResult(result: GateResult, format: GateFormat): string {
  return FORMATTERS[format](sanitizeResult(result));
}
