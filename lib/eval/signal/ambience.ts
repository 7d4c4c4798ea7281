import { computeQuantile } from "@/lib/stats/quantile";
import { expandSpan, getDurationMs, type Span } from "../span";
import { findFrameRuns, measureLevelDb, sliceFrames } from "./envelope";
import { SILENCE_DB } from "./math";
import {
  AMBIENCE_CEILING_QUANTILE,
  AMBIENCE_CORE_MARGIN_DB,
  AMBIENCE_EDGE_MARGIN_MS,
  AMBIENCE_FLOOR_QUANTILE,
  AMBIENCE_MAX_CORE_GAP_MS,
  AMBIENCE_MIN_CORE_MS,
  AMBIENCE_MIN_DBFS,
  AMBIENCE_MIN_FLUCTUATION_DB,
  AMBIENCE_MIN_SEPARATION_DB,
  AMBIENCE_MIN_WINDOW_COUNT,
  AMBIENCE_RANGE_DB,
  AMBIENCE_WINDOW_MS,
} from "./parameters";
import { findOverlappingSpans, findUncoveredSpans, joinSpans, splitIntoWindows } from "./spans";
import type { SignalTrack } from "./track";

/**
 * The spans that hold only continuous background voices, such as the office ambience that some agents play.
 * The VAD takes those for speech. Empty for a channel with a quiet or steady background.
 */
export function findAmbience(track: SignalTrack): Span[] {
  const ceilingDb = measureAmbienceCeiling(track);
  if (ceilingDb === null) return [];
  const { smoothDb, durationMs } = track;
  const findRunsAbove = (db: number) => findFrameRuns(smoothDb.length, (frame) => (smoothDb[frame] ?? SILENCE_DB) > db);
  const cores = findRunsAbove(ceilingDb + AMBIENCE_CORE_MARGIN_DB).filter(
    (run) => getDurationMs(run) >= AMBIENCE_MIN_CORE_MS,
  );
  const foreground = joinSpans(findRunsAbove(ceilingDb), AMBIENCE_MIN_CORE_MS)
    .filter((run) => findOverlappingSpans(cores, run).length > 0)
    .map((run) => expandSpan(run, AMBIENCE_EDGE_MARGIN_MS, durationMs));
  return findUncoveredSpans(joinSpans(foreground, AMBIENCE_MAX_CORE_GAP_MS), { start_ms: 0, end_ms: durationMs });
}

/** The level that the background's peaks reach, or null if the channel has no ambience. */
function measureAmbienceCeiling(track: SignalTrack): number | null {
  const allWindows = splitIntoWindows({ start_ms: 0, end_ms: track.durationMs }, AMBIENCE_WINDOW_MS).map((window) => ({
    ...window,
    levelDb: measureLevelDb(track, window),
  }));
  // The line is silent before the answer and after the hang-up, whatever plays in between.
  const isAudible = ({ levelDb }: { levelDb: number }) => levelDb >= AMBIENCE_MIN_DBFS;
  const windows = allWindows.slice(allWindows.findIndex(isAudible), allWindows.findLastIndex(isAudible) + 1);
  const getLevelQuantile = (items: typeof windows, fraction: number) =>
    computeQuantile(
      items.map(({ levelDb }) => levelDb),
      fraction,
    ) ?? SILENCE_DB;

  const floorDb = getLevelQuantile(windows, AMBIENCE_FLOOR_QUANTILE);
  if (floorDb < AMBIENCE_MIN_DBFS) return null;
  const background = windows.filter(({ levelDb }) => Math.abs(levelDb - floorDb) < AMBIENCE_RANGE_DB);
  if (background.length < AMBIENCE_MIN_WINDOW_COUNT) return null;
  const frameLevels = background.flatMap((window) => [...sliceFrames(track.smoothDb, window)]);
  const ceilingDb = computeQuantile(frameLevels, AMBIENCE_CEILING_QUANTILE) ?? SILENCE_DB;
  const foreground = windows.filter(({ levelDb }) => levelDb > ceilingDb);
  const fluctuates = ceilingDb - getLevelQuantile(background, 0.5) >= AMBIENCE_MIN_FLUCTUATION_DB;
  return fluctuates && getLevelQuantile(foreground, 0.5) - ceilingDb >= AMBIENCE_MIN_SEPARATION_DB ? ceilingDb : null;
}
