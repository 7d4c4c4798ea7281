import { styleText } from "node:util";
import { countErrors } from "@/lib/eval/text/align";
import type { LineComparison } from "@/lib/eval/text/lines";
import type { AlignmentStep, MismatchSide } from "@/lib/eval/text/types";
import { formatPercent, formatPlural } from "@/lib/shared/format";

/** Matching words shown on each side of an error. */
const CONTEXT_WORDS = 8;

const applyColor = (name: "red" | "green", text: string) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(name, text) : text;

/** The lines that differ, the entities that differ, and then the totals. */
export function formatWerComparison(comparison: LineComparison): string {
  const { counts, lines, mismatches, mean_sentence_wer } = comparison;
  const diff = lines.flatMap((steps, line) => {
    const { errors, rate } = countErrors(steps);
    return errors > 0
      ? `${String(line + 1).padStart(4)}  ${formatPercent(rate).padStart(4)}  ${formatDiff(steps, comparison)}`
      : [];
  });
  const entities = mismatches.map(
    ({ kind, reference, hypothesis }) =>
      `  ${kind}: ${quoteMismatchSide(reference)} became ${quoteMismatchSide(hypothesis)}`,
  );
  const causes = [
    formatPlural(counts.substitutions, "substitution"),
    formatPlural(counts.deletions, "deletion"),
    formatPlural(counts.insertions, "insertion"),
  ];
  const totals = [
    `WER ${formatPercent(counts.rate, 1)}: ${causes.join(", ")} in ${formatPlural(counts.reference_words, "word")}`,
    `Mean sentence WER ${formatPercent(mean_sentence_wer, 1)}`,
  ];
  return [
    diff.length > 0 ? ["Line   WER  [-reference-]{+hypothesis+}", ...diff] : [],
    entities.length > 0 ? [formatPlural(entities.length, "entity differs", "entities differ"), ...entities] : [],
    totals,
  ]
    .filter((block) => block.length > 0)
    .map((block) => block.join("\n"))
    .join("\n\n");
}

function quoteMismatchSide({ text }: MismatchSide): string {
  return text ? `"${text.replace(/[\s\p{Cc}]+/gu, " ")}"` : "nothing";
}

function formatDiff(steps: AlignmentStep[], { reference, hypothesis }: LineComparison): string {
  const runs: { same: boolean; ref: string[]; hyp: string[] }[] = [];
  for (const { op, ref, hyp } of steps) {
    if (runs.at(-1)?.same !== (op === "match")) runs.push({ same: op === "match", ref: [], hyp: [] });
    if (op !== "insertion") runs.at(-1)?.ref.push(reference.tokens[ref]?.text ?? "");
    if (op !== "deletion") runs.at(-1)?.hyp.push(hypothesis.tokens[hyp]?.text ?? "");
  }
  return runs
    .map(({ same, ref, hyp }) => {
      if (same)
        return (
          ref.length > 2 * CONTEXT_WORDS + 1 ? [...ref.slice(0, CONTEXT_WORDS), "…", ...ref.slice(-CONTEXT_WORDS)] : ref
        ).join(" ");
      const lost = ref.length > 0 ? applyColor("red", `[-${ref.join(" ")}-]`) : "";
      return lost + (hyp.length > 0 ? applyColor("green", `{+${hyp.join(" ")}+}`) : "");
    })
    .join(" ");
}
