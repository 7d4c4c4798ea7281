import { createHash } from "node:crypto";
import type { Measurements, ParameterHashes } from "./measurements";
import * as qualityParameters from "./quality/parameters";
import * as signalParameters from "./signal/parameters";
import * as textParameters from "./text/parameters";
import { WORDS_MODEL } from "./words/model";
import * as wordsParameters from "./words/parameters";

const HASH_LENGTH = 8;

/** A `JSON.stringify` replacer that sorts keys, and keeps the values that JSON would reduce to `{}` or null. */
function toCanonicalJson(_key: string, value: unknown): unknown {
  if (value instanceof RegExp || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (value instanceof Set || value instanceof Map) return [...value];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Hashes the names and values in `parameters`, independent of key order. */
export function hashParameters(parameters: object): string {
  return createHash("sha256").update(JSON.stringify(parameters, toCanonicalJson)).digest("hex").slice(0, HASH_LENGTH);
}

export const PARAMETER_HASHES: ParameterHashes = {
  signal: hashParameters(signalParameters),
  quality: hashParameters(qualityParameters),
  words: hashParameters({ words: wordsParameters, text: textParameters }),
};

/**
 * Returns `previous` without the results that were computed with other parameters, or with unrecorded ones. The layers
 * reuse what remains only for identical spans of speech, so one layer's hash need not invalidate another's results.
 */
export function dropStaleMeasurements(previous: Measurements): Measurements {
  const isStale = (layer: keyof ParameterHashes) => previous.parameter_hashes?.[layer] !== PARAMETER_HASHES[layer];
  // A remote transcript is paid for, and depends on the parameters mainly through its utterances' spans, which are
  // compared before reuse. Rescoring results are never reused.
  const isLocalTranscript = previous.words?.model === WORDS_MODEL.id;
  return {
    ...previous,
    // An unknown model name makes the signal layer measure again. The other layers still need `caller_channel`.
    signal: isStale("signal") ? { ...previous.signal, model: "" } : previous.signal,
    quality: isStale("quality") ? undefined : previous.quality,
    words: isStale("words") && isLocalTranscript ? undefined : previous.words,
  };
}
