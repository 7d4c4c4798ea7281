import type { FlagKind } from "../../flags";
import { SPEAKERS, type Speaker } from "../../span";
import type { WordsDetector } from "./detector";
import { detectInventedSpeech } from "./invented-speech";
import { detectMisheardEntity } from "./misheard-entity";
import { detectMissedSpeech } from "./missed-speech";
import { detectMisspokenEntity } from "./misspoken-entity";
import { detectPace } from "./pace";
import { detectUnplayedText } from "./unplayed-text";
import { detectWrongLanguage } from "./wrong-language";

/**
 * An input that a detector requires for a speaker. "text" is their logged text.
 */
export type WordsDetectorInput = "text" | "recognized-text";

export const WORDS_DETECTORS: {
  kind: FlagKind;
  speakers: readonly Speaker[];
  needs: WordsDetectorInput[];
  detect: WordsDetector;
}[] = [
  { kind: "misheard-entity", speakers: ["caller"], needs: ["text", "recognized-text"], detect: detectMisheardEntity },
  { kind: "misspoken-entity", speakers: ["agent"], needs: ["text", "recognized-text"], detect: detectMisspokenEntity },
  { kind: "unplayed-text", speakers: ["agent"], needs: ["text", "recognized-text"], detect: detectUnplayedText },
  { kind: "missed-speech", speakers: SPEAKERS, needs: ["text", "recognized-text"], detect: detectMissedSpeech },
  { kind: "invented-speech", speakers: ["caller"], needs: ["text", "recognized-text"], detect: detectInventedSpeech },
  { kind: "pace", speakers: ["agent"], needs: ["recognized-text"], detect: detectPace },
  { kind: "wrong-language", speakers: SPEAKERS, needs: ["text"], detect: detectWrongLanguage },
];
