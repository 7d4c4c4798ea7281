import { formatPercent } from "@/lib/shared/format";
import { toSpan } from "../../span";
import { CLIPPING_MAJOR_FRACTION, CLIPPING_SATURATION_RATIO } from "../parameters";
import type { Turn } from "../types";
import { computeConfidence, type SignalDetector, type SignalDetectorContext } from "./detector";

export function isClipped({ thresholds }: SignalDetectorContext, turn: Turn): boolean {
  return (turn.clip_ratio ?? 0) * 100 > thresholds.clipping_percent;
}

export const detectClipping: SignalDetector = (context) =>
  context.turns
    .filter((turn) => isClipped(context, turn))
    .map((turn) => {
      const clip_ratio = turn.clip_ratio ?? 0;
      const subject = context.signal.separate_speakers ? `The ${turn.ch}'s voice` : "The speech";
      return {
        ...toSpan(turn),
        ch: turn.ch,
        severity: clip_ratio >= CLIPPING_MAJOR_FRACTION ? "major" : "minor",
        confidence: computeConfidence(
          (clip_ratio * 100) / context.thresholds.clipping_percent - 1,
          CLIPPING_SATURATION_RATIO,
        ),
        message: `${subject} is clipped: ${formatPercent(clip_ratio, 1)} of its samples sit at full scale.`,
        evidence: { clip_ratio },
      };
    });
