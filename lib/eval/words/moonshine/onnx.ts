import protobuf from "protobufjs";

// The part of onnx.proto that reading a model's weights and writing a small graph need.
const ModelProto = protobuf
  .parse(
    `syntax = "proto2";
    message Model { optional int32 ir_version = 1; optional Graph graph = 7; repeated Opset opset_import = 8; }
    message Opset { optional string domain = 1; optional int32 version = 2; }
    message Graph {
      repeated Node node = 1; optional string name = 2; repeated Tensor initializer = 5;
      repeated Value input = 11; repeated Value output = 12;
    }
    message Node {
      repeated string input = 1; repeated string output = 2; optional string name = 3; optional string op_type = 4;
      repeated Attribute attribute = 5; optional string domain = 7;
    }
    message Attribute {
      optional string name = 1; optional float f = 2; optional int64 i = 3; optional Graph g = 6;
      repeated int64 ints = 8; optional int32 type = 20;
    }
    message Tensor {
      repeated int32 dims = 1; optional int32 data_type = 2; repeated float float_data = 4;
      repeated int32 int32_data = 5; repeated int64 int64_data = 7; optional string name = 8;
      optional bytes raw_data = 9;
    }
    message Value { optional string name = 1; optional Type type = 2; }
    message Type { optional TensorType tensor_type = 1; }
    message TensorType { optional int32 elem_type = 1; }`,
  )
  .root.lookupType("Model");

export const ELEMENT = { float32: 1, int8: 3, int64: 7 } as const;

const ATTRIBUTE = { int: 2, ints: 7 } as const;
export const ONNX_RUNTIME_OPS = "com.microsoft";

export interface Weight {
  name?: string;
  dims: number[];
  dataType: number;
  rawData?: Uint8Array;
  floatData?: number[];
  int32Data?: number[];
  int64Data?: number[];
}

export interface PublishedGraph {
  node: { name: string; opType: string; domain: string; input: string[]; attribute: { g: PublishedGraph | null }[] }[];
  initializer: (Weight & { name: string })[];
}

export function readGraph(file: Uint8Array): PublishedGraph {
  return (ModelProto.decode(file) as unknown as { graph: PublishedGraph }).graph;
}

/** Serializes `graph` as an ONNX model. */
export function writeGraph(graph: object, opsetVersion: number): Uint8Array {
  const opsetImport = [
    { domain: "", version: opsetVersion },
    { domain: ONNX_RUNTIME_OPS, version: 1 },
  ];
  return ModelProto.encode({ irVersion: 8, opsetImport, graph }).finish();
}

type Attributes = Record<string, number | number[]>;

/** Writes an ONNX graph one operation at a time. Each method returns the name of the value that it made. */
export class GraphWriter {
  private readonly graph = { name: "graph", node: [], initializer: [], input: [], output: [] } as {
    name: string;
  } & Record<"node" | "initializer" | "input" | "output", object[]>;
  private valueCount = 0;

  input(name: string, elemType: number = ELEMENT.float32): string {
    this.graph.input.push({ name, type: { tensorType: { elemType } } });
    return name;
  }

  output(name: string, value: string, elemType: number = ELEMENT.float32): void {
    this.graph.node.push({ opType: "Identity", input: [value], output: [name] });
    this.graph.output.push({ name, type: { tensorType: { elemType } } });
  }

  constant(weight: Weight): string {
    const name = this.createValueName();
    const { dims, dataType, rawData, floatData, int32Data, int64Data } = weight;
    const data = rawData?.length ? { rawData } : { floatData, int32Data, int64Data };
    this.graph.initializer.push({ name, dims, dataType, ...data });
    return name;
  }

  addInt64Constant(...int64Data: number[]): string {
    return this.constant({ dims: [int64Data.length], dataType: ELEMENT.int64, int64Data });
  }

  addFloatConstant(dims: number[], values: Float32Array): string {
    return this.constant({ dims, dataType: ELEMENT.float32, rawData: new Uint8Array(values.buffer) });
  }

  addInt8Constant(dims: number[], values: Int8Array): string {
    return this.constant({ dims, dataType: ELEMENT.int8, rawData: new Uint8Array(values.buffer) });
  }

  op(opType: string, input: string[], attributes: Attributes = {}): string {
    const output = this.createValueName();
    this.add(opType, input, [output], attributes);
    return output;
  }

  opWithTwoOutputs(opType: string, input: string[], attributes: Attributes = {}): [string, string] {
    const outputs: [string, string] = [this.createValueName(), this.createValueName()];
    this.add(opType, input, outputs, attributes);
    return outputs;
  }

  serialize(): Uint8Array {
    return writeGraph(this.graph, 17);
  }

  /** An operation named "ort.X" is one of ONNX Runtime's own. */
  private add(name: string, input: string[], output: string[], attributes: Attributes): void {
    const opType = name.replace("ort.", "");
    const attribute = Object.entries(attributes).map(([key, value]) =>
      Array.isArray(value)
        ? { name: key, type: ATTRIBUTE.ints, ints: value }
        : { name: key, type: ATTRIBUTE.int, i: value },
    );
    this.graph.node.push({ opType, domain: opType === name ? "" : ONNX_RUNTIME_OPS, input, output, attribute });
  }

  private createValueName(): string {
    return `v${this.valueCount++}`;
  }
}
