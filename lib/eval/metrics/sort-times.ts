const DIGIT_BITS = 12;
const DIGIT_MASK = 2 ** DIGIT_BITS - 1;

/** Below this length, resetting `bucketOffsets` costs more than a comparison sort. */
const MIN_RADIX_SORT_LENGTH = 400;

const bucketOffsets = new Uint32Array(DIGIT_MASK + 1);

/** A radix sort, several times as fast as the built-in sort on a million values. May overwrite `times`. */
export function sortTimes(times: Uint32Array): Uint32Array {
  const { length } = times;
  if (length < MIN_RADIX_SORT_LENGTH) return times.sort();
  let bits = 0;
  for (let index = 0; index < length; index++) bits |= times[index] ?? 0;

  let source: Uint32Array = times;
  let target: Uint32Array = new Uint32Array(length);
  for (let shift = 0; shift < 32 && bits >>> shift; shift += DIGIT_BITS) {
    bucketOffsets.fill(0);
    for (let index = 0; index < length; index++) {
      const digit = ((source[index] ?? 0) >>> shift) & DIGIT_MASK;
      bucketOffsets[digit] = (bucketOffsets[digit] ?? 0) + 1;
    }
    for (let digit = 0, offset = 0; digit <= DIGIT_MASK; digit++) {
      const count = bucketOffsets[digit] ?? 0;
      bucketOffsets[digit] = offset;
      offset += count;
    }
    for (let index = 0; index < length; index++) {
      const time = source[index] ?? 0;
      const digit = (time >>> shift) & DIGIT_MASK;
      const targetIndex = bucketOffsets[digit] ?? 0;
      target[targetIndex] = time;
      bucketOffsets[digit] = targetIndex + 1;
    }
    [source, target] = [target, source];
  }
  return source;
}
