import { toSpan } from "../../span";
import { NOISY_CALLER_MAJOR_SNR_DB, NOISY_CALLER_SATURATION_DB } from "../parameters";
import { computeConfidence, getSpeakerTurns, type SignalDetector } from "./detector";

export const detectNoisyCaller: SignalDetector = (context) =>
  getSpeakerTurns(context, "caller").flatMap((turn) => {
    const { snr_db } = turn;
    if (snr_db === null || snr_db >= context.thresholds.noisy_caller_snr_db) return [];
    const margin = `${Math.abs(snr_db).toFixed(0)} dB ${snr_db < 0 ? "below" : "above"}`;
    return {
      ...toSpan(turn),
      ch: "caller",
      severity: snr_db < NOISY_CALLER_MAJOR_SNR_DB ? "major" : "minor",
      confidence: computeConfidence(context.thresholds.noisy_caller_snr_db - snr_db, NOISY_CALLER_SATURATION_DB),
      message: `The caller is hard to hear: their voice is ${margin} the noise around it.`,
      evidence: { snr_db },
    };
  });
