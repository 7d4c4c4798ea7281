import { ZodError } from "zod";
import { describeProviderFailure, MALFORMED_REPLY_MESSAGE } from "@/lib/providers/failure";
import { MODEL_SAMPLE_RATE } from "../../audio/types";
import { expandSpan, type Span } from "../../span";
import { MAX_KEY_TERMS_CHARACTERS, REMOTE_CLIP_MARGIN_MS } from "../parameters";
import type { SpeechTrack } from "../recognizer";
import type { RemoteRecognizerSettings } from "./settings";

/** An utterance with its margins, as it is sent. */
export interface UtteranceClip {
  start_ms: number;
  samples: Int16Array;
}

export function readUtteranceClip(track: SpeechTrack, utterance: Span): UtteranceClip {
  const span = expandSpan(utterance, REMOTE_CLIP_MARGIN_MS);
  const samples = Int16Array.from(track.read(span), (sample) => Math.max(-1, Math.min(1, sample)) * 32_767);
  return { start_ms: span.start_ms, samples };
}

export function computeTranscriptionCost(samples: number, { usd_per_minute }: RemoteRecognizerSettings): number {
  return (samples / MODEL_SAMPLE_RATE / 60) * usd_per_minute;
}

/** The leading terms that fit in `MAX_KEY_TERMS_CHARACTERS`. Commas are removed, since they would split a term. */
export function limitKeyTerms(terms: string[]): string[] {
  let characterCount = 0;
  return terms
    .map((term) => term.replace(/\s*,\s*/g, " "))
    .filter((term) => {
      characterCount += term.length + 1;
      return characterCount <= MAX_KEY_TERMS_CHARACTERS;
    });
}

/** Sends one request with a timeout of `timeout_s`. A thrown error contains neither the API key nor any speech. */
export async function sendRecognizerRequest<Reply>(
  settings: RemoteRecognizerSettings,
  send: (signal: AbortSignal) => Promise<Reply>,
): Promise<Reply> {
  const signal = AbortSignal.timeout(Math.round(settings.timeout_s * 1000));
  try {
    return await send(signal);
  } catch (error) {
    const reason =
      error instanceof ZodError ? MALFORMED_REPLY_MESSAGE : describeProviderFailure(error, signal.aborted).reason;
    throw new Error(`The recogniser (${settings.provider}/${settings.model}) gave no transcript. ${reason}`);
  }
}
