import type { CallLog } from "../../call-log";
import type { Span, Speaker } from "../../span";
import { listTimedAgentLines, listTimedLiveLines } from "../log-times";
import {
  ANCHOR_MAX_EDGE_INTERVAL_MS,
  ANCHOR_MIN_DURATION_MS,
  ANCHOR_MIN_PAUSE_MS,
  ANCHOR_NARROW_DEVIATION_MS,
  ANCHOR_NARROW_FRACTION,
  ANCHOR_OUTLIER_FRACTION,
  ANCHOR_WIDE_DEVIATION_MS,
  ANCHOR_WIDE_FRACTION,
  TYPICAL_TIMESTAMP_LAG_MS,
} from "../parameters";
import { findSpanIndexAfter, joinSpans } from "../spans";

/** A time in the log that should fall near an edge of one speaker's speech. */
export interface TimestampAnchor {
  ch: Speaker;
  edge: keyof Span;
  /** On the log's clock, corrected by `TYPICAL_TIMESTAMP_LAG_MS` for a line with one timestamp. */
  ms: number;
  /** The side of the edge on which an inaccurate timestamp falls: 1 after, -1 before, 0 either. */
  errorSign: -1 | 0 | 1;
}

export function extractAnchors(log: CallLog | null): TimestampAnchor[] {
  const lines = [...listTimedLiveLines(log), ...listTimedAgentLines(log)];
  return lines
    .flatMap(({ src, ch, t_ms, end_ms }): TimestampAnchor[] => {
      if (end_ms !== undefined) {
        return [
          { ch, edge: "start_ms", ms: t_ms, errorSign: 0 },
          { ch, edge: "end_ms", ms: end_ms, errorSign: 0 },
        ];
      }
      return src === "stt_live"
        ? [{ ch, edge: "end_ms", ms: t_ms - TYPICAL_TIMESTAMP_LAG_MS, errorSign: 1 }]
        : [{ ch, edge: "start_ms", ms: t_ms + TYPICAL_TIMESTAMP_LAG_MS, errorSign: -1 }];
    })
    .sort((a, b) => a.ms - b.ms);
}

/** The edges of one channel's speech that a log's timestamps could mark. */
export class SpeechEdges {
  readonly spans: Span[];
  private readonly edgesPerMs: number;

  constructor(speech: Span[], durationMs: number) {
    this.spans = joinSpans(speech, ANCHOR_MIN_PAUSE_MS);
    this.edgesPerMs = Math.max(1, this.spans.length) / Math.max(ANCHOR_MIN_DURATION_MS, durationMs);
  }

  /** `ms` minus the time of the nearest `edge`. */
  getResidualMs(edge: keyof Span, ms: number): number {
    const nextIndex = findSpanIndexAfter(this.spans, ms);
    let residualMs = Number.POSITIVE_INFINITY;
    for (let index = nextIndex - 1; index <= nextIndex + 1; index++) {
      const distance = ms - (this.spans[index]?.[edge] ?? Number.NEGATIVE_INFINITY);
      if (Math.abs(distance) < Math.abs(residualMs)) residualMs = distance;
    }
    return residualMs;
  }

  /** The log-likelihood ratio of `residualMs` for a timestamp of this channel against a uniformly random one. */
  computeLogLikelihoodRatio({ errorSign }: TimestampAnchor, residualMs: number): number {
    const wideDensity =
      errorSign === 0
        ? computeNormalDensity(residualMs, ANCHOR_WIDE_DEVIATION_MS)
        : residualMs * errorSign > 0
          ? 2 * computeNormalDensity(residualMs, ANCHOR_WIDE_DEVIATION_MS)
          : 0;
    // Without the floor, two matches in a sparse call could outweigh all other anchors.
    const randomDensity = Math.max(this.edgesPerMs, 1 / ANCHOR_MAX_EDGE_INTERVAL_MS);
    return Math.log(
      (ANCHOR_NARROW_FRACTION * computeNormalDensity(residualMs, ANCHOR_NARROW_DEVIATION_MS) +
        ANCHOR_WIDE_FRACTION * wideDensity) /
        randomDensity +
        ANCHOR_OUTLIER_FRACTION,
    );
  }
}

function computeNormalDensity(value: number, deviation: number): number {
  return Math.exp(-0.5 * (value / deviation) ** 2) / (deviation * Math.sqrt(2 * Math.PI));
}
