import { hasRangeOverlap } from "../text/ranges";
import type { TextComparison, TextRange } from "../text/types";
import { countRunTokens, getRecognizedSpan, getRunRange, listDifferences } from "./differences";
import type { AlignedLine } from "./lines";
import type { DiffPart } from "./types";

/** The results of rescoring a line, as ranges of its text. */
export interface DiffMarks {
  unplayed: TextRange[];
  /** `correctedText` is the accepted alternative hypothesis, if it differs from the recognized text. */
  contested: (TextRange & { correctedText?: string })[];
}

/** One logged word, or recognized text inserted between two logged words. */
interface DiffWord {
  logged: string;
  recognized: TextRange[];
  differs: boolean;
  unplayed: boolean;
  contested: boolean;
  correctedText?: string;
}

/** The word-level diff of `line` against its recognized text, with adjacent words of one kind merged. */
export function buildLineDiff(line: AlignedLine, comparison: TextComparison, marks: DiffMarks): DiffPart[] {
  const runs: DiffWord[][] = [];
  for (const diffWord of buildDiffWords(line.text, comparison, marks)) {
    const run = runs.at(-1);
    const joins = run?.[0] && hasSameStatus(run[0], diffWord);
    if (joins) run.push(diffWord);
    else runs.push([diffWord]);
  }
  return runs.map((run) => {
    const logged = run.flatMap((diffWord) => diffWord.logged || []).join(" ");
    const ranges = run.flatMap((diffWord) => diffWord.recognized);
    const range = ranges[0] && { start: ranges[0].start, end: ranges.at(-1)?.end ?? 0 };
    const recognized = run[0]?.correctedText ?? (range ? comparison.hypothesis.text.slice(range.start, range.end) : "");
    return {
      kind: getDiffKind(run[0] as DiffWord, logged, recognized),
      logged,
      heard: recognized,
      ...(range && getRecognizedSpan(line, range)),
      ...(run[0]?.contested && { contested: true }),
    };
  });
}

function hasSameStatus(a: DiffWord, b: DiffWord): boolean {
  return (
    a.differs === b.differs &&
    a.unplayed === b.unplayed &&
    a.contested === b.contested &&
    a.correctedText === b.correctedText
  );
}

function getDiffKind({ unplayed, differs }: DiffWord, logged: string, recognized: string): DiffPart["kind"] {
  if (unplayed) return "unplayed";
  if (!differs) return "same";
  if (!logged) return "not-logged";
  return recognized ? "changed" : "not-heard";
}

function buildDiffWords(text: string, comparison: TextComparison, marks: DiffMarks): DiffWord[] {
  const { reference, hypothesis, steps } = comparison;
  const words = [...text.matchAll(/\S+/g)].map(({ 0: logged, index: start }) => {
    const range = { start, end: start + logged.length };
    const contestedMark = marks.contested.find((mark) => hasRangeOverlap(mark, range));
    const unplayed = marks.unplayed.some((mark) => hasRangeOverlap(mark, range));
    const correctedText = contestedMark?.correctedText;
    const diffWord: DiffWord = {
      logged,
      recognized: [],
      differs: correctedText !== undefined,
      unplayed,
      contested: !!contestedMark,
      correctedText,
    };
    return { ...range, diffWord, extras: [] as DiffWord[] };
  });
  const findWords = (range: TextRange) => words.filter((word) => hasRangeOverlap(word, range));

  for (const { op, ref, hyp } of steps) {
    const [logged, recognized] = [reference.tokens[ref], hypothesis.tokens[hyp]];
    if (op === "match" && logged && recognized) findWords(logged)[0]?.diffWord.recognized.push(recognized);
  }
  const leading: DiffWord[] = [];
  for (const difference of listDifferences(comparison)) {
    const recognized =
      countRunTokens(difference.recognized) > 0 ? [getRunRange(hypothesis.tokens, difference.recognized)] : [];
    const logged = getRunRange(reference.tokens, difference.logged);
    // An insertion inside one logged word, such as an extra digit, marks that word as changed.
    const changed = findWords(logged);
    for (const { diffWord } of changed) diffWord.differs = true;
    changed[0]?.diffWord.recognized.push(...recognized);
    if (changed.length > 0) continue;
    const before = words.findLast((word) => word.start < logged.end);
    const contestedMark = marks.contested.find((mark) => mark.start <= logged.start && logged.end <= mark.end);
    const extra: DiffWord = {
      logged: "",
      recognized,
      differs: true,
      unplayed: false,
      contested: !!contestedMark,
      correctedText: contestedMark?.correctedText,
    };
    (before?.extras ?? leading).push(extra);
  }
  for (const { diffWord } of words) {
    diffWord.recognized.sort((a, b) => a.start - b.start);
    // Of a contested number, only the digits that differ are marked.
    diffWord.contested &&= diffWord.differs;
  }
  return [...leading, ...words.flatMap(({ diffWord, extras }) => [diffWord, ...extras])];
}
