import { getDurationMs, getOverlapMs, type Span, type Speaker } from "../span";
import type { QualityMeasurements, QualityScores } from "./types";

/** The scores of the windows that hold a turn's speech, each weighted by how much of it they hold. */
export function computeTurnQuality(quality: QualityMeasurements | undefined, turn: Span & { ch: Speaker }) {
  return computeWeightedScores(quality, turn.ch, (span) => getOverlapMs(span, turn));
}

export function computeSpeakerQuality(quality: QualityMeasurements | undefined, speaker: Speaker) {
  return computeWeightedScores(quality, speaker, getDurationMs);
}

function computeWeightedScores(
  quality: QualityMeasurements | undefined,
  speaker: Speaker,
  getWeight: (span: Span) => number,
): QualityScores | null {
  const sums = { sig: 0, bak: 0, ovrl: 0, weight: 0 };
  for (const { ch, spans, sig, bak, ovrl } of quality?.windows ?? []) {
    if (ch !== speaker) continue;
    const weight = spans.reduce((sum, span) => sum + getWeight(span), 0);
    sums.sig += sig * weight;
    sums.bak += bak * weight;
    sums.ovrl += ovrl * weight;
    sums.weight += weight;
  }
  if (sums.weight === 0) return null;
  const computeMean = (sum: number) => Math.round((100 * sum) / sums.weight) / 100;
  return { sig: computeMean(sums.sig), bak: computeMean(sums.bak), ovrl: computeMean(sums.ovrl) };
}
