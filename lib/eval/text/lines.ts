import { alignTokens, countErrors } from "./align";
import { compareTexts } from "./compare";
import { findMismatches } from "./mismatches";
import { MAX_PAIRED_LINES } from "./parameters";
import { findFirstRangeIndex } from "./ranges";
import type { AlignmentStep, TextComparison, TextOptions, Token } from "./types";

export interface LineComparison extends TextComparison {
  /** The steps of each reference line. Words that only the hypothesis has go with the nearest line. */
  lines: AlignmentStep[][];
  /** The mean of the rates of the reference lines that have words. */
  mean_sentence_wer: number;
}

/** A line's tokens, [`from`, `to`). */
interface LineTokenRange {
  from: number;
  to: number;
}

/**
 * Compares two transcripts given as lines or turns. They are aligned whole, so a line that is missing, added, split
 * or joined does not shift the rest.
 */
export function compareLines(
  referenceLines: string[],
  hypothesisLines: string[],
  options?: TextOptions,
): LineComparison {
  const whole = compareTexts(referenceLines.join("\n"), hypothesisLines.join("\n"), options);
  const { reference, hypothesis } = whole;
  const [refLines, hypLines] = [
    getLineTokenRanges(referenceLines, reference.tokens),
    getLineTokenRanges(hypothesisLines, hypothesis.tokens),
  ];
  const steps = splitAtLineStarts(whole.steps, refLines, hypLines).flatMap(
    (segment) => alignByLine(segment, whole) ?? segment.steps,
  );

  const lines = groupStepsByLine(steps, refLines, hypLines);
  const rates = lines.map(countErrors).filter((counts) => counts.reference_words > 0);
  const counts = countErrors(steps);
  return {
    ...whole,
    steps,
    counts,
    mismatches: findMismatches(reference, hypothesis, steps),
    lines,
    mean_sentence_wer: rates.length > 0 ? rates.reduce((sum, { rate }) => sum + rate, 0) / rates.length : counts.rate,
  };
}

function getLineTokenRanges(texts: string[], tokens: Token[]): LineTokenRange[] {
  let position = 0;
  return texts.map((text) => {
    const from = findFirstRangeIndex(tokens, position);
    position += text.length + 1;
    return { from, to: findFirstRangeIndex(tokens, position) };
  });
}

interface AlignmentSegment {
  steps: AlignmentStep[];
  ref: LineTokenRange[];
  hyp: LineTokenRange[];
}

/** Splits the alignment wherever both texts start a line. */
function splitAtLineStarts(
  steps: AlignmentStep[],
  refLines: LineTokenRange[],
  hypLines: LineTokenRange[],
): AlignmentSegment[] {
  const indexByStart = (lines: LineTokenRange[]) =>
    new Map(lines.filter(({ from, to }) => to > from).map((line) => [line.from, line]));
  const [refStarts, hypStarts] = [indexByStart(refLines), indexByStart(hypLines)];
  const segments: AlignmentSegment[] = [];
  for (const step of steps) {
    const [ref, hyp] = [refStarts.get(step.ref), hypStarts.get(step.hyp)];
    if (segments.length === 0 || (ref && hyp)) segments.push({ steps: [], ref: [], hyp: [] });
    const segment = segments.at(-1);
    segment?.steps.push(step);
    if (ref && step.op !== "insertion") segment?.ref.push(ref);
    if (hyp && step.op !== "deletion") segment?.hyp.push(hyp);
  }
  return segments;
}

/**
 * Realigns the segment with each line paired with one line or none. Returns null if that adds too many errors. A
 * missing line then counts in full, and a deletion at the end of one turn does not cancel an insertion in the next.
 */
function alignByLine(
  { steps, ref, hyp }: AlignmentSegment,
  { reference, hypothesis }: TextComparison,
): AlignmentStep[] | null {
  const [first] = steps;
  const lineCount = Math.max(ref.length, hyp.length);
  if (!first || lineCount < 2 || lineCount > MAX_PAIRED_LINES) return null;
  const getLineEnd = (lines: LineTokenRange[], count: number, start: number) => lines[count - 1]?.to ?? start;

  // best[r][h] is the minimum-error alignment of the first r reference lines and h hypothesis lines.
  const best: { errors: number; steps: AlignmentStep[] }[][] = [];
  for (let r = 0; r <= ref.length; r++) {
    const row: (typeof best)[number] = [];
    best.push(row);
    for (let h = 0; h <= hyp.length; h++) {
      const candidates = [
        [r - 1, h - 1],
        [r - 1, h],
        [r, h - 1],
      ].flatMap(([fromR = 0, fromH = 0]) => {
        const before = best[fromR]?.[fromH];
        if (!before) return [];
        const [refFrom, hypFrom] = [getLineEnd(ref, fromR, first.ref), getLineEnd(hyp, fromH, first.hyp)];
        const added = alignTokens(
          reference.tokens.slice(refFrom, getLineEnd(ref, r, first.ref)),
          hypothesis.tokens.slice(hypFrom, getLineEnd(hyp, h, first.hyp)),
        );
        const moved = added.map(({ op, ref, hyp }) => ({ op, ref: ref + refFrom, hyp: hyp + hypFrom }));
        return { errors: before.errors + countErrors(added).errors, steps: before.steps.concat(moved) };
      });
      row.push(candidates.sort((a, b) => a.errors - b.errors)[0] ?? { errors: 0, steps: [] });
    }
  }
  const paired = best.at(-1)?.at(-1);
  // Crossing a line break can hide one error. A word moved over the break would cost two, and is only formatting.
  const { errors } = countErrors(steps);
  const maxErrors = errors + Math.min(errors, ref.length - 1, hyp.length - 1);
  return paired && paired.errors <= Math.max(errors, maxErrors) ? paired.steps : null;
}

function groupStepsByLine(
  steps: AlignmentStep[],
  refLines: LineTokenRange[],
  hypLines: LineTokenRange[],
): AlignmentStep[][] {
  const lines = refLines.map((): AlignmentStep[] => []);
  const lineOfToken = refLines.flatMap(({ from, to }, line) => Array<number>(to - from).fill(line));
  const hypLineOfToken = hypLines.flatMap(({ from, to }, line) => Array<number>(to - from).fill(line));
  let last: { line: number; hypLine?: number } | undefined;
  for (const step of steps) {
    const hypLine = step.op === "deletion" ? last?.hypLine : hypLineOfToken[step.hyp];
    const isTrailing = step.op === "insertion" && last && (hypLine === last.hypLine || step.ref === lineOfToken.length);
    const line = isTrailing && last ? last.line : (lineOfToken[step.ref] ?? 0);
    lines[line]?.push(step);
    if (step.op !== "insertion") last = { line, hypLine };
  }
  return lines;
}
