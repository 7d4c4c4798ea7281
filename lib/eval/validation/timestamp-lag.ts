import { computeQuantile } from "@/lib/stats/quantile";
import {
  STEADY_LAG_DEVIATION_QUANTILE,
  STEADY_LAG_MAX_DEVIATION_MS,
  STEADY_LAG_MIN_LINE_COUNT,
  STEADY_LAG_MIN_WORD_COUNT,
  TYPICAL_TIMESTAMP_LAG_MS,
} from "../signal/parameters";
import type { Speaker } from "../span";
import { type AlignedLine, countMatchedWords } from "../timeline/lines";

/** How far a speaker's timestamps lie after their usual position on the speech. Null unless that is steady. */
export function measureSteadyLag(lines: AlignedLine[], ch: Speaker): number | null {
  const lags = lines.flatMap((line) => {
    const { t_ms, end_ms, src } = line.event;
    if (line.ch !== ch || t_ms === undefined || countMatchedWords(line) < STEADY_LAG_MIN_WORD_COUNT) return [];
    if (end_ms !== undefined) return t_ms - line.span.start_ms;
    return src === "stt_live"
      ? t_ms - TYPICAL_TIMESTAMP_LAG_MS - line.span.end_ms
      : t_ms + TYPICAL_TIMESTAMP_LAG_MS - line.span.start_ms;
  });
  const medianMs = computeQuantile(lags, 0.5) ?? 0;
  const deviationMs =
    computeQuantile(
      lags.map((lag) => Math.abs(lag - medianMs)),
      STEADY_LAG_DEVIATION_QUANTILE,
    ) ?? 0;
  return lags.length >= STEADY_LAG_MIN_LINE_COUNT && deviationMs <= STEADY_LAG_MAX_DEVIATION_MS ? medianMs : null;
}
