import type { Weighted } from "./estimate";

export type RatingLabel = string | number;

/** The labels that one item received. A missing label is left out. */
export interface RatedItem extends Weighted {
  labels: readonly RatingLabel[];
}

/** Items with the same labels and weight. Real tables have few such patterns, so resampling them is quick. */
export interface LabelPattern {
  /** Indexes into the sorted list of categories. */
  labels: number[];
  weight: number;
  /** The fraction of its pairs of labels that differ. */
  disagreementRate: number;
}

/** Orders numbers ascending, then strings by code unit, independent of the locale. */
export function compareLabels(a: RatingLabel, b: RatingLabel): number {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

/** The fraction of pairs of `labels` that differ. */
export function computeDisagreementRate(labels: readonly RatingLabel[]): number {
  const labelCounts = new Map<RatingLabel, number>();
  let agreeingPairs = 0;
  for (const label of labels) {
    const previousCount = labelCounts.get(label) ?? 0;
    agreeingPairs += previousCount;
    labelCounts.set(label, previousCount + 1);
  }
  return 1 - agreeingPairs / ((labels.length * (labels.length - 1)) / 2);
}

/** Groups `items` into patterns, sorted so that a bootstrap interval does not depend on the order of `items`. */
export function findPatterns(items: readonly RatedItem[], order: "by-rater" | "unordered") {
  const identicalGroups = countIdenticalItems(items);
  const categories = [...new Set(identicalGroups.flatMap(({ item }) => item.labels))].sort(compareLabels);
  const categoryIndexes = new Map(categories.map((label, index) => [label, index]));
  const groupsByKey = new Map<string, { pattern: LabelPattern; copies: number }>();
  for (const { item, copies } of identicalGroups) {
    const { weight = 1 } = item;
    const labels = item.labels.map((label) => categoryIndexes.get(label) ?? 0);
    if (order === "unordered") labels.sort((a, b) => a - b);
    const key = `${labels} ${weight}`;
    const group = groupsByKey.get(key);
    if (group) group.copies += copies;
    else
      groupsByKey.set(key, { pattern: { labels, weight, disagreementRate: computeDisagreementRate(labels) }, copies });
  }
  const groups = [...groupsByKey].sort(([a], [b]) => compareLabels(a, b)).map(([, group]) => group);
  return { categories, patterns: groups.map((group) => group.pattern), copies: groups.map((group) => group.copies) };
}

interface TrieNode {
  next?: Map<RatingLabel, TrieNode>;
  group?: { item: RatedItem; copies: number };
}

/** Counts identical items with a trie of their labels, which allocates nothing for a repeated item. */
function countIdenticalItems(items: readonly RatedItem[]) {
  const root: TrieNode = {};
  const groups: { item: RatedItem; copies: number }[] = [];
  for (const item of items) {
    const leaf = item.labels.reduce(getOrCreateChild, getOrCreateChild(root, item.weight ?? 1));
    if (!leaf.group) {
      leaf.group = { item, copies: 0 };
      groups.push(leaf.group);
    }
    leaf.group.copies++;
  }
  return groups;
}

function getOrCreateChild(parent: TrieNode, label: RatingLabel): TrieNode {
  parent.next ??= new Map();
  const existingChild = parent.next.get(label);
  if (existingChild) return existingChild;
  const child = {};
  parent.next.set(label, child);
  return child;
}
