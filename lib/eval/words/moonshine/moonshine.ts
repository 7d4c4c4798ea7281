import { LRUCache } from "lru-cache";
import type { Tensor } from "onnxruntime-node";
import type { ProgressCallback } from "../../models/store";
import { findOverlappingSpans } from "../../signal/spans";
import { getDurationMs, type Span } from "../../span";
import { isEnglish } from "../../text/normalize";
import { WORDS_MODEL } from "../model";
import { MAX_TOKENS_PER_SECOND, MIN_SKIPPED_PHRASE_MS, TOKEN_LIMIT_MARGIN_TOKENS } from "../parameters";
import type { Recognizer, SpeechTrack, Transcription, TranscriptionRequest } from "../recognizer";
import type { TimedWord } from "../types";
import { runBeamSearch } from "./beam-search";
import { buildModelInput } from "./clip";
import { loadMoonshineNetwork, type MoonshineNetwork } from "./network";
import type { DecodingMode, Prefix, PrefixTree } from "./prefix-tree";
import { HypothesisScorer } from "./scorer";
import { type AttendedWord, computeWordTimes } from "./word-times";

/** Encoder outputs are cached for rescoring. This holds about 15 minutes of speech. */
const CACHE_BYTES = 64 * 2 ** 20;

/** The local recognizer, for one call. It loads the model only when there is speech to transcribe. */
export class Moonshine implements Recognizer {
  readonly model = WORDS_MODEL.id;
  private readonly tracks: SpeechTrack[] = [];
  private readonly encoderCache = new LRUCache<string, Tensor>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (frames) => frames.size * Float32Array.BYTES_PER_ELEMENT,
  });

  constructor(private readonly onProgress?: ProgressCallback) {}

  supportsLanguage(language: string): boolean {
    return isEnglish(language);
  }

  async transcribe({ tracks }: Pick<TranscriptionRequest, "tracks">): Promise<Transcription> {
    const words: TimedWord[][] = [];
    for (const track of tracks) {
      const trackWords: TimedWord[] = [];
      for (const utterance of track.utterances) trackWords.push(...(await this.transcribeSpan(track, utterance)));
      words.push(trackWords);
    }
    return { words, cost_usd: 0 };
  }

  async transcribeSpan(track: SpeechTrack, span: Span): Promise<TimedWord[]> {
    const network = await loadMoonshineNetwork(this.onProgress);
    const maxTokens = TOKEN_LIMIT_MARGIN_TOKENS + (MAX_TOKENS_PER_SECOND * getDurationMs(span)) / 1000;
    const text = await runBeamSearch(await this.createPrefixTree(network, track, [span], "search"), maxTokens);
    const { words, tokenTimestamps } = computeWordTimes(text ? groupTokensIntoWords(network, text) : [], span);

    // The model sometimes loops, or ends at a pause. Splitting the span before the skipped speech fixes both.
    const parts = findOverlappingSpans(track.speech, span);
    const isSkipped = (part: Span) =>
      getDurationMs(part) >= MIN_SKIPPED_PHRASE_MS &&
      !tokenTimestamps.some((ms) => ms >= part.start_ms && ms < part.end_ms);
    const splitIndex = Math.max(1, parts.findIndex(isSkipped));
    const [before, after] = [parts[splitIndex - 1], parts[splitIndex]];
    if (!before || !after || !parts.some(isSkipped)) return words;
    return [
      ...(await this.transcribeSpan(track, { start_ms: span.start_ms, end_ms: before.end_ms })),
      ...(await this.transcribeSpan(track, { start_ms: after.start_ms, end_ms: span.end_ms })),
    ];
  }

  /** A scorer for the audio of `spans`, concatenated without the pauses between them. */
  async createScorer(track: SpeechTrack, spans: Span[]): Promise<HypothesisScorer> {
    const network = await loadMoonshineNetwork(this.onProgress);
    return new HypothesisScorer(network, await this.createPrefixTree(network, track, spans, "scoring"));
  }

  private async createPrefixTree(
    network: MoonshineNetwork,
    track: SpeechTrack,
    spans: Span[],
    purpose: DecodingMode,
  ): Promise<PrefixTree> {
    if (!this.tracks.includes(track)) this.tracks.push(track);
    const key = [this.tracks.indexOf(track), ...spans.flatMap(({ start_ms, end_ms }) => [start_ms, end_ms])].join();
    const frames = this.encoderCache.get(key) ?? (await network.encode(buildModelInput(track, spans)));
    this.encoderCache.set(key, frames);
    return network.createPrefixTree(frames, purpose);
  }
}

function groupTokensIntoWords(network: MoonshineNetwork, ended: Prefix): AttendedWord[] {
  const words: Prefix[][] = [];
  for (const prefix of ended.path().slice(0, -1)) {
    if (network.startsWord(prefix.token) || words.length === 0) words.push([]);
    words.at(-1)?.push(prefix);
  }
  const isSpoken = ({ token }: Prefix) => /[\p{L}\p{N}]/u.test(network.detokenize([token]));
  return words
    .map((prefixes) => ({
      text: network.detokenize(prefixes.map(({ token }) => token)).trim(),
      attention: prefixes.filter(isSpoken).flatMap(({ parent }) => parent?.prediction?.attention ?? []),
    }))
    .filter(({ attention }) => attention.length > 0);
}
