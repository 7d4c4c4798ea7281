import type { Span } from "../../span";
import { ATTENTION_PEAK_LAG_MS, CLIP_LEAD_MS } from "../parameters";
import type { TimedWord } from "../types";

const FRAME_MS = 24;

export interface AttendedWord {
  text: string;
  /** For each of its spoken tokens, the attention on each frame of the clip. */
  attention: Float32Array[];
}

/**
 * Each word spans from the attention peak of its first token to the start of the next word. `tokenTimestamps` has the
 * peak of every token.
 */
export function computeWordTimes(
  attended: AttendedWord[],
  utterance: Span,
): { words: TimedWord[]; tokenTimestamps: number[] } {
  const frames = alignTokensToFrames(attended.flatMap((word) => word.attention));
  const tokenTimestamps = frames.map((frame) => utterance.start_ms - CLIP_LEAD_MS + frame * FRAME_MS);
  let token = 0;
  const starts = attended.map((word, index) => {
    const ms = index === 0 ? utterance.start_ms : (tokenTimestamps[token] ?? utterance.end_ms) - ATTENTION_PEAK_LAG_MS;
    token += word.attention.length;
    return Math.min(utterance.end_ms - 1, Math.max(utterance.start_ms, ms));
  });
  const words = attended.map(({ text }, index) => {
    const start_ms = starts[index] ?? utterance.start_ms;
    return { text, start_ms, end_ms: Math.max(start_ms + 1, starts[index + 1] ?? utterance.end_ms) };
  });
  return { words, tokenTimestamps };
}

/** The strictly increasing assignment of frames to tokens that maximizes the total log attention. */
function alignTokensToFrames(attention: Float32Array[]): number[] {
  const frameCount = attention[0]?.length ?? 0;
  let totals = new Float32Array(frameCount + 1);
  // For each token and frame limit, the best frame below that limit.
  const choices = attention.map((row) => {
    const next = new Float32Array(frameCount + 1).fill(Number.NEGATIVE_INFINITY);
    const choice = new Uint16Array(frameCount + 1);
    row.forEach((weight, frame) => {
      const scoreAtFrame = (totals[frame] ?? 0) + Math.log(weight + 1e-6);
      const earlier = next[frame] ?? 0;
      next[frame + 1] = Math.max(scoreAtFrame, earlier);
      choice[frame + 1] = scoreAtFrame > earlier ? frame : (choice[frame] ?? 0);
    });
    totals = next;
    return choice;
  });

  let limit = frameCount;
  return choices
    .reverse()
    .map((choice) => {
      limit = choice[limit] ?? 0;
      return limit;
    })
    .reverse();
}
