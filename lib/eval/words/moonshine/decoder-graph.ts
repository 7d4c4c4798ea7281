import { ALIGNMENT_HEAD_INDEXES, TOP_K_TOKENS } from "../parameters";
import { ELEMENT, GraphWriter, type PublishedGraph, readGraph, type Weight } from "./onnx";

/*
 * The published decoder extends one hypothesis by one token, does not output attention, and dequantizes the whole
 * embedding table at every step. These graphs run the same weights over a prefix tree in one batch, so a beam search or
 * a list of alternative hypotheses costs little more than one text. They also output cross-attention for timestamps.
 */

export const DECODER_LAYER_COUNT = 8;
export const HEAD_COUNT = 8;
export const HEAD_SIZE = 52;
export const VOCABULARY_SIZE = 32_768;
export const MAX_POSITIONS = 512;

export const DECODER_HIDDEN_SIZE = HEAD_COUNT * HEAD_SIZE;
const ROTARY_SIZE = 32;
const ROTARY_THETA = 10_000;
const ROTARY = { interleaved: 1, rotary_embedding_dim: ROTARY_SIZE, num_heads: HEAD_COUNT };
const EMBEDDING = "model.decoder.embed_tokens.weight_merged_0";

/** The value names of an 8-bit matrix and its quantization parameters. */
type QuantizedMatrix = [matrix: string, scale: string, zeroPoint: string];

interface DecoderGraphs {
  /** From the encoder's `frames` to each layer's `audio_key` and `audio_value`. Run once for an utterance. */
  memory: Uint8Array;
  /** From new `tokens`, their `positions` and a `mask` of their ancestors to each one's next-token distribution. */
  step: Uint8Array;
}

export function buildDecoderGraphs(publishedFile: Uint8Array, usesInt8: boolean): DecoderGraphs {
  const published = readGraph(publishedFile);
  return {
    memory: buildMemoryGraph(new TransformerGraphWriter(published, usesInt8)),
    step: buildStepGraph(new TransformerGraphWriter(published, usesInt8)),
  };
}

function buildMemoryGraph(graph: TransformerGraphWriter): Uint8Array {
  const frames = graph.input("frames");
  for (let layer = 0; layer < DECODER_LAYER_COUNT; layer++) {
    const keys = graph.splitHeads(graph.linear(frames, layer, "encoder_attn/k_proj"));
    graph.output(`audio_key${layer}`, graph.op("Transpose", [keys], { perm: [0, 1, 3, 2] }));
    graph.output(`audio_value${layer}`, graph.splitHeads(graph.linear(frames, layer, "encoder_attn/v_proj")));
  }
  return graph.serialize();
}

function buildStepGraph(graph: TransformerGraphWriter): Uint8Array {
  const tokens = graph.input("tokens", ELEMENT.int64);
  const positions = graph.input("positions", ELEMENT.int64);
  const mask = graph.input("mask");
  const [cos, sin] = [graph.addRotaryTable(Math.cos), graph.addRotaryTable(Math.sin)];
  const rotate = (x: string) => graph.op("ort.RotaryEmbedding", [x, positions, cos, sin], ROTARY);
  const scale = graph.addFloatConstant([], Float32Array.of(HEAD_SIZE ** -0.5));
  const [table, ...quantizationParameters] = graph.addQuantizedMatrix(EMBEDDING);
  const crossAttentions: string[] = [];
  const added: string[] = [];

  let x = graph.op("DequantizeLinear", [graph.op("Gather", [table, tokens]), ...quantizationParameters]);
  for (let layer = 0; layer < DECODER_LAYER_COUNT; layer++) {
    const project = (from: string, name: string) => graph.splitHeads(graph.linear(from, layer, name));
    const appendToCache = (name: string, rows: string) => {
      added.push(rows);
      return graph.splitHeads(graph.op("Concat", [graph.input(`${name}${layer}`), rows], { axis: 1 }));
    };
    const addAttentionOutput = (weights: string, values: string, name: string) =>
      graph.op("Add", [x, graph.linear(graph.joinHeads(graph.op("MatMul", [weights, values])), layer, name)]);

    const normalized = graph.layerNorm(x, `layers.${layer}.input_layernorm`);
    const query = graph.op("Mul", [rotate(project(normalized, "self_attn/q_proj")), scale]);
    const keys = appendToCache("key", rotate(graph.linear(normalized, layer, "self_attn/k_proj")));
    const attentionLogits = graph.op("ort.FusedMatMul", [query, keys], { transB: 1 });
    const values = appendToCache("value", graph.linear(normalized, layer, "self_attn/v_proj"));
    x = addAttentionOutput(graph.op("Softmax", [graph.op("Add", [attentionLogits, mask])]), values, "self_attn/dense");

    const crossQuery = project(graph.layerNorm(x, `layers.${layer}.post_attention_layernorm`), "encoder_attn/q_proj");
    const crossAttention = graph.op("Softmax", [
      graph.op("MatMul", [graph.op("Mul", [crossQuery, scale]), graph.input(`audio_key${layer}`)]),
    ]);
    crossAttentions.push(crossAttention);
    x = addAttentionOutput(crossAttention, graph.input(`audio_value${layer}`), "encoder_attn/dense");

    const expanded = graph.linearWithBias(graph.layerNorm(x, `layers.${layer}.final_layernorm`), layer, "up_proj");
    const [value, gate] = graph.opWithTwoOutputs("Split", [expanded], { axis: 2 });
    const gated = graph.op("Mul", [value, graph.op("Mul", [gate, graph.op("Sigmoid", [gate])])]);
    x = graph.op("Add", [x, graph.linearWithBias(gated, layer, "down_proj")]);
  }

  graph.output("added", graph.op("Concat", added, { axis: 0 }));
  const logits = graph.multiply(graph.layerNorm(x, "norm"), [
    graph.op("Transpose", [table]),
    ...quantizationParameters,
  ]);
  const logProbabilities = graph.op("LogSoftmax", [logits]);
  graph.output("log_probabilities", logProbabilities);
  const [best, likeliest] = graph.opWithTwoOutputs("TopK", [logProbabilities, graph.addInt64Constant(TOP_K_TOKENS)]);
  graph.output("best", best);
  graph.output("likeliest", likeliest, ELEMENT.int64);
  const timing = graph.op(
    "Gather",
    [graph.op("Concat", crossAttentions, { axis: 1 }), graph.addInt64Constant(...ALIGNMENT_HEAD_INDEXES)],
    {
      axis: 1,
    },
  );
  graph.output("attention", graph.op("ReduceMean", [timing], { axes: [1] }));
  return graph.serialize();
}

/** The parts of a transformer, with their weights looked up in the published graph. */
class TransformerGraphWriter extends GraphWriter {
  private readonly nodes: PublishedGraph["node"];

  constructor(
    private readonly published: PublishedGraph,
    private readonly usesInt8: boolean,
  ) {
    super();
    // The whole decoder sits inside the branches of one If.
    this.nodes = published.node[0]?.attribute.flatMap(({ g: graph }) => graph?.node ?? []) ?? [];
  }

  linear(x: string, layer: number, name: string): string {
    const node = this.nodes.find(
      (candidate) => candidate.name === `/model/decoder/layers.${layer}/${name}/MatMul_quant`,
    );
    return this.multiply(x, this.addQuantizedMatrix((node?.input[1] ?? name).replace(/_quantized$/, "")));
  }

  multiply(x: string, [matrix, scale, zeroPoint]: QuantizedMatrix): string {
    return this.op("ort.DynamicQuantizeMatMul", [x, matrix, scale, zeroPoint]);
  }

  linearWithBias(x: string, layer: number, name: string): string {
    const bias = this.constant(this.getWeight(`model.decoder.layers.${layer}.mlp.${name}.bias_merged_0`));
    return this.op("Add", [this.linear(x, layer, `mlp/${name}`), bias]);
  }

  layerNorm(x: string, name: string): string {
    return this.op("LayerNormalization", [x, this.constant(this.getWeight(`model.decoder.${name}.weight_merged_0`))]);
  }

  splitHeads(x: string): string {
    const split = this.op("Reshape", [x, this.addInt64Constant(1, -1, HEAD_COUNT, HEAD_SIZE)]);
    return this.op("Transpose", [split], { perm: [0, 2, 1, 3] });
  }

  joinHeads(x: string): string {
    return this.op("Reshape", [
      this.op("Transpose", [x], { perm: [0, 2, 1, 3] }),
      this.addInt64Constant(1, -1, DECODER_HIDDEN_SIZE),
    ]);
  }

  addRotaryTable(wave: (angle: number) => number): string {
    const pairs = ROTARY_SIZE / 2;
    const angleAt = (index: number) => Math.floor(index / pairs) * ROTARY_THETA ** (-(index % pairs) / pairs);
    const table = Float32Array.from({ length: MAX_POSITIONS * pairs }, (_, index) => wave(angleAt(index)));
    return this.addFloatConstant([MAX_POSITIONS, pairs], table);
  }

  addQuantizedMatrix(name: string): QuantizedMatrix {
    const [matrix, zeroPoint] = [this.getWeight(`${name}_quantized`), this.getWeight(`${name}_zero_point`)];
    return [this.addByteWeight(matrix), this.constant(this.getWeight(`${name}_scale`)), this.addByteWeight(zeroPoint)];
  }

  /**
   * The published weights are uint8. Subtracting 128 from them and from their zero point gives the same values in int8.
   */
  private addByteWeight(weight: Weight): string {
    if (!this.usesInt8) return this.constant(weight);
    const bytes = weight.rawData?.length ? weight.rawData : (weight.int32Data ?? []);
    const shifted = new Int8Array(bytes.length);
    for (let index = 0; index < shifted.length; index++) shifted[index] = (bytes[index] ?? 0) - 128;
    return this.addInt8Constant(weight.dims, shifted);
  }

  private getWeight(name: string): Weight {
    const weight = this.published.initializer.find((candidate) => candidate.name === name);
    if (!weight)
      throw new Error(
        `The recognizer's decoder has no weight "${name}". Delete the model's directory to download it again.`,
      );
    return weight;
  }
}
