import { getDurationMs, toSpan } from "../../span";
import { LEVEL_MAJOR_DB, LEVEL_MIN_TURN_MS, LEVEL_SATURATION_DB } from "../parameters";
import { isClipped } from "./clipping";
import { computeConfidence, getSpeakerTurns, type SignalDetector } from "./detector";

export const detectLevel: SignalDetector = (context) =>
  getSpeakerTurns(context, "agent").flatMap((turn) => {
    const { level_min_dbfs, level_max_dbfs } = context.thresholds;
    const { level_dbfs } = turn;
    // A clipped turn is too loud, and has its flag already.
    if (level_dbfs === null || getDurationMs(turn) < LEVEL_MIN_TURN_MS || isClipped(context, turn)) return [];
    const limit_dbfs = Math.min(level_max_dbfs, Math.max(level_min_dbfs, level_dbfs));
    const excessDb = Math.abs(level_dbfs - limit_dbfs);
    if (excessDb === 0) return [];
    const [fault, side] = level_dbfs < limit_dbfs ? ["quiet", "under"] : ["loud", "over"];
    return {
      ...toSpan(turn),
      ch: "agent",
      severity: excessDb >= LEVEL_MAJOR_DB ? "major" : "minor",
      confidence: computeConfidence(excessDb, LEVEL_SATURATION_DB),
      message: `The agent is too ${fault}: ${level_dbfs} dBFS, ${side} the limit of ${limit_dbfs}.`,
      evidence: { level_dbfs, limit_dbfs },
    };
  });
