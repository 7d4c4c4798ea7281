import { join } from "node:path";
import { type InferenceSession, Tensor } from "onnxruntime-node";
import { openSession } from "../models/session";
import { ensureModel, type ProgressCallback } from "../models/store";
import { DNSMOS, DNSMOS_FILE } from "./model";
import { DNSMOS_POLYNOMIALS_MOS } from "./parameters";
import type { QualityScores } from "./types";

/** 9.01 s at 16 kHz. */
const WINDOW_SAMPLES = 144_160;

let session: InferenceSession | undefined;

/** Scores up to 9.01 s of 16 kHz audio. Less is repeated to fill the window, as the reference implementation does. */
export async function scoreWindow(samples: Float32Array, onProgress?: ProgressCallback): Promise<QualityScores> {
  session ??= await openSession(join(await ensureModel(DNSMOS, onProgress), DNSMOS_FILE));
  const window = Float32Array.from({ length: WINDOW_SAMPLES }, (_, i) => samples[i % samples.length] ?? 0);
  const [output] = Object.values(await session.run({ input_1: new Tensor(window, [1, WINDOW_SAMPLES]) }));
  const [sig = Number.NaN, bak = Number.NaN, ovrl = Number.NaN] = (output?.data ?? []) as Float32Array;
  return { sig: calibrateScore("sig", sig), bak: calibrateScore("bak", bak), ovrl: calibrateScore("ovrl", ovrl) };
}

function calibrateScore(name: keyof QualityScores, rawScore: number): number {
  const [quadratic, linear, constant] = DNSMOS_POLYNOMIALS_MOS[name];
  return quadratic * rawScore ** 2 + linear * rawScore + constant;
}
