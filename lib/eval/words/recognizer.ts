import type { Span } from "../span";
import type { TimedWord } from "./types";

/** One channel's speech. Nothing else is transcribed, so no text can be invented over silence. */
export interface SpeechTrack {
  /** The detected speech spans, in time order. */
  speech: Span[];
  /** The same speech, joined across short pauses. None is longer than 30 s. */
  utterances: Span[];
  /** Reads any span of the channel as 16 kHz samples. */
  read: (span: Span) => Float32Array;
}

export interface TranscriptionRequest {
  tracks: SpeechTrack[];
  /** BCP 47. */
  language: string;
  keyTerms: string[];
}

export interface Transcription {
  /** For each track, its words as written, in order and on the recording's clock. */
  words: TimedWord[][];
  cost_usd: number;
}

export interface Recognizer {
  /** Recorded with each result, such as "deepgram/nova-3". */
  model: string;
  supportsLanguage: (language: string) => boolean;
  transcribe: (request: TranscriptionRequest) => Promise<Transcription>;
}
