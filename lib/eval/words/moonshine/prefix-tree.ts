import { type InferenceSession, Tensor } from "onnxruntime-node";
import { MAX_DECODER_BATCH_TOKENS, TOP_K_TOKENS } from "../parameters";
import { DECODER_HIDDEN_SIZE, DECODER_LAYER_COUNT, VOCABULARY_SIZE } from "./decoder-graph";

const START_TOKEN = 1;
export const END_TOKEN = 2;

const KV_CACHE_INPUTS = Array.from({ length: DECODER_LAYER_COUNT }, (_, layer) => [
  `key${layer}`,
  `value${layer}`,
]).flat();
const MASKED_LOGIT = -1e9;

interface Prediction {
  /** The token's row in the key-value cache. */
  slot: number;
  getLogProbability: (token: number) => number | undefined;
  likeliest: number[];
  /** The cross-attention weight of each audio frame when predicting the next token. */
  attention: Float32Array;
}

/** A token sequence, as its last token and its parent prefix. */
export class Prefix {
  readonly length: number;
  prediction: Prediction | undefined;
  private readonly children = new Map<number, Prefix>();

  constructor(
    readonly token: number,
    readonly parent: Prefix | null,
  ) {
    this.length = parent ? parent.length + 1 : 0;
  }

  getChild(token: number): Prefix {
    const child = this.children.get(token) ?? new Prefix(token, this);
    this.children.set(token, child);
    return child;
  }

  /** Every non-empty prefix of this sequence, shortest first. */
  path(): Prefix[] {
    return this.parent ? [...this.parent.path(), this] : [];
  }

  /** The log probability of the last token. It is 0 until the parent has a prediction. */
  get logProbability(): number {
    return this.parent?.prediction?.getLogProbability(this.token) ?? 0;
  }

  get score(): number {
    return this.parent ? this.parent.score + this.logProbability : 0;
  }
}

/** "search" outputs only the `TOP_K_TOKENS` best scores at each step, and "scoring" those of the whole vocabulary. */
export type DecodingMode = "search" | "scoring";

/** The hypotheses decoded against one clip. Those with a common prefix share its computation. */
export class PrefixTree {
  readonly root = new Prefix(START_TOKEN, null);
  private slotCount = 0;
  /** One row per slot. Capacity doubles when full, which avoids an allocation at each step. */
  private kvCache = KV_CACHE_INPUTS.map(() => new Float32Array(0));

  constructor(
    private readonly decoder: InferenceSession,
    private readonly audio: Record<string, Tensor>,
    private readonly purpose: DecodingMode,
  ) {}

  getPrefix(tokens: number[]): Prefix {
    return tokens.reduce((prefix, token) => prefix.getChild(token), this.root);
  }

  /** Computes the next-token distribution of each prefix and of its ancestors. */
  async predict(prefixes: Prefix[]): Promise<void> {
    const pending = [...new Set(prefixes.flatMap((prefix) => [this.root, ...prefix.path()]))].filter(
      (prefix) => !prefix.prediction,
    );
    for (let from = 0; from < pending.length; from += MAX_DECODER_BATCH_TOKENS) {
      await this.step(pending.slice(from, from + MAX_DECODER_BATCH_TOKENS));
    }
  }

  private async step(prefixes: Prefix[]): Promise<void> {
    const count = prefixes.length;
    const total = this.slotCount + count;
    const getSlot = (prefix: Prefix) => prefix.prediction?.slot ?? this.slotCount + prefixes.indexOf(prefix);
    const mask = new Float32Array(count * total).fill(MASKED_LOGIT);
    prefixes.forEach((prefix, row) => {
      for (let ancestor: Prefix | null = prefix; ancestor; ancestor = ancestor.parent)
        mask[row * total + getSlot(ancestor)] = 0;
    });
    const createInt64Tensor = (getValue: (prefix: Prefix) => number) =>
      new Tensor("int64", BigInt64Array.from(prefixes.map(getValue), BigInt), [1, count]);

    const past = this.kvCache.map((rows, index) => [
      KV_CACHE_INPUTS[index],
      new Tensor("float32", rows.subarray(0, this.slotCount * DECODER_HIDDEN_SIZE), [
        1,
        this.slotCount,
        DECODER_HIDDEN_SIZE,
      ]),
    ]);
    const outputs = await this.decoder.run(
      {
        ...this.audio,
        ...Object.fromEntries(past),
        tokens: createInt64Tensor((prefix) => prefix.token),
        positions: createInt64Tensor((prefix) => prefix.length),
        mask: new Tensor("float32", mask, [count, total]),
      },
      ["added", "likeliest", "attention", this.purpose === "search" ? "best" : "log_probabilities"],
    );

    this.appendToCache(outputs.added?.data as Float32Array, count);
    const scores = (outputs.best ?? outputs.log_probabilities)?.data as Float32Array;
    const likeliest = Array.from(outputs.likeliest?.data as BigInt64Array, Number);
    const attention = outputs.attention?.data as Float32Array;
    const frames = attention.length / count;
    prefixes.forEach((prefix, row) => {
      const tokens = likeliest.slice(row * TOP_K_TOKENS, (row + 1) * TOP_K_TOKENS);
      prefix.prediction = {
        slot: this.slotCount + row,
        getLogProbability: (token) =>
          scores[
            this.purpose === "search" ? row * TOP_K_TOKENS + tokens.indexOf(token) : row * VOCABULARY_SIZE + token
          ],
        likeliest: tokens,
        attention: attention.subarray(row * frames, (row + 1) * frames),
      };
    });
    this.slotCount = total;
  }

  private appendToCache(added: Float32Array, count: number): void {
    const [usedLength, addedLength] = [this.slotCount * DECODER_HIDDEN_SIZE, count * DECODER_HIDDEN_SIZE];
    this.kvCache = this.kvCache.map((rows, index) => {
      const buffer = rows.length >= usedLength + addedLength ? rows : new Float32Array(2 * (usedLength + addedLength));
      if (buffer !== rows) buffer.set(rows);
      buffer.set(added.subarray(index * addedLength, (index + 1) * addedLength), usedLength);
      return buffer;
    });
  }
}
