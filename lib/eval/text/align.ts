import type { AlignmentStep, ErrorCounts } from "./types";

type Words = readonly { text: string }[];

/**
 * A column of the edit-distance table, with one bit per reference word: `rises` marks where the distance is one more
 * than in the row above, and `falls` where it is one less (Myers, 1999).
 */
interface Column {
  rises: Int32Array;
  falls: Int32Array;
}

/**
 * A minimum-edit-distance alignment of `reference` to `hypothesis`. Only every √n-th column is stored, and the others
 * are recomputed during backtracking, which bounds memory.
 */
export function alignTokens(reference: Words, hypothesis: Words): AlignmentStep[] {
  const isSame = (ref: number, hyp: number) => reference[ref]?.text === hypothesis[hyp]?.text;
  let prefixLength = 0;
  while (prefixLength < reference.length && isSame(prefixLength, prefixLength)) prefixLength++;
  let [ref, hyp] = [reference.length, hypothesis.length];
  const steps: AlignmentStep[] = [];
  while (ref > prefixLength && hyp > prefixLength && isSame(ref - 1, hyp - 1))
    steps.push({ op: "match", ref: --ref, hyp: --hyp });

  const getColumn = buildDistanceTable(reference.slice(prefixLength, ref), hypothesis.slice(prefixLength, hyp));
  while (ref > prefixLength && hyp > prefixLength) {
    const row = ref - prefixLength - 1;
    if (isBitSet(getColumn(hyp - prefixLength).rises, row)) steps.push({ op: "deletion", ref: --ref, hyp });
    else if (isBitSet(getColumn(hyp - prefixLength - 1).falls, row)) steps.push({ op: "insertion", ref, hyp: --hyp });
    else steps.push({ op: isSame(ref - 1, hyp - 1) ? "match" : "substitution", ref: --ref, hyp: --hyp });
  }
  while (ref > prefixLength) steps.push({ op: "deletion", ref: --ref, hyp });
  while (hyp > prefixLength) steps.push({ op: "insertion", ref, hyp: --hyp });
  while (ref > 0) steps.push({ op: "match", ref: --ref, hyp: --hyp });
  return steps.reverse();
}

function isBitSet(bits: Int32Array, row: number): boolean {
  return (((bits[row >> 5] ?? 0) >>> row) & 1) === 1;
}

/** Returns a function that gives the column after `wordCount` hypothesis words. It is fastest in descending order. */
function buildDistanceTable(reference: Words, hypothesis: Words): (wordCount: number) => Column {
  const rowsByWord = new Map<string, number[]>();
  for (const [row, { text }] of reference.entries()) {
    if (!rowsByWord.get(text)?.push(row)) rowsByWord.set(text, [row]);
  }
  const size = Math.ceil(reference.length / 32);
  const stride = Math.max(64, Math.ceil(Math.sqrt(hypothesis.length)));
  const first: Column = { rises: new Int32Array(size).fill(-1), falls: new Int32Array(size) };
  const matches = new Int32Array(size);
  // Reused for each block of columns, to reduce allocation.
  const columnBlock: Column[] = [];
  let loadedBlockIndex = -1;

  const loadBlock = (index: number, from: Column) => {
    columnBlock[0] = from;
    for (const [offset, { text }] of hypothesis.slice(index * stride, (index + 1) * stride).entries()) {
      matches.fill(0);
      for (const row of rowsByWord.get(text) ?? []) matches[row >> 5] = (matches[row >> 5] ?? 0) | (1 << row);
      const next = columnBlock[offset + 1] ?? { rises: new Int32Array(size), falls: new Int32Array(size) };
      advanceColumn(columnBlock[offset] ?? from, matches, next);
      columnBlock[offset + 1] = next;
    }
    loadedBlockIndex = index;
  };

  const checkpoints = [first];
  for (let index = 0; (index + 1) * stride <= hypothesis.length; index++) {
    loadBlock(index, checkpoints[index] ?? first);
    const { rises, falls } = columnBlock[stride] ?? first;
    checkpoints.push({ rises: rises.slice(), falls: falls.slice() });
  }
  return (wordCount) => {
    const index = Math.floor(wordCount / stride);
    if (wordCount % stride === 0) return checkpoints[index] ?? first;
    if (index !== loadedBlockIndex) loadBlock(index, checkpoints[index] ?? first);
    return columnBlock[wordCount % stride] ?? first;
  };
}

function advanceColumn(previous: Column, matches: Int32Array, next: Column): void {
  let carryUp = 1;
  let carryDown = 0;
  for (let block = 0; block < matches.length; block++) {
    const rises = previous.rises[block] ?? 0;
    const falls = previous.falls[block] ?? 0;
    const equal = (matches[block] ?? 0) | carryDown;
    const unchanged = (((equal & rises) + rises) ^ rises) | equal | falls;
    const up = falls | ~(unchanged | rises);
    const down = unchanged & rises;
    const shiftedUp = (up << 1) | carryUp;
    next.rises[block] = (down << 1) | carryDown | ~(unchanged | shiftedUp);
    next.falls[block] = shiftedUp & unchanged;
    carryUp = up >>> 31;
    carryDown = down >>> 31;
  }
}

export function countErrors(steps: readonly AlignmentStep[]): ErrorCounts {
  const counts = { match: 0, substitution: 0, deletion: 0, insertion: 0 };
  for (const { op } of steps) counts[op]++;
  const errors = steps.length - counts.match;
  const words = steps.length - counts.insertion;
  return {
    substitutions: counts.substitution,
    deletions: counts.deletion,
    insertions: counts.insertion,
    errors,
    reference_words: words,
    rate: errors / Math.max(1, words),
  };
}
