import { SILENCE_DB } from "./math";
import {
  CROSSTALK_BACKGROUND_MARGIN_DB,
  CROSSTALK_MAX_DBFS,
  CROSSTALK_MIN_DBFS,
  CROSSTALK_MIN_FRAME_FRACTION,
  CROSSTALK_MIN_LOSS_DB,
  CROSSTALK_SOURCE_MIN_DBFS,
} from "./parameters";
import type { SignalTrack } from "./track";

/**
 * Stereo codecs and shared wiring leak each channel faintly into the other. Returns `track` with those frames lowered
 * to the background level, and sets their `probabilities` to 0.
 */
export function removeCrosstalk(track: SignalTrack, probabilities: Float32Array, other: SignalTrack): SignalTrack {
  const { smoothDb, background } = track;
  const mayBeCrosstalk = (frame: number) =>
    (smoothDb[frame] ?? 0) < Math.min(CROSSTALK_MAX_DBFS, (other.smoothDb[frame] ?? 0) - CROSSTALK_MIN_LOSS_DB);
  let loudFrameCount = 0;
  let crosstalkFrameCount = 0;
  for (let frame = 0; frame < smoothDb.length; frame++) {
    if ((other.smoothDb[frame] ?? 0) < CROSSTALK_SOURCE_MIN_DBFS) continue;
    loudFrameCount++;
    if (
      mayBeCrosstalk(frame) &&
      (smoothDb[frame] ?? 0) > Math.max(CROSSTALK_MIN_DBFS, (background[frame] ?? 0) + CROSSTALK_BACKGROUND_MARGIN_DB)
    )
      crosstalkFrameCount++;
  }
  if (crosstalkFrameCount <= CROSSTALK_MIN_FRAME_FRACTION * loudFrameCount) return track;

  const db = track.db.slice();
  for (let frame = 0; frame < db.length; frame++) {
    if (!mayBeCrosstalk(frame)) continue;
    db[frame] = Math.min(db[frame] ?? SILENCE_DB, background[frame] ?? SILENCE_DB);
    probabilities[frame] = 0;
  }
  return { ...track, db };
}
