import type { Speaker } from "../../span";
import {
  CLOCK_BIN_MS,
  CLOCK_CANDIDATE_COUNT,
  CLOCK_INLIER_TOLERANCE_MS,
  CLOCK_MAX_OPENING_ANCHOR_COUNT,
  CLOCK_MIN_OPENING_ANCHOR_COUNT,
  CLOCK_MIN_RATE_RATIO,
  CLOCK_OPENING_MS,
  CLOCK_PEAK_RADIUS_BINS,
  CLOCK_RATE_COUNT,
  CLOCK_RATE_STEP_RATIO,
  CLOCK_SEARCH_RADIUS_MS,
} from "../parameters";
import { findOverlappingSpans } from "../spans";
import type { Clock } from "../types";
import type { SpeechEdges, TimestampAnchor } from "./anchors";

export interface ClockFit {
  clock: Clock;
  /** The sum of the anchors' log-likelihood ratios. */
  score: number;
  /** The fraction of anchors within `CLOCK_INLIER_TOLERANCE_MS` of an edge, for the speaker with the lower fraction. */
  inlierFraction: number;
}

export const DRIFT_RATES = Array.from(
  { length: CLOCK_RATE_COUNT },
  (_, step) => CLOCK_MIN_RATE_RATIO + step * CLOCK_RATE_STEP_RATIO,
);

export function scoreClock(anchors: TimestampAnchor[], edges: Record<Speaker, SpeechEdges>, clock: Clock): ClockFit {
  let score = 0;
  const counts = { caller: { total: 0, inliers: 0 }, agent: { total: 0, inliers: 0 } };
  for (const anchor of anchors) {
    const residualMs = computeResidualMs(anchor, edges, clock);
    score += edges[anchor.ch].computeLogLikelihoodRatio(anchor, residualMs);
    counts[anchor.ch].total++;
    if (Math.abs(residualMs) < CLOCK_INLIER_TOLERANCE_MS) counts[anchor.ch].inliers++;
  }
  const inlierFractions = Object.values(counts).map(({ total, inliers }) => (total === 0 ? 1 : inliers / total));
  return { clock, score, inlierFraction: Math.min(...inlierFractions) };
}

/**
 * The clocks that best map `anchors` onto `edges`, best first. The opening anchors vote for an offset at each of
 * `rates`, and each winner is refitted on a doubling number of anchors.
 */
export function fitClocks(
  anchors: TimestampAnchor[],
  edges: Record<Speaker, SpeechEdges>,
  rates: number[],
): ClockFit[] {
  const openingCount = anchors.filter((anchor) => anchor.ms < (anchors[0]?.ms ?? 0) + CLOCK_OPENING_MS).length;
  const count = Math.min(CLOCK_MAX_OPENING_ANCHOR_COUNT, Math.max(CLOCK_MIN_OPENING_ANCHOR_COUNT, openingCount));
  const opening = anchors.slice(0, count);
  return rates
    .flatMap((rate) =>
      findCandidateOffsets(opening, edges, rate).map((offset_ms) => scoreClock(opening, edges, { offset_ms, rate })),
    )
    .sort((a, b) => b.score - a.score)
    .slice(0, CLOCK_CANDIDATE_COUNT)
    .map(({ clock }) => {
      let refined = fitClockToInliers(opening, edges, clock, rates.length > 1);
      for (let anchorCount = count; anchorCount < 2 * anchors.length; anchorCount *= 2) {
        refined = fitClockToInliers(anchors.slice(0, anchorCount), edges, refined, rates.length > 1);
      }
      return scoreClock(anchors, edges, refined);
    })
    .sort((a, b) => b.score - a.score);
}

function computeResidualMs(
  anchor: TimestampAnchor,
  edges: Record<Speaker, SpeechEdges>,
  { offset_ms, rate }: Clock,
): number {
  return edges[anchor.ch].getResidualMs(anchor.edge, anchor.ms * rate + offset_ms);
}

function findCandidateOffsets(anchors: TimestampAnchor[], edges: Record<Speaker, SpeechEdges>, rate: number): number[] {
  // The search is centered where the first anchor meets the first speech, so any absolute offset can be found.
  const [first] = anchors;
  const centerMs = first ? (edges[first.ch].spans[0]?.start_ms ?? 0) - first.ms * rate : 0;
  const votes = new Uint16Array((2 * CLOCK_SEARCH_RADIUS_MS) / CLOCK_BIN_MS + 1);
  for (const { ch, edge, ms } of anchors) {
    const expectedMs = ms * rate + centerMs;
    for (const span of findOverlappingSpans(edges[ch].spans, {
      start_ms: expectedMs - CLOCK_SEARCH_RADIUS_MS,
      end_ms: expectedMs + CLOCK_SEARCH_RADIUS_MS,
    })) {
      // Each vote goes to the two nearest bins, so that none is split by a boundary.
      const bin = Math.floor((span[edge] - expectedMs + CLOCK_SEARCH_RADIUS_MS) / CLOCK_BIN_MS);
      votes[bin] = (votes[bin] ?? 0) + 1;
      votes[bin + 1] = (votes[bin + 1] ?? 0) + 1;
    }
  }
  const offsets: number[] = [];
  while (offsets.length < (rate === 1 ? CLOCK_CANDIDATE_COUNT : 1)) {
    let best = 0;
    for (let bin = 1; bin < votes.length; bin++) if ((votes[bin] ?? 0) > (votes[best] ?? 0)) best = bin;
    offsets.push(centerMs + best * CLOCK_BIN_MS - CLOCK_SEARCH_RADIUS_MS);
    votes.fill(0, Math.max(0, best - CLOCK_PEAK_RADIUS_BINS), best + CLOCK_PEAK_RADIUS_BINS + 1);
  }
  return offsets;
}

/** Least squares over the inliers. */
function fitClockToInliers(
  anchors: TimestampAnchor[],
  edges: Record<Speaker, SpeechEdges>,
  clock: Clock,
  mayDrift: boolean,
): Clock {
  const points = anchors
    .map((anchor) => ({ ms: anchor.ms, residualMs: computeResidualMs(anchor, edges, clock) }))
    .filter(({ residualMs }) => Math.abs(residualMs) < CLOCK_INLIER_TOLERANCE_MS);
  if (points.length === 0) return clock;
  const computeMean = (value: (point: { ms: number; residualMs: number }) => number) =>
    points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const meanMs = computeMean(({ ms }) => ms);
  const variance = computeMean(({ ms }) => (ms - meanMs) ** 2);
  const slope =
    mayDrift && variance > 0 ? computeMean(({ ms, residualMs }) => (ms - meanMs) * residualMs) / variance : 0;
  return {
    offset_ms: clock.offset_ms - computeMean(({ residualMs }) => residualMs) + slope * meanMs,
    rate: clock.rate - slope,
  };
}
