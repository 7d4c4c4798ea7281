import { createReadStream, createWriteStream, openAsBlob } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { createWavHeader, WAV_HEADER_BYTES } from "@/lib/eval/audio/wav";
import { InputError } from "@/lib/shared/errors";
import { getHeaderlessFormat, type HeaderlessFormat, splitPath } from "./file-kinds";
import { createScratchPath, type StoredFile } from "./stored-file";

const WAV_FORMAT_TAGS = { alaw: 6, mulaw: 7 };

/** Returns undefined for a file that the decoder can open. Throws InputError if the sample rate is unknown. */
export async function detectHeaderlessFormat({ path, location }: StoredFile) {
  const format = getHeaderlessFormat(path);
  if (!format) return undefined;
  const blob = await openAsBlob(location);
  if (blob.size === 0 || /^(RIFF|RF64|\.snd)/.test(await blob.slice(0, 4).text())) return undefined;
  const { encoding, sampleRate } = format;
  if (sampleRate) return { encoding, sampleRate, byteCount: blob.size };
  const command = `ffmpeg -f s16le -ar 8000 -ac 1 -i "${basename(path)}" "${splitPath(path).stem}.wav"`;
  throw new InputError(
    `${path}: The file has no header, so its sample rate is unknown. Convert it, with its own rate and channel count: ${command}`,
  );
}

/** The location of `file` for the decoder. Headerless samples are copied into a WAV file in `scratchDirectory`. */
export async function getDecodableLocation(file: StoredFile, scratchDirectory: string): Promise<string> {
  const format = await detectHeaderlessFormat(file);
  if (!format) return file.location;
  const location = await createScratchPath(scratchDirectory);
  await writeFile(location, createHeader(format));
  await pipeline(createReadStream(file.location), createWriteStream(location, { flags: "a" }));
  return location;
}

function createHeader({ encoding, sampleRate, byteCount }: Required<HeaderlessFormat> & { byteCount: number }) {
  const header = createWavHeader({ channels: 1, sampleRate, frames: Math.floor(byteCount / 2) });
  if (encoding === "s16le") return header;
  // G.711 differs from 16-bit PCM in its format tag and in having one byte per sample.
  const view = new DataView(header.buffer);
  view.setUint32(4, WAV_HEADER_BYTES - 8 + byteCount, true);
  view.setUint16(20, WAV_FORMAT_TAGS[encoding], true);
  view.setUint32(28, sampleRate, true);
  view.setUint16(32, 1, true);
  view.setUint16(34, 8, true);
  view.setUint32(40, byteCount, true);
  return header;
}
