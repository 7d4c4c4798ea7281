import { DeepgramClient, DeepgramError } from "@deepgram/sdk";
import { z } from "zod";
import { MAX_PROVIDER_RETRIES } from "@/lib/providers/model";
import { MODEL_SAMPLE_RATE } from "../../audio/types";
import { encodeWav } from "../../audio/wav";
import { DEEPGRAM_BATCH_UTTERANCES, DEEPGRAM_UTTERANCE_GAP_MS } from "../parameters";
import type { Transcription, TranscriptionRequest } from "../recognizer";
import type { TimedWord } from "../types";
import {
  computeTranscriptionCost,
  limitKeyTerms,
  readUtteranceClip,
  sendRecognizerRequest,
  type UtteranceClip,
} from "./request";
import type { RemoteRecognizerSettings } from "./settings";

const PAUSE_SAMPLES = (MODEL_SAMPLE_RATE * DEEPGRAM_UTTERANCE_GAP_MS) / 1000;
const SAMPLES_PER_MS = MODEL_SAMPLE_RATE / 1000;

const wordSchema = z.object({
  word: z.string(),
  punctuated_word: z.string().optional(),
  start: z.number(),
  end: z.number(),
});
const channelSchema = z.object({ alternatives: z.array(z.object({ words: z.array(wordSchema).default([]) })) });

/** One channel's concatenated utterances, with the offset of each in `samples`. */
interface PackedChannel {
  samples: Int16Array;
  clips: (UtteranceClip & { offset: number })[];
}

/** Sends only detected speech, with one channel per speaker. */
export async function transcribeWithDeepgram(
  { tracks, language, keyTerms }: TranscriptionRequest,
  settings: RemoteRecognizerSettings,
): Promise<Transcription> {
  const { api_key, base_url, model, timeout_s } = settings;
  // Never left unset, or the SDK would send a key that it finds in the environment.
  const { media } = new DeepgramClient({ apiKey: api_key || "none", baseUrl: base_url || undefined }).listen.v1;
  const options = {
    model,
    language,
    punctuate: true,
    // Older models refuse key terms.
    keyterm: /^(?:nova-2|nova$|enhanced|base|whisper)/.test(model) ? undefined : limitKeyTerms(keyTerms),
    mip_opt_out: true,
  };

  const words = tracks.map((): TimedWord[] => []);
  let cost_usd = 0;
  for (let from = 0; tracks.some((track) => track.utterances.length > from); from += DEEPGRAM_BATCH_UTTERANCES) {
    const packedChannels = tracks.flatMap((track, index) => {
      const clips = track.utterances
        .slice(from, from + DEEPGRAM_BATCH_UTTERANCES)
        .map((span) => readUtteranceClip(track, span));
      return clips.length > 0 ? [{ ...packClips(clips), index }] : [];
    });
    const wav = encodeWav(
      packedChannels.map((packedChannel) => packedChannel.samples),
      MODEL_SAMPLE_RATE,
    );
    const { results } = await sendRecognizerRequest(settings, async (abortSignal) => {
      const reply = await media
        .transcribeFile(
          wav,
          { ...options, multichannel: packedChannels.length > 1 },
          { abortSignal, timeoutInSeconds: timeout_s + 1, maxRetries: MAX_PROVIDER_RETRIES },
        )
        .catch(throwWithStatus);
      return z
        .object({ results: z.object({ channels: z.array(channelSchema).length(packedChannels.length) }) })
        .parse(reply);
    });
    for (const [channel, packedChannel] of packedChannels.entries()) {
      for (const word of results.channels[channel]?.alternatives[0]?.words ?? [])
        words[packedChannel.index]?.push(toRecordingTime(word, packedChannel));
    }
    cost_usd += computeTranscriptionCost(
      packedChannels.length * Math.max(...packedChannels.map((packedChannel) => packedChannel.samples.length)),
      settings,
    );
  }
  return { words, cost_usd };
}

/** Copies `statusCode` to `status`, the property that the other SDKs use. */
function throwWithStatus(error: unknown): never {
  throw error instanceof DeepgramError ? Object.assign(error, { status: error.statusCode }) : error;
}

function packClips(clips: UtteranceClip[]): PackedChannel {
  const samples = new Int16Array(clips.reduce((sum, clip) => sum + clip.samples.length + PAUSE_SAMPLES, 0));
  let next = 0;
  return {
    samples,
    clips: clips.map((clip) => {
      const offset = next;
      samples.set(clip.samples, offset);
      next += clip.samples.length + PAUSE_SAMPLES;
      return { ...clip, offset };
    }),
  };
}

function toRecordingTime(word: z.infer<typeof wordSchema>, { clips }: PackedChannel): TimedWord {
  const middle = ((word.start + word.end) / 2) * MODEL_SAMPLE_RATE;
  const clip = clips.findLast(({ offset }) => offset - PAUSE_SAMPLES / 2 <= middle);
  const { start_ms = 0, offset = 0, samples = [] } = clip ?? {};
  const toMs = (seconds: number) =>
    start_ms + Math.round(Math.min(samples.length, Math.max(0, seconds * MODEL_SAMPLE_RATE - offset)) / SAMPLES_PER_MS);
  return { text: word.punctuated_word ?? word.word, start_ms: toMs(word.start), end_ms: toMs(word.end) };
}
