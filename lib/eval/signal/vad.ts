import { readSpan } from "../audio/read-span";
import { MODEL_SAMPLE_RATE, type Recording, TELEPHONE_SAMPLE_RATE } from "../audio/types";
import { expandSpan, getDurationMs, type Span } from "../span";
import { findFrameRuns } from "./envelope";
import {
  FRAME_MS,
  SOUND_BACKGROUND_MARGIN_DB,
  SOUND_JOIN_GAP_MS,
  SOUND_MAX_THRESHOLD_DBFS,
  SOUND_MIN_MS,
  SOUND_MIN_THRESHOLD_DBFS,
  VAD_BATCH_CHUNK_COUNT,
  VAD_MAX_CHUNK_STEPS,
  VAD_MIN_NARROWBAND_CHUNK_MS,
  VAD_PADDING_STEPS,
  VAD_WARM_UP_STEPS,
} from "./parameters";
import { inferSpeechProbabilities, VAD_STEP_MS } from "./silero";
import { joinSpans } from "./spans";
import type { SignalTrack } from "./track";

interface VadChunk extends Span {
  channel: number;
  warmUpMs: number;
}

/** The spans in which a channel rises above its background level. Only these are passed to the VAD. */
export function findSounds({ db, background }: SignalTrack): Span[] {
  const isLoud = (frame: number) =>
    (db[frame] ?? 0) >
    Math.min(
      SOUND_MAX_THRESHOLD_DBFS,
      Math.max(SOUND_MIN_THRESHOLD_DBFS, (background[frame] ?? 0) + SOUND_BACKGROUND_MARGIN_DB),
    );
  return joinSpans(findFrameRuns(db.length, isLoud), SOUND_JOIN_GAP_MS).filter(
    (span) => getDurationMs(span) >= SOUND_MIN_MS,
  );
}

/** The speech probability of each frame of each channel; 0 outside its `sounds`. */
export async function measureSpeechProbabilities(recording: Recording, sounds: Span[][]): Promise<Float32Array[]> {
  const probabilities = sounds.map(() => new Float32Array(Math.floor(recording.duration_ms / FRAME_MS)));
  const chunks = sounds
    .flatMap((spans, channel) =>
      spans.flatMap((span) =>
        splitIntoChunks(expandSpan(span, VAD_PADDING_STEPS * VAD_STEP_MS, recording.duration_ms), channel),
      ),
    )
    .sort((a, b) => getDurationMs(b) - getDurationMs(a));

  const runVad = async (chunksAtRate: VadChunk[], rate: number) => {
    for (let batchStart = 0; batchStart < chunksAtRate.length; batchStart += VAD_BATCH_CHUNK_COUNT) {
      const batch = chunksAtRate.slice(batchStart, batchStart + VAD_BATCH_CHUNK_COUNT);
      const batchProbabilities = await inferSpeechProbabilities(
        batch.map((chunk) => readSpan(recording, chunk.channel, chunk, rate)),
        rate,
      );
      batch.forEach(({ channel, start_ms, warmUpMs }, row) => {
        batchProbabilities[row]?.forEach((probability, step) => {
          const [first = 0, last] = [step, step + 1].map((edge) =>
            Math.round((start_ms + edge * VAD_STEP_MS) / FRAME_MS),
          );
          if (step * VAD_STEP_MS >= warmUpMs) probabilities[channel]?.fill(probability, first, last);
        });
      });
    }
  };
  await runVad(
    chunks.filter((chunk) => getDurationMs(chunk) >= VAD_MIN_NARROWBAND_CHUNK_MS),
    TELEPHONE_SAMPLE_RATE,
  );
  await runVad(
    chunks.filter((chunk) => getDurationMs(chunk) < VAD_MIN_NARROWBAND_CHUNK_MS),
    MODEL_SAMPLE_RATE,
  );
  return probabilities;
}

function splitIntoChunks(span: Span, channel: number): VadChunk[] {
  const count = Math.ceil(getDurationMs(span) / (VAD_MAX_CHUNK_STEPS * VAD_STEP_MS));
  const chunkMs = Math.ceil(getDurationMs(span) / count / VAD_STEP_MS) * VAD_STEP_MS;
  return Array.from({ length: count }, (_, index) => {
    const warmUpMs = index === 0 ? 0 : VAD_WARM_UP_STEPS * VAD_STEP_MS;
    const start = span.start_ms + index * chunkMs;
    return { channel, warmUpMs, start_ms: start - warmUpMs, end_ms: Math.min(span.end_ms, start + chunkMs) };
  });
}
