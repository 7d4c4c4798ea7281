import { createSeededRandom } from "./random";

export interface Sampleable {
  /** Unique in the population. The item's random rank depends only on this and the seed. */
  key: string;
  stratum: string;
}

export type SampledItem<Item> = Item & {
  /** The item's inclusion probability. Estimates weight the item by its inverse. */
  probability: number;
};

/** Shuffles `items`. The result depends on `seed` and each item's key, and not on the input order. */
export function shuffleBySeed<Item>(items: readonly Item[], getKey: (item: Item) => string, seed: string): Item[] {
  return items
    .map((item) => ({ item, key: getKey(item), randomRank: createSeededRandom(`${getKey(item)}\n${seed}`)() }))
    .sort((a, b) => a.randomRank - b.randomRank || (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}

/**
 * Divides `size` among `strata` as evenly as their sizes allow, so that a rare condition gets its own estimate.
 * Every stratum gets at least one, even beyond `size`: an inclusion probability of 0 has no weight.
 */
export function allocateSample<Stratum extends { name: string; available: number }>(
  strata: readonly Stratum[],
  size: number,
) {
  const smallestFirst = strata.toSorted((a, b) => a.available - b.available || (a.name < b.name ? -1 : 1));
  let remaining = size;
  return smallestFirst.map((stratum, index) => {
    const count = Math.min(stratum.available, Math.max(1, Math.floor(remaining / (strata.length - index))));
    remaining -= count;
    return { ...stratum, count };
  });
}

export function drawStratifiedSample<Item extends Sampleable>(
  population: readonly Item[],
  size: number,
  seed: string,
): SampledItem<Item>[] {
  const groups = [...Map.groupBy(population, (item) => item.stratum)];
  const strata = groups.map(([name, members]) => ({ name, members, available: members.length }));
  return allocateSample(strata, size).flatMap(({ members, count }) => {
    const drawn = shuffleBySeed(members, (item) => item.key, seed).slice(0, count);
    return drawn.map((item) => ({ ...item, probability: count / members.length }));
  });
}
