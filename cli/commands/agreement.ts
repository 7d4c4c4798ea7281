import { Command } from "commander";
import {
  computeInterRaterAgreement,
  computeMachineAgreement,
  MAX_PAIRED_RATERS,
} from "@/lib/features/calibration/agreement-metrics";
import { MAX_LABEL_FILE_BYTES, parseLabelTable } from "@/lib/features/calibration/label-table";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { ESTIMATE_FORMATS, type Estimate, type EstimateFormat, formatInterval } from "@/lib/stats/estimate";
import { printDiagnostic, printResult } from "../output";
import { readTextFile } from "../read-text-file";

export default new Command("agreement")
  .description("Measure how far raters agree, from a CSV with the columns item, rater and label.")
  .argument("<labels.csv>")
  .option("--judge <rater>", "set this rater apart as the machine, and compare it with the people's majority")
  .option("--json", "print the figures as JSON")
  .action(async (path: string, options: { judge?: string; json?: boolean }) => {
    const text = await readTextFile(path, MAX_LABEL_FILE_BYTES);
    const { items, missing, repeated, categories } = parseLabelTable(text, options.judge);
    if (missing > 0) printDiagnostic(`Left out ${formatPlural(missing, "row")} with no label.`);
    if (repeated > 0) printDiagnostic(`Left out ${formatPlural(repeated, "repeated row")}.`);
    const words = categories.filter((label) => typeof label === "string");
    if (words.length > 0 && words.length < categories.length) {
      printDiagnostic(
        `"${words[0]}" is among numbers, and counts as a label of its own. Empty the cell if it means "missing".`,
      );
    }

    const result: AgreementResult = {
      items: items.length,
      labels: items.reduce((count, item) => count + item.labels.size, 0),
      weighted: items.some((item) => item.weight !== items[0]?.weight),
      people: computeInterRaterAgreement(items),
      machine: items.some((item) => (item.machine ?? null) !== null) ? computeMachineAgreement(items) : null,
    };
    printResult(options.json ? JSON.stringify(toJson(result)) : formatAgreement(result).join("\n"));
  });

interface AgreementResult {
  items: number;
  labels: number;
  weighted: boolean;
  people: ReturnType<typeof computeInterRaterAgreement>;
  machine: ReturnType<typeof computeMachineAgreement> | null;
}

function toJson({ people: { raters, ...betweenRaters }, machine, ...counts }: AgreementResult) {
  return {
    krippendorff_alpha: betweenRaters.krippendorff_alpha.value,
    fleiss_kappa: betweenRaters.fleiss_kappa.value,
    cohen_kappa: raters === 2 ? (betweenRaters.cohen_kappa?.[0]?.kappa.value ?? null) : null,
    raw_agreement: betweenRaters.raw_agreement.value,
    raters,
    ...counts,
    between_people: betweenRaters,
    machine_against_people: machine,
  };
}

function formatAgreement({ items, labels, weighted, people: betweenRaters, machine }: AgreementResult): string[] {
  const lines = [
    `${formatPlural(labels, "label")} from ${formatPlural(betweenRaters.raters, "rater")} on ${formatPlural(items, "item")}${weighted ? ", weighted by sampling_weight" : ""}`,
    "",
    formatEstimateLine("Raw agreement", betweenRaters.raw_agreement, "percent"),
    formatEstimateLine("Krippendorff's alpha", betweenRaters.krippendorff_alpha),
    ...(betweenRaters.ordinal_alpha ? [formatEstimateLine("  as ordered scores", betweenRaters.ordinal_alpha)] : []),
    formatEstimateLine("Fleiss' kappa", betweenRaters.fleiss_kappa),
    ...(betweenRaters.cohen_kappa?.map(
      ({ raters, kappa }) => `${formatEstimateLine("Cohen's kappa", kappa)}  ${raters.join(" and ")}`,
    ) ?? [`Cohen's kappa is listed for up to ${MAX_PAIRED_RATERS} raters.`]),
  ];
  if (!machine) return lines;

  const names = machine.confusion.labels.map(String);
  const rows = [
    ["", ...names],
    ...machine.confusion.counts.map((row, index) => [names[index] ?? "", ...row.map(formatCount)]),
  ];
  const width = rows.flat().reduce((widest, cell) => Math.max(widest, cell.length), 0) + 2;
  return [
    ...lines,
    "",
    "The machine against people",
    formatEstimateLine("Agreement", machine.agreement, "percent"),
    formatEstimateLine("Cohen's kappa", machine.cohen_kappa),
    ...(machine.unresolved > 0
      ? [`Left out: ${formatPlural(machine.unresolved, "item")} on which people are evenly split.`]
      : []),
    "",
    "Items, with the machine's answer down and people's across",
    ...rows.map((row) => row.map((cell) => cell.padStart(width)).join("")),
  ];
}

function formatEstimateLine(name: string, estimate: Estimate, format: EstimateFormat = "decimal"): string {
  if (estimate.value === null) return `${name.padEnd(22)}undefined: ${estimate.reason}`;
  const interval = estimate.interval
    ? `95% interval ${formatInterval(estimate.interval, format)}`
    : "too few for an interval";
  return `${name.padEnd(22)}${ESTIMATE_FORMATS[format](estimate.value).padStart(6)}  (${interval}, ${formatPlural(estimate.count, "item")})`;
}
