import { stripVTControlCharacters } from "node:util";
import { Command, InvalidArgumentError, Option } from "commander";
import { compareLines, type LineComparison } from "@/lib/eval/text/lines";
import { readSpeechLines } from "@/lib/importers/reference";
import { InputError, isInputError } from "@/lib/shared/errors";
import { formatPercent } from "@/lib/shared/format";
import { formatWerComparison } from "../format-wer";
import { createFieldOption, createRoleOption, getMapping, type MappingOptions } from "../mapping-options";
import { EXIT, printDiagnostic, printResult, setExitCode } from "../output";
import { readTextFile } from "../read-text-file";

const MAX_BYTES = 4 * 2 ** 20;
/** A mean of rates can exceed a limit that it equals by a floating-point error. */
const ROUNDING_TOLERANCE = 1e-12;

interface WerOptions extends MappingOptions {
  maxWer?: number;
  metric: "pooled" | "mean-sentence";
  speaker: "caller" | "agent" | "both";
  language?: string;
  keyTerm?: string[];
  json?: boolean;
}

function parseRate(text: string): number {
  const [, digits, percent] = /^(\d*[.,]?\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const rate = Number(digits?.replace(",", ".")) / (percent ? 100 : 1);
  if (Number.isNaN(rate)) throw new InvalidArgumentError("Give a rate such as 0.1 or 10%.");
  // Taken as 1,000%, it would let every build pass.
  if (!percent && rate >= 5) throw new InvalidArgumentError(`Write ${text}% or ${rate / 100}.`);
  return rate;
}

/** The chosen speaker's turns in a transcript with speakers; otherwise every line. */
async function readLines(
  path: string,
  { speaker, role, field }: WerOptions,
  prefersReference: boolean,
): Promise<string[]> {
  // A transcript captured from a terminal keeps its ANSI color codes.
  const text = stripVTControlCharacters(await readTextFile(path, MAX_BYTES));
  try {
    if (text.includes("\0")) throw new InputError("This is not a text file. If it is UTF-16, save it as UTF-8.");
    return readSpeechLines(text, {
      mapping: getMapping({ role, field }),
      prefersReference,
      ignoresRoles: speaker === "both",
    })
      .filter(({ ch = speaker }) => speaker === "both" || ch === speaker)
      .map((line) => line.text);
  } catch (error) {
    throw isInputError(error) ? new InputError(`${path}: ${error.message}`) : error;
  }
}

function toJson({ counts, mean_sentence_wer, mismatches }: LineComparison) {
  const { rate, ...totals } = counts;
  const entity_mismatches = mismatches.map(({ kind, reference, hypothesis }) => ({
    kind,
    reference: reference.text,
    hypothesis: hypothesis.text,
    reference_value: reference.value,
    hypothesis_value: hypothesis.value,
  }));
  return { wer: rate, mean_sentence_wer, ...totals, entity_mismatches };
}

export default new Command("wer")
  .description("Compare a transcript with a reference, and gate a build on its word error rate.")
  .argument("<reference>", "what was really said: plain lines, or any transcript or call log")
  .argument("<hypothesis>", "what the recogniser wrote, in any of those forms")
  .option("--max-wer <rate>", "exit 1 above this rate, such as 0.1 or 10%", parseRate)
  .addOption(
    new Option("--metric <name>", "the rate to gate on").choices(["pooled", "mean-sentence"]).default("pooled"),
  )
  .addOption(
    new Option("--speaker <who>", "whose labelled turns to compare")
      .choices(["caller", "agent", "both"])
      .default("caller"),
  )
  .addOption(createRoleOption())
  .addOption(createFieldOption())
  .option("--language <tag>", "outside English, only case and punctuation are normalised")
  .option("--key-term <term>", "a term to treat as an entity; may be repeated", (term, terms: string[] = []) => [
    ...terms,
    term,
  ])
  .option("--json", "print the result as JSON")
  .action(async (referencePath: string, hypothesisPath: string, options: WerOptions) => {
    const { maxWer, metric, speaker, language, keyTerm } = options;
    const reference = await readLines(referencePath, options, true);
    const hypothesis = await readLines(hypothesisPath, options, false);
    const comparison = compareLines(reference, hypothesis, { language, keyTerms: keyTerm });
    if (comparison.counts.reference_words === 0) {
      const hint = reference.length === 0 ? ` It has no turns by the ${speaker}; see --speaker.` : "";
      throw new InputError(`${referencePath}: The reference has no words, so there is no rate to measure.${hint}`);
    }
    printResult(options.json ? JSON.stringify(toJson(comparison)) : formatWerComparison(comparison));

    const rate = metric === "pooled" ? comparison.counts.rate : comparison.mean_sentence_wer;
    if (maxWer !== undefined && rate > maxWer + ROUNDING_TOLERANCE) {
      printDiagnostic(`The ${metric} WER is ${formatPercent(rate, 2)}, over the limit of ${formatPercent(maxWer, 2)}.`);
      setExitCode(EXIT.gateFailed);
    }
  });
