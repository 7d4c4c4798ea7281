import type { ThresholdSpec } from "../thresholds";

export const WORDS_THRESHOLDS = {
  misheard_confidence: {
    group: "misheard-entity",
    label: "Confidence reaches",
    unit: "%",
    default: 60,
    min: 10,
    max: 99,
  },
  misspoken_confidence: {
    group: "misspoken-entity",
    label: "Confidence reaches",
    unit: "%",
    default: 60,
    min: 10,
    max: 99,
  },
  unplayed_words: { group: "unplayed-text", label: "At least", unit: "words", default: 3, min: 1, max: 50 },
  missed_speech_ms: { group: "missed-speech", label: "Speech lasts", unit: "ms", default: 1000, min: 200, max: 30_000 },
  log_coverage: { group: "missed-speech", label: "The log covers", unit: "% of speech", default: 50, min: 1, max: 100 },
  invented_words: { group: "invented-speech", label: "At least", unit: "words", default: 1, min: 1, max: 50 },
  pace_max_wpm: { group: "pace", label: "Faster than", unit: "words/min", default: 260, min: 100, max: 600 },
  pace_min_wpm: { group: "pace", label: "Slower than", unit: "words/min", default: 70, min: 10, max: 200 },
  pace_words: { group: "pace", label: "In a turn of at least", unit: "words", default: 6, min: 2, max: 50 },
  foreign_words: { group: "wrong-language", label: "At least", unit: "words", default: 1, min: 1, max: 50 },
} satisfies Record<string, ThresholdSpec>;
