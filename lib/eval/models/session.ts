import { availableParallelism } from "node:os";
import { InferenceSession } from "onnxruntime-node";

/** The thread count for one model. Workers that share a machine each set their own in HEARSAY_THREADS. */
export function getInferenceThreadCount(): number {
  return Number(process.env.HEARSAY_THREADS) || Math.min(4, availableParallelism());
}

/** `model` is a file path or a serialized graph. */
export function openSession(
  model: string | Uint8Array,
  options: InferenceSession.SessionOptions = {},
): Promise<InferenceSession> {
  // The two overloads of `create` take the same options, but TypeScript will not pick between them for a union.
  return InferenceSession.create(model as string, {
    intraOpNumThreads: getInferenceThreadCount(),
    interOpNumThreads: 1,
    logSeverityLevel: 3,
    // Idle threads would otherwise busy-wait, and take CPU time from the web process.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
    ...options,
  });
}
