import jStat from "jstat";
import { LRUCache } from "lru-cache";

/** Above this, the t distribution is within 0.2% of the normal one at 95% confidence. */
const MAX_DEGREES_OF_FREEDOM = 1000;

const cache = new LRUCache<string, number>({ max: 5000 });

/** The two-sided critical value of Student's t: an interval's half-width in standard errors. */
export function computeCriticalValue(degreesOfFreedom: number, confidence = 0.95): number {
  const clampedDegrees = Math.min(MAX_DEGREES_OF_FREEDOM, Math.max(1, Math.floor(degreesOfFreedom)));
  const key = `${clampedDegrees} ${confidence}`;
  const value = cache.get(key) ?? jStat.studentt.inv((1 + confidence) / 2, clampedDegrees);
  cache.set(key, value);
  return value;
}
