import { alignTokens, countErrors } from "./align";
import { MAX_COMPOUND_CHARACTERS, RECONCILE_CONTEXT_STEPS, RECONCILE_WINDOW_STEPS } from "./parameters";
import { findFirstRangeIndex, getCoveringRange } from "./ranges";
import type { AlignmentStep, Ambiguity, NormalizedText, Token } from "./types";

/** Replaces the hypothesis tokens in [`from`, `to`). */
interface Rewrite {
  from: number;
  to: number;
  tokens: Token[];
}

/**
 * The hypothesis tokens, with each formatting ambiguity resolved to agree with the reference, or null if none changed.
 * The reference is never rewritten, so its word count does not depend on the hypothesis.
 */
export function reconcileTokens(
  reference: NormalizedText,
  hypothesis: NormalizedText,
  steps: AlignmentStep[],
): Token[] | null {
  const [findReferenceAmbiguities, findHypothesisAmbiguities] = [
    createAmbiguityLookup(reference),
    createAmbiguityLookup(hypothesis),
  ];
  const parts: Token[][] = [];
  let copiedCount = 0;
  for (const [first, next] of findErrorWindows(steps)) {
    const ref = reference.tokens.slice(first.ref, next?.ref);
    const hyp = hypothesis.tokens.slice(first.hyp, next?.hyp);
    const resolved = resolveAmbiguities(ref, hyp, findReferenceAmbiguities(ref), findHypothesisAmbiguities(hyp));
    if (resolved === hyp) continue;
    parts.push(hypothesis.tokens.slice(copiedCount, first.hyp), resolved);
    copiedCount = first.hyp + hyp.length;
  }
  return parts.length > 0 ? [...parts, hypothesis.tokens.slice(copiedCount)].flat() : null;
}

function createAmbiguityLookup({ ambiguities }: NormalizedText): (tokens: Token[]) => Ambiguity[] {
  const sorted = ambiguities.toSorted((a, b) => a.start - b.start);
  return (tokens) => {
    const { start, end } = getCoveringRange(tokens);
    return sorted
      .slice(findFirstRangeIndex(sorted, start), findFirstRangeIndex(sorted, end))
      .filter((ambiguity) => ambiguity.end <= end);
  };
}

/** Each run of errors with its context, as its first step and the step after its last. */
function findErrorWindows(steps: AlignmentStep[]): [AlignmentStep, AlignmentStep | undefined][] {
  const spans: { from: number; to: number }[] = [];
  for (const [index, { op }] of steps.entries()) {
    if (op === "match") continue;
    const last = spans.at(-1);
    const to = index + 1 + RECONCILE_CONTEXT_STEPS;
    const joins =
      last &&
      index - RECONCILE_CONTEXT_STEPS < last.to &&
      (to - last.from <= RECONCILE_WINDOW_STEPS || index < last.to - 1);
    if (joins && to - last.from <= 2 * RECONCILE_WINDOW_STEPS) last.to = to;
    else if (!last || index >= last.to)
      spans.push({ from: Math.max(last?.to ?? 0, index - RECONCILE_CONTEXT_STEPS), to });
  }
  return spans.flatMap(({ from, to }) =>
    steps[from] ? [[steps[from], steps[to]] as [AlignmentStep, AlignmentStep | undefined]] : [],
  );
}

function resolveAmbiguities(
  ref: Token[],
  original: Token[],
  refAmbiguities: Ambiguity[],
  hypAmbiguities: Ambiguity[],
): Token[] {
  let hyp = original;
  let errors: number | undefined;
  const tryRewrites = (rewrites: Rewrite[]) => {
    // Right to left, so that a rewrite does not shift the indexes of the remaining ones.
    let limit = hyp.length;
    for (const { from, to, tokens } of rewrites.sort((a, b) => b.to - a.to || a.from - b.from)) {
      errors ??= countErrors(alignTokens(ref, hyp)).errors;
      if (to > limit || errors === 0) continue;
      const rewritten = hyp.toSpliced(from, to - from, ...tokens);
      const remainingErrors = countErrors(alignTokens(ref, rewritten)).errors;
      if (remainingErrors < errors) [hyp, errors, limit] = [rewritten, remainingErrors, from];
    }
  };
  for (let before: Token[] | undefined; before !== hyp;) {
    before = hyp;
    tryRewrites(listCompoundRewrites(ref, hyp));
    tryRewrites(listReferenceRewrites(ref, hyp, refAmbiguities, true));
    tryRewrites(listHypothesisRewrites(ref, hyp, hypAmbiguities));
    if (before === hyp) tryRewrites(listReferenceRewrites(ref, hyp, refAmbiguities, false));
  }
  return hyp;
}

function getTokenBounds(tokens: Token[], { start, end }: Ambiguity): [number, number] {
  return [findFirstRangeIndex(tokens, start), findFirstRangeIndex(tokens, end)];
}

function createRewrite(hyp: Token[], from: number, to: number, texts: string[]): Rewrite {
  const position = hyp[from]?.start ?? hyp.at(-1)?.end ?? 0;
  const { start, end } = to > from ? getCoveringRange(hyp.slice(from, to)) : { start: position, end: position };
  return { from, to, tokens: texts.map((text) => ({ text, start, end })) };
}

function findOccurrences(texts: string[], tokens: Token[]): number[] {
  const indexes: number[] = [];
  for (let index = 0; index + texts.length <= tokens.length; index++) {
    if (texts.every((text, offset) => tokens[index + offset]?.text === text)) indexes.push(index);
  }
  return indexes;
}

/**
 * Rewrites to the reference's form wherever the hypothesis has an alternative of a reference ambiguity. With
 * `requiresNeighbor`, the previous or next token must also match.
 */
function listReferenceRewrites(
  ref: Token[],
  hyp: Token[],
  ambiguities: Ambiguity[],
  requiresNeighbor: boolean,
): Rewrite[] {
  const rewrites = new Map<string, Rewrite>();
  for (const ambiguity of ambiguities) {
    const [from, to] = getTokenBounds(ref, ambiguity);
    const texts = ref.slice(from, to).map(({ text }) => text);
    for (const alternative of ambiguity.alternatives) {
      for (const index of findOccurrences(alternative, hyp)) {
        const next = index + alternative.length;
        const hasMatchingNeighbor = hyp[index - 1]?.text === ref[from - 1]?.text || hyp[next]?.text === ref[to]?.text;
        // Spoken punctuation has no reference token, so without a matching neighbor the rewrite would only delete a
        // word.
        if (hasMatchingNeighbor || (!requiresNeighbor && to > from))
          rewrites.set(`${index} ${next} ${texts}`, createRewrite(hyp, index, next, texts));
      }
    }
  }
  return [...rewrites.values()];
}

function listHypothesisRewrites(ref: Token[], hyp: Token[], ambiguities: Ambiguity[]): Rewrite[] {
  const inReference = new Set(ref.map(({ text }) => text));
  // A wrong number may take the reference's tokenization, so that 105 for 100 is one error. A word must already be in
  // the reference, or 03/04 and 04/03 would both become "march 4".
  const hasLongNumber = ref.some(({ text }) => /^\d\d/.test(text));
  const isAllowed = (text: string) =>
    inReference.has(text) || /^\d$/.test(text) || (hasLongNumber && /^\d+$/.test(text));
  return ambiguities.flatMap((ambiguity) => {
    const [from, to] = getTokenBounds(hyp, ambiguity);
    const isIntact = hyp[from]?.start === ambiguity.start && hyp[to - 1]?.end === ambiguity.end;
    if (ambiguity.end > ambiguity.start && !isIntact) return [];
    return ambiguity.alternatives
      .filter((alternative) => alternative.every(isAllowed))
      .map((alternative) => createRewrite(hyp, from, to, alternative));
  });
}

/** "Check book" and "checkbook", "M-A-Y" and "May". */
function listCompoundRewrites(ref: Token[], hyp: Token[]): Rewrite[] {
  const merges = findCompoundRuns(hyp, ref).map(({ from, to, word }) => createRewrite(hyp, from, to, [word]));
  const splits = findCompoundRuns(ref, hyp).flatMap(({ from, to, word }) => {
    const texts = ref.slice(from, to).map(({ text }) => text);
    return findOccurrences([word], hyp).map((index) => createRewrite(hyp, index, index + 1, texts));
  });
  return [...merges, ...splits];
}

/** Runs of `tokens` whose concatenation is a word in `others`. */
function findCompoundRuns(tokens: Token[], others: Token[]): { from: number; to: number; word: string }[] {
  // Digits are excluded, since "two 5 mg tablets" are not 25 mg. They have their own alternatives.
  const words = new Set(others.map(({ text }) => text).filter((text) => /^\p{L}/u.test(text)));
  const runs = [];
  for (const [from, { text }] of tokens.entries()) {
    // "A long" is not "along".
    if (text === "a" && /^\D{2}/.test(tokens[from + 1]?.text ?? "")) continue;
    let word = text;
    for (let to = from + 2; to <= tokens.length && word.length < MAX_COMPOUND_CHARACTERS; to++) {
      word += tokens[to - 1]?.text;
      if (words.has(word)) runs.push({ from, to, word });
    }
  }
  return runs;
}
