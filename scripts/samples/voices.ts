import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Tensor } from "onnxruntime-node";
import { phonemize } from "phonemizer";
import { z } from "zod";
import { openSession } from "@/lib/eval/models/session";
import { buildHubUrl, ensureModel } from "@/lib/eval/models/store";

/** The rate at which all three voices speak. */
export const VOICE_RATE = 22_050;

const REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413";

/** `stretch` brings each voice to the pace of a phone conversation. */
const VOICES = {
  ljspeech: {
    path: "en/en_US/ljspeech/medium",
    id: "en_US-ljspeech-medium",
    model: { sha256: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22", bytes: 63_531_379 },
    config: { sha256: "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860", bytes: 4972 },
    stretch: 1.12,
  },
  john: {
    path: "en/en_US/john/medium",
    id: "en_US-john-medium",
    model: { sha256: "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988", bytes: 63_531_379 },
    config: { sha256: "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a", bytes: 4965 },
    stretch: 1.2,
  },
  cori: {
    path: "en/en_GB/cori/high",
    id: "en_GB-cori-high",
    model: { sha256: "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903", bytes: 114_219_352 },
    config: { sha256: "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec", bytes: 4963 },
    stretch: 1.42,
  },
};

export type PiperVoiceName = keyof typeof VOICES;

/** Speaks one sentence. */
export type PiperVoice = (sentence: string) => Promise<Float32Array>;

const piperConfigSchema = z.object({
  espeak: z.object({ voice: z.string() }),
  phoneme_id_map: z.record(z.string(), z.array(z.number())),
});

export async function openVoice(name: PiperVoiceName): Promise<PiperVoice> {
  const { path, id, model, config, stretch } = VOICES[name];
  const getHostedFile = (file: string) => ({
    name: file,
    url: buildHubUrl("rhasspy/piper-voices", REVISION, `${path}/${file}`),
  });
  const files = [
    { ...getHostedFile(`${id}.onnx`), ...model },
    { ...getHostedFile(`${id}.onnx.json`), ...config },
  ];
  const directory = await ensureModel({ id: `piper-${id}`, label: `The ${name} voice`, files }, console.error);
  const session = await openSession(join(directory, `${id}.onnx`));
  const { espeak, phoneme_id_map } = piperConfigSchema.parse(
    JSON.parse(await readFile(join(directory, `${id}.onnx.json`), "utf8")),
  );

  return async (sentence) => {
    // Piper's framing: a start mark, a pad after every symbol, an end mark.
    const symbols = `${[..."^", ...(await convertToPhonemes(sentence, espeak.voice))].join("_")}_$`;
    const ids = [...symbols].flatMap((symbol) => phoneme_id_map[symbol] ?? []);
    const { output } = await session.run({
      input: new Tensor("int64", ids, [1, ids.length]),
      input_lengths: new Tensor("int64", [ids.length]),
      // The model's two noise sources cannot be seeded, so they are off.
      scales: new Tensor("float32", [0, stretch, 0]),
    });
    if (!(output?.data instanceof Float32Array)) throw new Error(`The ${name} voice returned no audio.`);
    return output.data;
  };
}

/** Clause by clause, because the phonemizer drops the punctuation that gives a voice its intonation. */
async function convertToPhonemes(sentence: string, language: string): Promise<string> {
  const clauses: string[] = [];
  for (const [, words = "", mark] of sentence.matchAll(/([^,.?!]+)([,.?!]?)/g)) {
    clauses.push(`${(await phonemize(words, language)).join(" ")}${mark}`);
  }
  // The phonemizer stresses "fifteen" like "fifty", and then a listener cannot tell them apart either.
  return clauses.join(" ").replaceAll("fˈɪftiːn", "fɪftˈiːn");
}
