import { MODEL_SAMPLE_RATE } from "../../audio/types";
import type { Span } from "../../span";
import { CLIP_FADE_MS, CLIP_GAP_MS } from "../parameters";
import type { Pcm, ReadClip } from "../services";

function fadeEdges(samples: Int16Array, fadeSamples: number): void {
  for (let i = 0; i < Math.min(fadeSamples, samples.length); i++) {
    for (const offset of [i, samples.length - 1 - i]) samples[offset] = ((samples[offset] ?? 0) * i) / fadeSamples;
  }
}

/** Concatenates the audio of `spans`, with `CLIP_GAP_MS` of silence between them. */
export async function concatenateClipAudio(spans: Span[], readClip: ReadClip): Promise<Pcm> {
  const chunks: Pcm[] = [];
  for (const span of spans) chunks.push(await readClip(span));
  const sampleRate = chunks[0]?.sampleRate ?? MODEL_SAMPLE_RATE;
  const gapSamples = (CLIP_GAP_MS * sampleRate) / 1000;
  const samples = new Int16Array(
    Math.max(
      0,
      chunks.reduce((sum, chunk) => sum + chunk.samples.length + gapSamples, -gapSamples),
    ),
  );
  let offset = 0;
  for (const chunk of chunks) {
    samples.set(chunk.samples, offset);
    fadeEdges(samples.subarray(offset, offset + chunk.samples.length), (CLIP_FADE_MS * sampleRate) / 1000);
    offset += chunk.samples.length + gapSamples;
  }
  return { samples, sampleRate };
}
