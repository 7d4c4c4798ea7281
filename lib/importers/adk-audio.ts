import { open, readFile, stat } from "node:fs/promises";
import { MAX_RECORDING_BYTES, MAX_RECORDING_MS } from "@/lib/eval/audio/types";
import { createWavHeader, WAV_HEADER_BYTES } from "@/lib/eval/audio/wav";
import type { Speaker } from "@/lib/eval/span";
import { InputError } from "@/lib/shared/errors";
import { createObjectSchema, parsePayload, textSchema } from "./fields";
import { parseJson } from "./json";
import { decodeLogText, withFileNameInErrors } from "./read-log";
import { createScratchPath, readSmallFile, type StoredFile } from "./stored-file";

export const ADK_TIMING_CAVEAT =
  "The audio was rebuilt from when each piece reached the ADK server, so its timing is an estimate and not what the caller heard.";

const CHUNK_NAME = /adk_live_audio_storage_(input|output)_audio_(\d+)\.[^\\/]*$/;
/** The Live API's sample rates, for a chunk that does not state its own. */
const DEFAULT_SAMPLE_RATES: Record<Speaker, number> = { caller: 16_000, agent: 24_000 };

interface AdkChunk {
  file: StoredFile;
  ch: Speaker;
  /** Epoch milliseconds at which its first bytes arrived. */
  arrivalMs: number;
  rate: number;
  samples: number;
}

/** Writes one WAV file per speaker, with every chunk at its own timestamp. `interruptions` are epoch milliseconds. */
export async function rebuildAdkAudio(files: StoredFile[], interruptions: number[], scratchDirectory: string) {
  const chunks = await readChunks(files);
  const start = chunks[0]?.arrivalMs;
  if (start === undefined) throw new InputError("The ADK session holds no audio, only its metadata.");

  const writeSpeakerChannel = async (ch: Speaker, cutoffTimes: number[]) =>
    writeChannel(
      await createScratchPath(scratchDirectory),
      start,
      chunks.filter((chunk) => chunk.ch === ch),
      cutoffTimes,
    );
  return {
    start,
    audio: {
      callerPath: await writeSpeakerChannel("caller", []),
      agentPath: await writeSpeakerChannel("agent", interruptions),
    },
  };
}

async function readChunks(files: StoredFile[]): Promise<AdkChunk[]> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const chunks: AdkChunk[] = [];
  for (const file of files) {
    const [name, side, arrivalMs] = CHUNK_NAME.exec(file.path) ?? [];
    if (!name) continue;
    const ch = side === "input" ? "caller" : "agent";
    const metadata = byPath.get(file.path.replace(CHUNK_NAME, "metadata.json"));
    const statedRate = /rate=(\d+)/.exec(`${metadata ? await readMimeType(metadata) : ""} ${name}`)?.[1];
    const samples = Math.floor((await stat(file.location)).size / 2);
    chunks.push({
      file,
      ch,
      arrivalMs: Number(arrivalMs),
      rate: Number(statedRate) || DEFAULT_SAMPLE_RATES[ch],
      samples,
    });
  }
  return chunks.sort((a, b) => a.arrivalMs - b.arrivalMs);
}

async function readMimeType(metadata: StoredFile): Promise<string | undefined> {
  const bytes = await readSmallFile(metadata);
  return withFileNameInErrors(
    metadata.path,
    () => parsePayload(createObjectSchema({ mime_type: textSchema }), parseJson(decodeLogText(bytes))).mime_type,
  );
}

async function writeChannel(path: string, start: number, chunks: AdkChunk[], cutoffTimes: number[]): Promise<string> {
  const sampleRate = chunks[0]?.rate ?? DEFAULT_SAMPLE_RATES.caller;
  const mismatch = chunks.find(({ rate }) => rate !== sampleRate);
  if (mismatch) {
    throw new InputError(
      `The ${mismatch.ch}'s ADK chunks have different sample rates: ${sampleRate} Hz and ${mismatch.rate} Hz.`,
    );
  }
  const toSampleIndex = (epochMs: number) => Math.round(((epochMs - start) * sampleRate) / 1000);
  // The agent's audio arrives faster than it plays, so the end of a chunk may never have been played.
  const segments = chunks.map(({ file, arrivalMs, samples }, index) => {
    const endMs = Math.min(
      chunks[index + 1]?.arrivalMs ?? Infinity,
      cutoffTimes.find((cutoffTime) => cutoffTime > arrivalMs) ?? Infinity,
    );
    return {
      file,
      from: toSampleIndex(arrivalMs),
      to: Math.min(toSampleIndex(arrivalMs) + samples, toSampleIndex(endMs)),
    };
  });
  const frames = Math.max(1, segments.at(-1)?.to ?? 0);
  if (frames > toSampleIndex(start + MAX_RECORDING_MS) || frames * 2 > MAX_RECORDING_BYTES) {
    throw new InputError(`The ADK session spans more than the limit of ${MAX_RECORDING_MS / 3_600_000} hours.`, 413);
  }

  const output = await open(path, "wx");
  try {
    await output.write(createWavHeader({ channels: 1, sampleRate, frames }));
    await output.truncate(WAV_HEADER_BYTES + frames * 2);
    for (const { file, from, to } of segments) {
      await output.write(await readFile(file.location), 0, (to - from) * 2, WAV_HEADER_BYTES + from * 2);
    }
  } finally {
    await output.close();
  }
  return path;
}
