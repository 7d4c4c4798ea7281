import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { MAX_RECORDING_BYTES } from "@/lib/eval/audio/types";
import { createWavHeader, encodeWav } from "@/lib/eval/audio/wav";
import { encodeAudio, LOSSY, WAV_48K } from "../../support/encode-audio";

const directory = mkdtempSync(join(tmpdir(), "hearsay-decode-"));
afterAll(() => rmSync(directory, { recursive: true }));

/** Stored originals have no extension, so these have none. */
let fileCount = 0;
const createFilePath = () => join(directory, `file-${fileCount++}`);
function writeTestFile(bytes: Uint8Array | string, path = createFilePath()) {
  writeFileSync(path, bytes);
  return path;
}

/** Two seconds, with a 500 ms tone from `fromMs`. */
const createToneBurst = (fromMs: number, rate = 16_000) =>
  Int16Array.from({ length: 2 * rate }, (_, i) => {
    const ms = (1000 * i) / rate;
    return ms >= fromMs && ms < fromMs + 500 ? 10_000 * Math.sin((2 * Math.PI * 440 * i) / rate) : 0;
  });
const stereoPath = writeTestFile(encodeWav([createToneBurst(300), createToneBurst(1200)], 16_000));

const decodePath = (path: string) => decodeRecording({ path });
const findOnsetsMs = ({ channels, sampleRate }) =>
  channels.map(({ samples }) => (1000 * samples.findIndex((sample) => Math.abs(sample) > 4000)) / sampleRate);
const expectInputError = (message: RegExp) => ({ name: "InputError", message: expect.stringMatching(message) });

const createWavEncoding = (codec: string, sampleFormat = "s16", rate = 8000) => ({
  format: "wav",
  codec,
  rate,
  sampleFormat,
});
const WEBM = { ...LOSSY.Opus, format: "webm" };

describe("decodeRecording", () => {
  it.each(
    Object.entries({
      ...LOSSY,
      "48 kHz": WAV_48K,
      "mu-law": createWavEncoding("pcm_mulaw"),
      "A-law": createWavEncoding("pcm_alaw"),
      "IMA ADPCM": createWavEncoding("adpcm_ima_wav", "s16p"),
      "Microsoft ADPCM": createWavEncoding("adpcm_ms"),
      "24-bit": createWavEncoding("pcm_s24le", "s32", 44_100),
      float: createWavEncoding("pcm_f32le", "flt", 22_050),
      RF64: { ...createWavEncoding("pcm_s16le"), options: { rf64: "always" } },
      FLAC: { format: "flac", codec: "flac", rate: 16_000, sampleFormat: "s16" },
      M4A: { format: "ipod", codec: "aac", rate: 44_100, sampleFormat: "fltp" },
      WebM: WEBM,
      "WebM with no duration": { ...WEBM, options: { live: "1" } },
    }),
  )("preserves channel separation and timing: %s", async (_, encoding) => {
    const recording = await decodePath(encodeAudio(stereoPath, createFilePath(), encoding));
    expect(recording.format).toMatchObject({ channels: 2, sample_rate: encoding.rate });
    expect(recording.sampleRate).toBe(encoding.rate === 8000 ? 8000 : 16_000);
    expect(findOnsetsMs(recording)).toEqual([expect.closeTo(300, -1.3), expect.closeTo(1200, -1.3)]);
    expect(Math.abs(recording.duration_ms - 2000)).toBeLessThan(300);
  });

  it("reads GSM", async () => {
    const header = Buffer.from(
      "524946460000000057415645666d74201400000031000100401f00005906000041000000020040016461746159060000",
      "hex",
    );
    const recording = await decodePath(writeTestFile(Buffer.concat([header, Buffer.alloc(25 * 65)])));
    expect(recording).toMatchObject({ duration_ms: 1000, format: { codec: "gsm_ms" } });
  });

  it("round-trips 16-bit samples exactly", async () => {
    const samples = fc.int16Array({ minLength: 1, maxLength: 400 });
    await fc.assert(
      fc.asyncProperty(samples, fc.constantFrom(8000, 16_000), async (left, rate) => {
        const inputChannels = [left, left.toReversed()];
        const { channels } = await decodePath(writeTestFile(encodeWav(inputChannels, rate)));
        expect(channels.map((channel) => channel.samples)).toEqual(inputChannels);
      }),
      { numRuns: 30 },
    );
  });

  it.each([0, 0x7fffffff, 0xffffffff])("reads to the end when a streamed header gives the size as %i", async (size) => {
    const bytes = readFileSync(stereoPath);
    bytes.writeUInt32LE(size, 4);
    bytes.writeUInt32LE(size, 40);
    expect((await decodePath(writeTestFile(bytes))).duration_ms).toBe(2000);
  });

  it("decodes a big-endian WAV with the correct byte order", async () => {
    const bytes = Buffer.from(encodeWav([createToneBurst(300)], 16_000));
    bytes.write("RIFX");
    for (const offset of [4, 16, 24, 28, 40]) bytes.subarray(offset, offset + 4).swap32();
    for (const part of [bytes.subarray(20, 24), bytes.subarray(32, 36), bytes.subarray(44)]) part.swap16();
    expect((await decodePath(writeTestFile(bytes))).channels[0].samples).toEqual(createToneBurst(300));
  });

  it("preserves the timing of audio after lost packets", async () => {
    const gapped = { ...WEBM, lostMs: 3000 };
    expect(findOnsetsMs(await decodePath(encodeAudio(stereoPath, createFilePath(), gapped)))[1]).toBeCloseTo(4200, -2);
  });

  it("joins one file for each speaker, whatever their rates and lengths", async () => {
    const callerPath = writeTestFile(encodeWav([createToneBurst(300, 8000).subarray(0, 8000)], 8000));
    const agentPath = writeTestFile(encodeWav([createToneBurst(1200, 48_000), createToneBurst(1200, 48_000)], 48_000));
    const recording = await decodeRecording({ callerPath, agentPath });
    expect(recording.channels.map(({ samples }) => samples.length)).toEqual([32_000, 32_000]);
    expect(findOnsetsMs(recording)).toEqual([expect.closeTo(300, -1), expect.closeTo(1200, -1)]);
  });
});

describe("a file that cannot be used", () => {
  it.each([
    ["empty", "", /empty/],
    ["text", "call_id,text\n1,hello\n", /not WAV/],
    ["a header alone", createWavHeader({ channels: 2, sampleRate: 8000, frames: 0 }), /no audio/],
    ["half a header", readFileSync(stereoPath).subarray(0, 20), /cut short/],
    ["three channels", encodeWav([createToneBurst(0), createToneBurst(0), createToneBurst(0)], 16_000), /3 channels/],
    ["an absurd rate", encodeWav([createToneBurst(0)], 2_000_000), /sample rate/],
  ])("is refused with the cause: %s", async (_, bytes, cause) => {
    await expect(decodePath(writeTestFile(bytes))).rejects.toMatchObject(expectInputError(cause));
  });

  it("is refused when missing, too large or too long", async () => {
    await expect(decodePath(join(directory, "missing"))).rejects.toMatchObject(expectInputError(/no such file/));
    const frames = 8000 * 3600 * 4.1;
    const path = writeTestFile(createWavHeader({ channels: 1, sampleRate: 8000, frames }));
    truncateSync(path, 44 + 2 * Math.round(frames));
    await expect(decodePath(path)).rejects.toMatchObject(expectInputError(/4 hours/));
    truncateSync(path, MAX_RECORDING_BYTES + 1);
    await expect(decodePath(path)).rejects.toMatchObject(expectInputError(/2 GB/));
  });

  it("opens no other file or address when it is a playlist or a script", async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(`${++requests}`));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    writeTestFile(readFileSync(stereoPath), join(directory, "other.wav"));
    const playlist = (entry: string) => `#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n${entry}\n#EXT-X-ENDLIST\n`;
    for (const path of [
      writeTestFile("ffconcat version 1.0\nfile other.wav\n"),
      writeTestFile(playlist("other.wav"), join(directory, "local.m3u8")),
      writeTestFile(playlist(`http://127.0.0.1:${server.address().port}/other.wav`), join(directory, "remote.m3u8")),
    ]) {
      await expect(decodePath(path)).rejects.toMatchObject(expectInputError(/not WAV/));
    }
    await new Promise((resolve) => server.close(resolve));
    expect(requests).toBe(0);
  });

  it("is decoded or refused, and never crashes, whatever is wrong with its header", async () => {
    const short = encodeWav([createToneBurst(0).subarray(0, 2000)], 16_000);
    const damage = fc.array(fc.tuple(fc.nat(43), fc.nat(255)), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(damage, async (changes) => {
        const bytes = short.slice();
        for (const [offset, value] of changes) bytes[offset] = value;
        const outcome = await decodePath(writeTestFile(bytes)).catch((error) => error);
        expect(outcome.name === "InputError" || outcome.channels[0].samples.length > 0).toBe(true);
      }),
      { numRuns: 150 },
    );
  });
});

describe.skipIf(!process.env.HEARSAY_SHARED)("WAV files as other programs write them", () => {
  it("decode to sound or are refused", async () => {
    const root = join(process.env.HEARSAY_SHARED, "corpus/wav-variants");
    const decoded = [];
    for (const name of readdirSync(root, { recursive: true }).filter((file) => file.endsWith(".wav"))) {
      const outcome = await decodePath(join(root, name)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.name, name).toBe("InputError");
      else decoded.push(name);
    }
    expect(decoded.filter((name) => /^(wavefile|vapi)/.test(name))).toHaveLength(11);
  });
});
