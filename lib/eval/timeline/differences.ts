import type { Span } from "../span";
import type { TextComparison, TextRange, Token } from "../text/types";
import type { AlignedLine } from "./lines";

/** A run of tokens on which a line and the recognized text disagree, as indexes into each. */
export interface TokenDifference {
  logged: { from: number; to: number };
  recognized: { from: number; to: number };
}

export function listDifferences({ steps }: TextComparison): TokenDifference[] {
  const differences: TokenDifference[] = [];
  steps.forEach(({ op, ref, hyp }, index) => {
    if (op === "match") return;
    const continues = index > 0 && steps[index - 1]?.op !== "match";
    if (!continues) differences.push({ logged: { from: ref, to: ref }, recognized: { from: hyp, to: hyp } });
    const last = differences.at(-1) as TokenDifference;
    if (op !== "insertion") last.logged.to = ref + 1;
    if (op !== "deletion") last.recognized.to = hyp + 1;
  });
  return differences;
}

export function countRunTokens(run: { from: number; to: number }): number {
  return run.to - run.from;
}

/** The characters of a run of tokens. An empty run sits at the end of the token before it. */
export function getRunRange(tokens: Token[], { from, to }: { from: number; to: number }): TextRange {
  const end = tokens[to - 1]?.end ?? 0;
  return { start: from < to ? (tokens[from]?.start ?? end) : end, end };
}

/** The time span of `part` of a line's recognized text. An empty part is the end time of the preceding text. */
export function getRecognizedSpan({ recognized, range, span }: AlignedLine, part: TextRange): Span {
  const offset = range?.start ?? 0;
  const recognizedSpan = recognized.getSpan({ start: offset + part.start, end: offset + part.end });
  if (recognizedSpan) return recognizedSpan;
  const ms = recognized.getSpan({ start: offset, end: offset + part.start })?.end_ms ?? span.start_ms;
  return { start_ms: ms, end_ms: ms };
}
