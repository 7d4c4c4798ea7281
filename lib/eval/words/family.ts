import type { HealthFinding } from "../signal/types";

/** Recognizers of one family were trained alike, so they tend to make the same mistakes. */
const FAMILIES: Record<string, RegExp> = {
  Moonshine: /moonshine/i,
  Deepgram: /deepgram|\bnova\b|\bflux\b/i,
  Whisper: /whisper/i,
  "GPT-4o": /gpt-?4o/i,
  Parakeet: /parakeet|canary/i,
  Voxtral: /voxtral/i,
};

function findModelFamily(model: string): string | undefined {
  return Object.keys(FAMILIES).findLast((family) => FAMILIES[family]?.test(model));
}

export function checkRecognizerFamily(model: string, liveModel: string | undefined): HealthFinding[] {
  const family = findModelFamily(model);
  if (!liveModel || (liveModel !== model && (!family || family !== findModelFamily(liveModel)))) return [];
  const message = `The live recogniser (${liveModel}) and the independent one (${model}) are of one family, so they may agree on a mistake.`;
  return [{ kind: "same-recogniser-family", message }];
}
