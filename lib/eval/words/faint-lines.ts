import { computeQuantile } from "@/lib/stats/quantile";
import { findOverlappingSpans } from "../signal/spans";
import { expandSpan } from "../span";
import { compareTexts } from "../text/compare";
import type { TextOptions } from "../text/types";
import type { AlignedLine } from "../timeline/lines";
import type { Moonshine } from "./moonshine/moonshine";
import {
  FAINT_BACKGROUND_QUANTILE,
  FAINT_FRAME_SAMPLES,
  FAINT_PEAK_QUANTILE,
  FAINT_TIMESTAMP_TOLERANCE_MS,
  MAX_FAINT_AGENT_LINE_TOKENS,
  MAX_FAINT_WINDOW_MS,
  MIN_FAINT_MATCH_FRACTION,
  MIN_FAINT_POWER_RATIO,
} from "./parameters";
import type { SpeechTrack } from "./recognizer";

/**
 * Whether a line with no detected speech can be recognized at its logged time, as for a very quiet speaker. The words
 * recognized here are not added to the transcript.
 */
export async function isFaintLine(
  localRecognizer: Moonshine,
  track: SpeechTrack,
  line: AlignedLine,
  options: TextOptions,
): Promise<boolean> {
  if (line.range || line.event.t_ms === undefined || !line.comparison?.reference.tokens.length) return false;
  const { start_ms, end_ms } = expandSpan(line.span, FAINT_TIMESTAMP_TOLERANCE_MS);
  const window = { start_ms, end_ms: Math.min(end_ms, start_ms + MAX_FAINT_WINDOW_MS) };
  if (!hasSound(track.read(window))) return false;
  // The agent's channel has no background noise, so a sound outside detected speech is enough for a short line.
  const isShort = line.ch === "agent" && line.comparison.reference.tokens.length <= MAX_FAINT_AGENT_LINE_TOKENS;
  if (isShort && findOverlappingSpans(track.speech, window).length === 0) return true;
  const words = await localRecognizer.transcribeSpan(track, window);
  const { steps, reference } = compareTexts(line.text, words.map(({ text }) => text).join(" "), options);
  return steps.filter(({ op }) => op === "match").length > MIN_FAINT_MATCH_FRACTION * reference.tokens.length;
}

/** False for steady noise or silence, on which the recognizer may hallucinate the same text as the log. */
function hasSound(samples: Float32Array): boolean {
  const powers = Array.from({ length: Math.floor(samples.length / FAINT_FRAME_SAMPLES) }, (_, frame) =>
    samples
      .subarray(frame * FAINT_FRAME_SAMPLES, (frame + 1) * FAINT_FRAME_SAMPLES)
      .reduce((sum, sample) => sum + sample ** 2, 0),
  );
  return (
    (computeQuantile(powers, FAINT_PEAK_QUANTILE) ?? 0) >
    MIN_FAINT_POWER_RATIO * (computeQuantile(powers, FAINT_BACKGROUND_QUANTILE) ?? 0)
  );
}
