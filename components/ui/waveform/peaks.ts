import { PEAKS_PER_SECOND } from "@/lib/eval/audio/types";
import { fetchOk } from "../requests";

/** A power curve between linear and logarithmic, so that quiet speech and level faults are both visible. */
const HEIGHT_BY_PEAK = Float32Array.from({ length: 256 }, (_, peak) => (peak / 255) ** 0.6);

export function toPeakHeights(peaks: ArrayLike<number>): Float32Array {
  return new Float32Array(peaks).map((peak) => HEIGHT_BY_PEAK[peak] ?? 0);
}

/** Heights from 0 to 1: the caller's lane then the agent's, or one lane for a mono recording. */
export async function fetchLanes(callId: number, durationMs: number): Promise<Float32Array[]> {
  const bytes = new Uint8Array(await (await fetchOk(`/api/calls/${callId}/peaks`)).arrayBuffer());
  const isMono = bytes.length < 1.5 * (durationMs / 1000) * PEAKS_PER_SECOND;
  const lanes = isMono ? [bytes] : [bytes.subarray(0, bytes.length / 2), bytes.subarray(bytes.length / 2)];
  return lanes.map(toPeakHeights);
}

/** Returns the maximum height in each of `count` equal bins of `lane`. */
export function downsamplePeaks(lane: Float32Array, count: number): number[] {
  const step = lane.length / count;
  return Array.from({ length: count }, (_, binIndex) =>
    lane.subarray(Math.floor(binIndex * step), Math.ceil((binIndex + 1) * step)).reduce((a, b) => Math.max(a, b), 0),
  );
}
