/** A repeatable stream of numbers in [0, 1) for a seed: FNV-1a into Mulberry32. Not for secrets. */
export function createSeededRandom(seed: string | number): () => number {
  let state = 0x811c9dc5;
  for (const character of String(seed)) state = Math.imul(state ^ character.charCodeAt(0), 0x01000193);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Whether `key` is in a random sample of `fraction` of all keys. The result is deterministic for each key. */
export function isInRandomSample(key: string, fraction: number): boolean {
  return createSeededRandom(key)() < fraction;
}
