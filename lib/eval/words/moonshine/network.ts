import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { Tensor } from "onnxruntime-node";
import { openSession } from "../../models/session";
import { ensureModel, type ProgressCallback } from "../../models/store";
import { MOONSHINE_FILES, WORDS_MODEL } from "../model";
import { buildDecoderGraphs } from "./decoder-graph";
import { quantizeEncoder } from "./encoder-graph";
import { type DecodingMode, PrefixTree } from "./prefix-tree";
import { getEncoderQuantization } from "./quantization";

/** Moonshine's loaded encoder, decoder and tokenizer. */
export interface MoonshineNetwork {
  encode: (clip: Float32Array) => Promise<Tensor>;
  /** An empty prefix tree for an encoded clip. */
  createPrefixTree: (frames: Tensor, purpose: DecodingMode) => Promise<PrefixTree>;
  tokenize: (text: string) => number[];
  detokenize: (tokens: number[]) => string;
  startsWord: (token: number) => boolean;
}

let networkPromise: Promise<MoonshineNetwork> | undefined;

/** Loaded once per process. A failure is not cached, so the next call retries the download. */
export function loadMoonshineNetwork(onProgress?: ProgressCallback): Promise<MoonshineNetwork> {
  networkPromise ??= createNetwork(onProgress).catch((error) => {
    networkPromise = undefined;
    throw error;
  });
  return networkPromise;
}

async function createNetwork(onProgress?: ProgressCallback): Promise<MoonshineNetwork> {
  const directory = await ensureModel(WORDS_MODEL, onProgress);
  const getFilePath = (part: keyof typeof MOONSHINE_FILES) => join(directory, MOONSHINE_FILES[part].name);
  const tokenizer = new Tokenizer(JSON.parse(await readFile(getFilePath("tokenizer"), "utf8")), {});
  const usesInt8 = (await getEncoderQuantization()) === "int8";
  const graphs = buildDecoderGraphs(await readFile(getFilePath("decoder")), usesInt8);
  const encoder = await openSession(
    usesInt8 ? quantizeEncoder(await readFile(getFilePath("encoder"))) : getFilePath("encoder"),
  );
  const memory = await openSession(graphs.memory);
  const step = await openSession(graphs.step);
  return {
    encode: async (clip) => {
      const outputs = await encoder.run({ input_values: new Tensor("float32", clip, [1, clip.length]) });
      return outputs.last_hidden_state as Tensor;
    },
    createPrefixTree: async (frames, purpose) => new PrefixTree(step, await memory.run({ frames }), purpose),
    tokenize: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
    detokenize: (tokens) =>
      tokenizer.decode(tokens, { skip_special_tokens: true, clean_up_tokenization_spaces: false }),
    startsWord: (token) => tokenizer.id_to_token(token)?.startsWith("▁") ?? false,
  };
}
