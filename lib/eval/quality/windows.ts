import { joinSpans } from "../signal/spans";
import { getDurationMs, type Span } from "../span";
import { QUALITY_MAX_KEPT_PAUSE_MS, QUALITY_MIN_SPEECH_MS, QUALITY_WINDOW_MS } from "./parameters";

/**
 * Packs one speaker's `speech`, in order, into the minimum number of windows of `QUALITY_WINDOW_MS`. The windows are
 * filled equally, so that the last is not a short remainder.
 */
export function packWindows(speech: Span[]): Span[][] {
  const spans = joinSpans(speech, QUALITY_MAX_KEPT_PAUSE_MS);
  const speechMs = spans.reduce((sum, span) => sum + getDurationMs(span), 0);
  if (speechMs < QUALITY_MIN_SPEECH_MS) return [];
  const msPerWindow = Math.ceil(speechMs / Math.ceil(speechMs / QUALITY_WINDOW_MS));
  const windows: Span[][] = [];
  let remainingMs = 0;
  for (const { start_ms, end_ms } of spans) {
    for (let startMs = start_ms; startMs < end_ms;) {
      if (remainingMs === 0) {
        windows.push([]);
        remainingMs = msPerWindow;
      }
      const chunkMs = Math.min(remainingMs, end_ms - startMs);
      windows.at(-1)?.push({ start_ms: startMs, end_ms: startMs + chunkMs });
      startMs += chunkMs;
      remainingMs -= chunkMs;
    }
  }
  return windows;
}
