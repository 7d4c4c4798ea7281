/*
 * Tuning constants of the words layer and the timeline.
 * This module is hashed into a report's provenance, so it exports only JSON-serializable constants and imports nothing.
 * Each comment ends with the value's origin. "Heuristic" is a value chosen by hand, with no recorded derivation.
 * NATS is a natural logarithm of a probability or of odds.
 */

// Utterance segmentation

/**
 * Speech on both sides of a shorter pause is transcribed together, since each part is context for the other.
 * Origin: heuristic.
 */
export const UTTERANCE_PAUSE_MS = 1000;
/** Longer utterances are split. Origin: the model, which slows down and skips phrases on longer input. */
export const MAX_UTTERANCE_MS = 14_000;
/**
 * An utterance's duration divided by this is the radius around its middle that is searched for a pause.
 * Origin: heuristic.
 */
export const SPLIT_SEARCH_RADIUS_DIVISOR = 3;
/**
 * A word that overlaps a speech span by less than this is not part of it, and a word this close to an utterance is
 * assigned to it.
 * Origin: heuristic.
 */
export const WORD_OVERLAP_TOLERANCE_MS = 150;

// Local recognizer: input

/** Padding before the speech. Origin: the model, which drops the first word of speech that starts immediately. */
export const CLIP_LEAD_MS = 500;
/** Padding after the speech. Origin: heuristic. */
export const CLIP_TRAIL_MS = 200;
/** Each span is normalized to this RMS amplitude, where full scale is 1. Origin: heuristic. */
export const CLIP_TARGET_RMS = 0.07;

// Local recognizer: decoding

/** Hypotheses kept at each step of the beam search. Origin: heuristic. */
export const BEAM_COUNT = 4;
/** A hypothesis that scores this far below the best is pruned. Origin: heuristic. */
export const BEAM_PRUNING_THRESHOLD_NATS = 3;
/** Most probable next tokens that the decoder returns for each prefix. Origin: heuristic. */
export const TOP_K_TOKENS = 8;
/**
 * Tokens in one decoder run. It bounds memory, since each token's output covers the whole vocabulary.
 * Origin: heuristic.
 */
export const MAX_DECODER_BATCH_TOKENS = 128;
/**
 * A hypothesis with more tokens for its duration is a decoding loop.
 * Origin: speech. Fast dictation, written with a comma and a space after each digit, stays below it.
 */
export const MAX_TOKENS_PER_SECOND = 12;
/** Added to the limit that `MAX_TOKENS_PER_SECOND` gives, for very short utterances. Origin: heuristic. */
export const TOKEN_LIMIT_MARGIN_TOKENS = 6;
/** A speech span this long with no token in it was skipped by the decoder. Origin: speech. Such a span holds a word. */
export const MIN_SKIPPED_PHRASE_MS = 600;

// Local recognizer: word timestamps

/**
 * Cross-attention heads, numbered across all layers, that best track the audio of the current token.
 * Origin: the model.
 */
export const ALIGNMENT_HEAD_INDEXES = [34, 36, 44, 45, 48, 49, 52];
/** Delay from the start of a token's audio to the peak of its attention. Origin: the model. */
export const ATTENTION_PEAK_LAG_MS = 70;

// Remote recognizers

/** Audio sent on each side of an utterance, which keeps the quiet onset and decay of a word. Origin: heuristic. */
export const REMOTE_CLIP_MARGIN_MS = 150;
/**
 * Total length of the key terms in a request.
 * Origin: Deepgram accepts 500 tokens, and a rare word takes a token for every 2 or 3 letters.
 */
export const MAX_KEY_TERMS_CHARACTERS = 1000;
/**
 * Utterances of each channel in a request: at most about 10 minutes of speech, which bounds memory and latency.
 * Origin: heuristic.
 */
export const DEEPGRAM_BATCH_UTTERANCES = 40;
/** Silence inserted between utterances, so that no word spans two. Origin: heuristic. */
export const DEEPGRAM_UTTERANCE_GAP_MS = 250;

// Alignment of logged lines to speech: search. Costs and rewards are in MATCHES, the reward for one matching token.

/** Typical duration of a spoken word. Origin: speech, at about 180 words a minute. */
export const TYPICAL_WORD_MS = 330;
/**
 * A line is searched for this far on each side of the positions that its words and its timestamp suggest.
 * Origin: heuristic.
 */
export const ALIGNMENT_SEARCH_RADIUS_TOKENS = 80;
/** Reward for pairing a logged token with an equal recognized token. Origin: it defines the unit. */
export const TOKEN_MATCH_REWARD_MATCHES = 1;
/** Reward for pairing a logged token with speech that has no text. Origin: heuristic. */
export const UNTRANSCRIBED_TOKEN_REWARD_MATCHES = 0.4;
/** Reward for pairing a logged token with a different recognized token. Origin: heuristic. */
export const TOKEN_MISMATCH_REWARD_MATCHES = 0.1;
/** Reward for aligning a line to any speech. Origin: heuristic. */
export const ALIGNED_LINE_REWARD_MATCHES = 0.9;
/** Cost of a speech token inside a line that no logged token is paired with. Origin: heuristic. */
export const EXTRA_TOKEN_COST_MATCHES = 0.1;
/** Cost of a line boundary inside continuous speech. Origin: heuristic. */
export const BOUNDARY_IN_SPEECH_COST_MATCHES = 0.5;
/** Cost of a line boundary at a pause inside an utterance. Origin: heuristic. */
export const BOUNDARY_AT_PAUSE_COST_MATCHES = 0.25;
/** Cost of a line boundary between utterances less than `FREE_BOUNDARY_PAUSE_MS` apart. Origin: heuristic. */
export const BOUNDARY_AT_UTTERANCE_COST_MATCHES = 0.125;
/** Minimum gap between two tokens of an utterance that counts as a pause. Origin: heuristic. */
export const MIN_BOUNDARY_PAUSE_MS = 200;
/** A line boundary between utterances at least this far apart has no cost. Origin: heuristic. */
export const FREE_BOUNDARY_PAUSE_MS = 600;
/** Cost of a pause between two utterances inside one line. Origin: heuristic. */
export const PAUSE_COST_MATCHES_PER_SECOND = 0.4;
/** Upper limit on the cost of one such pause. Origin: heuristic. */
export const MAX_PAUSE_COST_MATCHES = 0.9;
/** Maximum pause between the digit groups of a redacted number. Origin: heuristic. */
export const MAX_REDACTED_PAUSE_MS = 3000;
/**
 * A line is extended to the end of its utterance by at most this much.
 * Origin: speech. It covers "no, sorry, I mean fifteen milligrams".
 */
export const MAX_TRAILING_TOKENS = 7;

// Alignment of logged lines to speech: timestamp error model

/** Default and minimum timestamp error that has no logarithmic cost. Origin: heuristic. */
export const MIN_TIMESTAMP_TOLERANCE_MS = 700;
/** A line needs this many matching tokens to be a sample of the log's timestamp lag. Origin: heuristic. */
export const MIN_LAG_SAMPLE_MATCHED_TOKENS = 3;
/** With fewer samples, the default error model is used. Origin: heuristic. */
export const MIN_LAG_SAMPLE_COUNT = 3;
/** Quantile of the lags' absolute deviation from their median that estimates the jitter. Origin: heuristic. */
export const JITTER_QUANTILE = 0.75;
/** Tolerance as a multiple of the jitter. Origin: heuristic. */
export const TIMESTAMP_TOLERANCE_JITTER_RATIO = 2;
/** An error beyond the tolerance costs log(1 + excess / this). Origin: heuristic. */
export const TIMESTAMP_COST_SCALE_MS = 1000;
/** Scale of a small linear cost, which prefers the nearest speech within the tolerance. Origin: heuristic. */
export const TIMESTAMP_TIEBREAK_MS_PER_MATCH = 1e6;

// Lines with no aligned speech

/** Maximum estimated duration of such a line. Origin: heuristic. */
export const MAX_UNALIGNED_LINE_MS = 5000;
/** Its duration is estimated from at least this many tokens. Origin: heuristic. */
export const MIN_UNALIGNED_LINE_TOKENS = 2;
/**
 * Size of the window, starting at a line with no timestamp, that is searched for the next aligned line.
 * Origin: heuristic.
 */
export const UNTIMED_LOOKAHEAD_LINES = 10;

// Discrepancies between a line and the recognized text

/** Maximum duration of the played part of a word that was cut off. Origin: heuristic. */
export const MAX_TRUNCATED_WORD_MS = 450;
/**
 * Recognized tokens before a cut that may be aligned by chance to the same words later in the line.
 * Origin: heuristic.
 */
export const MAX_MISALIGNED_TAIL_TOKENS = 2;
/** Alignment steps on each side of an entity in which other errors are counted. Origin: heuristic. */
export const NEARBY_ERROR_RADIUS_STEPS = 3;

// Rescoring

/** Words scored after a hypothesis, which show whether it consumed the right audio. Origin: heuristic. */
export const RESCORING_SUFFIX_WORDS = 2;
/** A discrepancy whose utterances total more than this is not rescored. Origin: heuristic. */
export const MAX_RESCORING_AUDIO_MS = 30_000;
/** Tokens by which a candidate advances before the candidates are ranked again. Origin: heuristic. */
export const SCORING_STRIDE_TOKENS = 4;
/**
 * A candidate this far below a finished one is pruned, and one this far below the best unfinished one is deferred.
 * Origin: heuristic.
 */
export const SCORING_BEAM_WIDTH_NATS = 1.5;
/** A hypothesis this far below the recognized text is not scored to its end. Origin: heuristic. */
export const RESCORING_PRUNING_THRESHOLD_NATS = 45;
/** Margins are divided by this. Origin: the model, which is overconfident. */
export const RESCORING_TEMPERATURE_DIVISOR = 1.3;
/** Stored margins are clamped to plus or minus this. Origin: heuristic. */
export const MAX_MARGIN_NATS = 12;
/** Leading words of an absent run that are scored. Origin: heuristic. */
export const MAX_RESCORED_ABSENT_WORDS = 6;
/**
 * Near values are rendered in the style and context of this many best renderings of the logged value.
 * Origin: heuristic.
 */
export const MAX_NEAR_VALUE_STYLE_COUNT = 2;
/** Near values that are scored in full for each such rendering. Origin: heuristic. */
export const MAX_NEAR_VALUE_COUNT = 3;
/**
 * A near value is scored in full only if its advantage over the logged value, at their first differing token, exceeds
 * this.
 * Origin: heuristic.
 */
export const MIN_NEAR_VALUE_ADVANTAGE_NATS = -1;

// Prior penalties. An alternative hypothesis is accepted when its log-likelihood exceeds the logged text's by more than
// its penalty. The penalty is low for a common confusion of live recognizers, and high for a typical error of the local
// one.

/** Fifteen for fifty, or a confusable letter such as M for N. Origin: heuristic. */
export const COMMON_CONFUSION_PENALTY_NATS = 1.6;
/** F for S or S for X, which narrowband audio barely distinguishes. Origin: heuristic. */
export const NARROWBAND_CONFUSION_PENALTY_NATS = 3;
/** Any other digit, number, day or unit. Origin: heuristic. */
export const OTHER_VALUE_PENALTY_NATS = 4;
/** A name that sounds different. Origin: heuristic. */
export const OTHER_NAME_PENALTY_NATS = 5.5;
/** Any other letter. Origin: heuristic. */
export const OTHER_LETTER_PENALTY_NATS = 6.5;
/** One inserted or deleted character or word. Origin: heuristic. */
export const OTHER_LENGTH_PENALTY_NATS = 6.5;
/** A name with the same Double Metaphone code and a different first vowel. Origin: heuristic. */
export const SAME_CONSONANTS_PENALTY_NATS = 8;
/** A name with the same Double Metaphone code and the same first vowel. Origin: heuristic. */
export const HOMOPHONE_PENALTY_NATS = 16;
/**
 * Words that are not an entity. It also caps the penalty of a value that is not a name or an address.
 * Origin: heuristic.
 */
export const UNRELATED_PENALTY_NATS = 13;
/** The hypothesis that logged words are absent from the audio. Origin: heuristic. */
export const ABSENCE_PENALTY_NATS = 9;
/** Added for each other error near the entity, which shows that recognition is unreliable there. Origin: heuristic. */
export const NEARBY_ERROR_PENALTY_NATS = 2;
/** Added for each nat of the recognized name's negative log probability. Origin: heuristic. */
export const NAME_SURPRISAL_PENALTY_RATIO = 2;
/**
 * Added for a proper noun or key term, which is usually a rare word that the model does not know.
 * Origin: heuristic.
 */
export const RARE_WORD_PENALTY_NATS = 3;

// Interpretation

/**
 * Cap on the confidence of a rescoring result, since even a wide margin comes from one small model.
 * Origin: heuristic.
 */
export const MAX_RESCORING_CONFIDENCE = 0.99;
/** A channel with more lines than this and no speech is treated as not recorded. Origin: heuristic. */
export const MAX_SILENT_CHANNEL_LINES = 3;
/**
 * A reference that covers this fraction of the caller's words is treated as a transcript of the whole call.
 * Origin: heuristic.
 */
export const MIN_FULL_REFERENCE_FRACTION = 0.8;
/**
 * Words other than backchannels that make a sound a barge-in. Fewer may be a misrecognized vocalization.
 * Origin: heuristic.
 */
export const MIN_BARGE_IN_WORDS = 3;
/** Minimum agent speech without a line for a `transcript-differs` finding. Origin: heuristic. */
export const MIN_TRANSCRIPT_MISSING_MS = 2000;
/** Minimum word error rate for that finding. Two working recognizers may differ by less. Origin: heuristic. */
export const MIN_TRANSCRIPT_ERROR_RATE = 0.15;

// Faint lines: logged lines whose speech the signal layer did not detect

/** Audio examined on each side of the logged span. Origin: heuristic. */
export const FAINT_TIMESTAMP_TOLERANCE_MS = 400;
/** Maximum audio examined for a line. Origin: the model, as for `MAX_UTTERANCE_MS`. */
export const MAX_FAINT_WINDOW_MS = 14_000;
/** Frame length for measuring power: 50 ms at 16 kHz. Origin: heuristic. */
export const FAINT_FRAME_SAMPLES = 800;
/** Quantile of the frame powers that estimates the peak. Origin: heuristic. */
export const FAINT_PEAK_QUANTILE = 0.9;
/** Quantile of the frame powers that estimates the background. Origin: heuristic. */
export const FAINT_BACKGROUND_QUANTILE = 0.2;
/** Peak power must exceed background power by this factor (6 dB) for the audio to be transcribed. Origin: heuristic. */
export const MIN_FAINT_POWER_RATIO = 4;
/** An agent line this short is accepted on signal power alone. Origin: heuristic. */
export const MAX_FAINT_AGENT_LINE_TOKENS = 2;
/** More than this fraction of the line's tokens must be recognized. Origin: heuristic. */
export const MIN_FAINT_MATCH_FRACTION = 2 / 3;

// Language identification

/** Minimum number of distinct words. With fewer, a name or a loanword would decide the language. Origin: heuristic. */
export const MIN_LANGUAGE_ID_WORDS = 3;
/** Margin by which another language must outscore the call's, on the detector's scale of 0 to 1. Origin: heuristic. */
export const MIN_LANGUAGE_MARGIN_SCORE = 0.25;
/** If this fraction of each speaker's sentences is foreign, the call is in another language. Origin: heuristic. */
export const PREVAILING_LANGUAGE_FRACTION = 0.7;
/** A line with more than this fraction of its tokens recognized is in the call's language. Origin: heuristic. */
export const CONFIRMED_LINE_MATCH_FRACTION = 0.8;
/**
 * Weight of a non-Latin letter relative to a Latin one, since Latin script uses more letters for the same content.
 * Origin: heuristic.
 */
export const NON_LATIN_LETTER_WEIGHT_RATIO = 2;

// Detector: wrong-language

/** Word count at which the flag's confidence reaches its maximum. Origin: heuristic. */
export const WRONG_LANGUAGE_CONFIDENCE_SCALE_WORDS = 6;

// Detector: invented-speech

/** Minimum speech for each logged word. Origin: speech. No word is spoken faster. */
export const MIN_SPOKEN_WORD_MS = 90;
/** A line this long is a phrase. A shorter one may be a misrecognized noise. Origin: heuristic. */
export const MIN_INVENTED_PHRASE_WORDS = 3;
/** Confidence for a phrase, or a line with an entity. Origin: heuristic. */
export const INVENTED_PHRASE_CONFIDENCE = 0.9;
/** Confidence for any other line. Origin: heuristic. */
export const INVENTED_WORD_CONFIDENCE = 0.7;
/** Subtracted when the line has no timestamp. Origin: heuristic. */
export const INVENTED_UNTIMED_DISCOUNT_CONFIDENCE = 0.1;

// Detector: missed-speech

/** Unlogged speech on both sides of a shorter pause is one omission. Origin: heuristic. */
export const MISSED_SPEECH_MERGE_GAP_MS = 1500;
/** Shorter pauses count toward an omission's duration. Origin: heuristic. */
export const MISSED_SPEECH_CONTINUITY_GAP_MS = 400;
/** Confidence rises with the number of tokens above this. Origin: heuristic. */
export const MISSED_SPEECH_CONFIDENCE_OFFSET_TOKENS = 2;
/** Tokens above the offset at which the flag's confidence reaches its maximum. Origin: heuristic. */
export const MISSED_SPEECH_CONFIDENCE_SCALE_TOKENS = 6;
/** Speech with this fraction of its tokens in a nearby agent line is a replay of that line. Origin: heuristic. */
export const MIN_REPLAY_MATCH_FRACTION = 0.7;
/** Maximum distance to that line. Origin: heuristic. */
export const REPLAY_SEARCH_RADIUS_MS = 4000;

// Detector: unplayed-text

/** Minimum rescoring confidence that the words are absent. Origin: heuristic. */
export const MIN_ABSENCE_CONFIDENCE = 0.6;
/** Confidence for a line with no aligned speech. Origin: heuristic. */
export const UNALIGNED_LINE_ABSENCE_CONFIDENCE = 0.9;
/** A flag extends this far on each side of the missing words, so that the cut is audible. Origin: heuristic. */
export const UNPLAYED_FLAG_MARGIN_MS = 1500;
/** With this many words absent, the caller missed a whole statement and the flag is major. Origin: heuristic. */
export const MAJOR_UNPLAYED_WORDS = 8;
/** A tone this close to the line explains the absence. Origin: heuristic. */
export const UNPLAYED_TONE_MARGIN_MS = 300;
/** A line that ends this close to the end of the recording was cut by the recording. Origin: heuristic. */
export const UNPLAYED_RECORDING_END_MARGIN_MS = 100;

// Detector: pace

/** Longer pauses are excluded from the speaking time. Origin: heuristic. */
export const MAX_PACE_PAUSE_MS = 1000;
/**
 * Minimum speaking time of a turn.
 * Origin: speech. In less time, a set phrase such as "how can I help you" exceeds any limit.
 */
export const MIN_PACE_SPEECH_MS = 1500;
/** Relative deviation from the limit at which the flag's confidence reaches its maximum. Origin: heuristic. */
export const PACE_CONFIDENCE_SCALE_FRACTION = 0.25;
