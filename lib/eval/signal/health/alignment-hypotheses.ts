import type { Speaker } from "../../span";
import { roundToDigits } from "../math";
import {
  ALIGNMENT_ALTERNATIVE_DISTANCE_RATIO,
  ALIGNMENT_DRIFT_PENALTY_NATS,
  ALIGNMENT_MIN_DRIFT_OFFSET_MS,
  ALIGNMENT_MIN_INLIER_FRACTION,
  ALIGNMENT_MIN_MARGIN_NATS,
  ALIGNMENT_MIN_OFFSET_MS,
  ALIGNMENT_MIN_ONE_SIDED_OFFSET_MS,
  ALIGNMENT_OFFSET_PENALTY_NATS,
  ALIGNMENT_SWAP_PENALTY_NATS,
} from "../parameters";
import type { Clock } from "../types";
import type { SpeechEdges, TimestampAnchor } from "./anchors";
import { type ClockFit, DRIFT_RATES, fitClocks, scoreClock } from "./fit-clock";

/** A channel order and a clock that map a log onto a recording. */
export interface AlignmentHypothesis extends ClockFit {
  swapped: boolean;
}

/**
 * The hypothesis that fits the speech better than the stated alignment, and whether its margin reaches
 * `ALIGNMENT_MIN_MARGIN_NATS`. Null if there is none. `offsetMs` is an offset that a user has set.
 */
export function findBestAlignment(
  anchors: TimestampAnchor[],
  edges: Record<Speaker, SpeechEdges>,
  { maySwap, offsetMs, initialOffsetMs }: { maySwap: boolean; offsetMs: number | undefined; initialOffsetMs: number },
): { best: AlignmentHypothesis; isDecisive: boolean } | null {
  const statedClock = { offset_ms: initialOffsetMs, rate: 1 };
  const isOneSided = new Set(anchors.map(({ errorSign }) => errorSign)).size === 1 && anchors[0]?.errorSign !== 0;
  const minOffsetMs = isOneSided ? ALIGNMENT_MIN_ONE_SIDED_OFFSET_MS : ALIGNMENT_MIN_OFFSET_MS;
  const computeDistanceMs = (a: Clock, b: Clock) =>
    Math.max(
      ...[anchors[0], anchors.at(-1)].map((anchor) =>
        Math.abs((anchor?.ms ?? 0) * (a.rate - b.rate) + a.offset_ms - b.offset_ms),
      ),
    );

  const hypotheses = (maySwap ? [false, true] : [false]).flatMap((swapped) => {
    const speakerEdges = swapped ? { caller: edges.agent, agent: edges.caller } : edges;
    const offsets = offsetMs === undefined ? fitClocks(anchors, speakerEdges, [1]) : [];
    const drifts = fitClocks(anchors, speakerEdges, DRIFT_RATES)
      .filter(({ clock }) => computeDistanceMs(clock, { ...clock, rate: 1 }) >= minOffsetMs)
      .map(({ clock }) =>
        scoreClock(anchors, speakerEdges, {
          rate: roundToDigits(clock.rate, 6),
          offset_ms: offsetMs ?? (Math.abs(clock.offset_ms) < ALIGNMENT_MIN_DRIFT_OFFSET_MS ? 0 : clock.offset_ms),
        }),
      );
    const fits = [...offsets, ...drifts];
    // An offset under `minOffsetMs` is not reported, but its gain must not be credited to a larger correction.
    const nearFits = fits.filter(({ clock }) => computeDistanceMs(clock, statedClock) < minOffsetMs);
    const statedFit = scoreClock(anchors, speakerEdges, statedClock);
    statedFit.score = Math.max(statedFit.score, ...nearFits.map(({ score }) => score - ALIGNMENT_SWAP_PENALTY_NATS));
    return [statedFit, ...fits.filter((fit) => !nearFits.includes(fit))].map((fit) => ({
      ...fit,
      swapped,
      score: fit.score - (swapped ? ALIGNMENT_SWAP_PENALTY_NATS : 0) - computeClockPenalty(fit.clock, statedClock),
    }));
  });

  const [best, ...others] = hypotheses.sort((a, b) => b.score - a.score);
  if (
    !best ||
    (!best.swapped && best.clock === statedClock) ||
    best.score <= 0 ||
    best.inlierFraction < ALIGNMENT_MIN_INLIER_FRACTION
  )
    return null;
  const alternative = others.find(
    ({ swapped, clock }) =>
      swapped !== best.swapped ||
      computeDistanceMs(clock, best.clock) >= ALIGNMENT_ALTERNATIVE_DISTANCE_RATIO * minOffsetMs ||
      clock === statedClock,
  );
  const isDecisive = best.score - Math.max(0, alternative?.score ?? 0) >= ALIGNMENT_MIN_MARGIN_NATS;
  return { best: { ...best, clock: { ...best.clock, offset_ms: Math.round(best.clock.offset_ms) } }, isDecisive };
}

function computeClockPenalty(clock: Clock, statedClock: Clock): number {
  return (
    (clock.offset_ms === statedClock.offset_ms ? 0 : ALIGNMENT_OFFSET_PENALTY_NATS) +
    (clock.rate === 1 ? 0 : ALIGNMENT_DRIFT_PENALTY_NATS)
  );
}
