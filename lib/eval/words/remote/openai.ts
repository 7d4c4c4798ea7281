import OpenAI from "openai";
import pLimit from "p-limit";
import { z } from "zod";
import { MAX_PROVIDER_RETRIES } from "@/lib/providers/model";
import { MODEL_SAMPLE_RATE } from "../../audio/types";
import { encodeWav } from "../../audio/wav";
import { getDurationMs, type Span } from "../../span";
import { alignTokens } from "../../text/align";
import type { SpeechTrack, Transcription, TranscriptionRequest } from "../recognizer";
import type { TimedWord } from "../types";
import { computeTranscriptionCost, limitKeyTerms, readUtteranceClip, sendRecognizerRequest } from "./request";
import type { RemoteRecognizerSettings } from "./settings";

const MAX_CONCURRENT_REQUESTS = 4;

const replySchema = z.object({
  text: z.string(),
  words: z.array(z.object({ word: z.string(), start: z.number(), end: z.number() })).nullish(),
});

/** Sends one request per utterance, since most of these models return no timestamps and none supports channels. */
export async function transcribeWithOpenAi(
  request: TranscriptionRequest,
  settings: RemoteRecognizerSettings,
): Promise<Transcription> {
  // All set, or the SDK would send this server what it finds in the environment.
  const account = { apiKey: settings.api_key || "none", organization: null, project: null };
  const { transcriptions } = new OpenAI({ ...account, baseURL: settings.base_url, maxRetries: MAX_PROVIDER_RETRIES })
    .audio;
  const options = buildRequestOptions(settings.model, request);
  let cost_usd = 0;

  const transcribeOne = async (track: SpeechTrack, utterance: Span): Promise<TimedWord[]> => {
    const { samples, start_ms } = readUtteranceClip(track, utterance);
    const file = new File([encodeWav([samples], MODEL_SAMPLE_RATE)], "speech.wav", { type: "audio/wav" });
    const reply = await sendRecognizerRequest(settings, async (signal) =>
      replySchema.parse(await transcriptions.create({ ...options, file }, { signal })),
    );
    cost_usd += computeTranscriptionCost(samples.length, settings);
    const toMs = (seconds: number) => start_ms + Math.round(seconds * 1000);
    const timed = reply.words?.map(({ word, start, end }) => ({
      text: word,
      start_ms: toMs(start),
      end_ms: toMs(end),
    }));
    return applyWordTimes(estimateWordTimes(reply.text, utterance), timed ?? []);
  };

  const limit = pLimit(MAX_CONCURRENT_REQUESTS);
  try {
    const words = await Promise.all(
      request.tracks.map(async (track) =>
        (await limit.map(track.utterances, (span) => transcribeOne(track, span))).flat(),
      ),
    );
    return { words, cost_usd };
  } finally {
    // After a failure, the rest would be paid for and thrown away.
    limit.clearQueue();
  }
}

function buildRequestOptions(model: string, { language, keyTerms }: TranscriptionRequest) {
  const [code = "en"] = language.toLowerCase().split(/[-_]/);
  const terms = limitKeyTerms(keyTerms);
  const hints = model.startsWith("gpt-transcribe")
    ? { languages: [code], keywords: terms }
    : { language: code, prompt: terms.join(", ") || undefined };
  const format = /whisper/i.test(model)
    ? { response_format: "verbose_json" as const, timestamp_granularities: ["word" as const] }
    : { response_format: "json" as const };
  return { model, ...hints, ...format };
}

/** Estimates word times by dividing the utterance's duration in proportion to character counts. */
function estimateWordTimes(text: string, utterance: Span): TimedWord[] {
  const trimmed = text.trim();
  const getTimeMs = (index: number) =>
    utterance.start_ms + Math.round((getDurationMs(utterance) * index) / trimmed.length);
  return [...trimmed.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    text: word,
    start_ms: getTimeMs(index),
    end_ms: getTimeMs(index + word.length),
  }));
}

/**
 * Copies the timestamps of `timed` to `written`. The text of `timed` is unused, since it lacks the punctuation of
 * "$42.50".
 */
function applyWordTimes(written: TimedWord[], timed: TimedWord[]): TimedWord[] {
  const stripPunctuation = ({ text }: TimedWord) => ({ text: text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") });
  return alignTokens(written.map(stripPunctuation), timed.map(stripPunctuation)).flatMap(({ op, ref, hyp }) => {
    const word = written[ref];
    return op === "insertion" || !word ? [] : { ...(timed[hyp] ?? timed.at(-1) ?? word), text: word.text };
  });
}
