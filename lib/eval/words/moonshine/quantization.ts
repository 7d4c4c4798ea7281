import { Tensor } from "onnxruntime-node";
import { openSession } from "../../models/session";
import { GraphWriter } from "./onnx";

const PROBE_MATRIX_SIZE = 64;
const INT8_MAX = 127;

export type EncoderQuantization = "int8" | "float32";

let encoderQuantization: EncoderQuantization | undefined;

/** The weight type of the local model's encoder on this CPU. It probes the CPU once, and needs no model files. */
export async function getEncoderQuantization(): Promise<EncoderQuantization> {
  encoderQuantization ??= (await supportsInt8MatMul()) ? "int8" : "float32";
  return encoderQuantization;
}

/**
 * Whether this CPU multiplies int8 matrices without saturation. CPUs that do (VNNI, Arm) are fastest with int8. Older
 * ones saturate each pair of products at 16 bits, which would corrupt the text without an error.
 */
async function supportsInt8MatMul(): Promise<boolean> {
  const graph = new GraphWriter();
  const matrix = graph.addInt8Constant(
    [PROBE_MATRIX_SIZE, PROBE_MATRIX_SIZE],
    new Int8Array(PROBE_MATRIX_SIZE * PROBE_MATRIX_SIZE).fill(INT8_MAX),
  );
  graph.output(
    "sums",
    graph.op("ort.DynamicQuantizeMatMul", [
      graph.input("ones"),
      matrix,
      graph.addFloatConstant([], Float32Array.of(1)),
    ]),
  );
  const session = await openSession(graph.serialize());
  const { sums } = await session.run({
    ones: new Tensor(new Float32Array(2 * PROBE_MATRIX_SIZE).fill(1), [2, PROBE_MATRIX_SIZE]),
  });
  await session.release();
  return Math.abs(Number(sums?.data[0]) - PROBE_MATRIX_SIZE * INT8_MAX) < 1;
}
