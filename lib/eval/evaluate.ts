import { getErrorMessage } from "@/lib/shared/errors";
import type { Recording } from "./audio/types";
import type { CallLog } from "./call-log";
import type { Layer } from "./layers";
import { MEASUREMENTS_VERSION, type Measurements } from "./measurements";
import type { ProgressCallback } from "./models/store";
import { dropStaleMeasurements, PARAMETER_HASHES } from "./provenance";
import type { EvalSettings } from "./settings";
import { measureSignal } from "./signal/measure";
import type { StatedAlignment } from "./signal/types";

export interface EvaluationInput {
  /** Seeds the random sampling of calls, as for `call_share`. */
  callId: string;
  recording: Recording;
  log: CallLog | null;
  alignment: StatedAlignment;
  settings: EvalSettings;
  /** The signal layer always runs, since the other layers depend on it. */
  layers: readonly Layer[];
  /** From an earlier evaluation of the same audio. Each layer reuses the results that are still valid. */
  previous?: Measurements;
  onProgress?: ProgressCallback;
}

/** The input of each layer after the signal layer. */
export interface LayerInput extends EvaluationInput {
  measured: Measurements;
}

export type LayerCallback = (layer: Layer, measured: Measurements) => void | Promise<void>;

// Loaded on demand, so that a signal-only run does not load the recognizer's code.
const MODEL_LAYERS = {
  quality: async (input: LayerInput) => ({ quality: await (await import("./quality/measure")).measureQuality(input) }),
  words: async (input: LayerInput) => (await import("./words/measure")).measureWords(input),
};

/**
 * Runs the models, cheapest first. A layer that throws is listed in `skipped`, and the other layers' results are kept.
 */
export async function measureCall(
  { previous, ...call }: EvaluationInput,
  onLayer?: LayerCallback,
): Promise<Measurements> {
  const input = { ...call, previous: previous && dropStaleMeasurements(previous) };
  const { format, duration_ms, damage } = input.recording;
  const signal = await measureSignal(input);
  const measured: Measurements = {
    version: MEASUREMENTS_VERSION,
    parameter_hashes: PARAMETER_HASHES,
    audio: format,
    duration_ms,
    damage,
    signal,
    skipped: [],
  };
  await onLayer?.("signal", measured);

  for (const layer of ["quality", "words"] as const) {
    if (!input.layers.includes(layer)) {
      measured.skipped.push({ layer, reason: `The ${layer} layer was not asked for.` });
      continue;
    }
    try {
      Object.assign(measured, await MODEL_LAYERS[layer]({ ...input, measured }));
    } catch (error) {
      measured.skipped.push({ layer, reason: getErrorMessage(error) });
    }
    await onLayer?.(layer, measured);
  }
  return measured;
}
