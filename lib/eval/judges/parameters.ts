// The judges' tuning constants. A value was chosen by hand, and not fitted to data, unless its comment gives a source.
// The defaults that an admin can change are in settings.ts. Client components import this file.

// Clips. A change to these changes the audio that is sent, so cached answers no longer match.

/** The duration that a pairwise clip is extended to, if the agent speaks that long. */
export const MIN_CLIP_MS = 10_000;
/** The maximum duration of a pairwise clip. */
export const MAX_CLIP_MS = 20_000;
/** The maximum duration of the voice audit's clip: 13 MB in base64, below Google's smallest documented request limit. */
export const MAX_AUDIT_CLIP_MS = 300_000;
/** The minimum duration of speech from which a voice is judged. */
export const MIN_JUDGED_SPEECH_MS = 3000;
/** Padding on each side of a turn, which keeps its low-level onset and decay. */
export const TURN_PADDING_MS = 80;
/** The silence inserted between a clip's spans. */
export const CLIP_GAP_MS = 300;
/** The fade at each end of a span. A cut without one clicks, which a judge would attribute to the voice. */
export const CLIP_FADE_MS = 10;

// Reference selection. A candidate's score is these terms plus its `shared_words_ratio`, which is from 0 to 1.

/** Added for the same voice and subtracted for a different one. It exceeds the other terms combined. */
export const VOICE_MATCH_SCORE = 2;
/** Added for a clip that a reviewer marked, to break a near tie. */
export const MARKED_REFERENCE_SCORE = 0.15;
/** Below this `shared_words_ratio`, audio models tend to compare the words instead of the sound. */
export const SAME_WORDS_RATIO = 0.6;

// Requests

/** The time limit of one request, including its retries. */
export const REQUEST_TIMEOUT_MS = 60_000;
/** Per call. */
export const MAX_CONCURRENT_REQUESTS = 4;
/** The longest timeline, as JSON, that the text judge accepts: about 100,000 tokens, or six hours of speech. */
export const MAX_TIMELINE_CHARACTERS = 400_000;
/** A tool call's name, arguments, result and error are each truncated to this in the text judge's timeline. */
export const MAX_TOOL_TEXT_CHARACTERS = 4000;
/** The text judge's output limit, including thinking, is the base plus an amount for each criterion. */
export const TEXT_BASE_OUTPUT_TOKENS = 6000;
export const TEXT_OUTPUT_TOKENS_PER_CRITERION = 300;
/** The audio judges' output limits, including thinking. */
export const MAX_PAIRWISE_OUTPUT_TOKENS = 3000;
export const MAX_AUDIT_OUTPUT_TOKENS = 4000;
/** The faults kept from a voice audit. Its response schema states the same number to the model. */
export const MAX_AUDIT_FAULT_COUNT = 5;

// Cost estimates

/** Gemini's rate for audio input. */
export const AUDIO_TOKENS_PER_SECOND = 32;
/** The safety factor on audio tokens when budget is reserved for a request. */
export const AUDIO_TOKEN_CEILING_FACTOR = 1.25;
/** For JSON, which has fewer bytes per token than prose. */
export const BYTES_PER_TOKEN = 3.5;
/** The expected output of a request is its thinking plus its rationales. */
export const THINKING_TOKENS_PER_REQUEST = 500;
export const TOKENS_PER_RATIONALE = 100;
/** The voice audit's rationale and faults, counted in rationales. */
export const AUDIT_RATIONALE_COUNT = 2;

// Rules

/** The highest word error rate at which recognized text still matches a phrase. */
export const MAX_PHRASE_ERROR_RATIO = 0.25;
/**
 * A logged phrase counts as inaudible when at least this many words, and more than this fraction of them, are
 * unconfirmed. A recognizer often misses one or two words, especially names, but rarely most of a sentence.
 */
export const MIN_UNCONFIRMED_WORDS = 3;
export const MAX_UNCONFIRMED_WORD_FRACTION = 0.5;
/** The maximum distance between an aligned line and its speech. */
export const LINE_ALIGNMENT_TOLERANCE_MS = 500;
/** Untranscribed speech shorter than this is assumed to contain no rule's phrase. */
export const MIN_PHRASE_SPEECH_MS = 1000;
/** The span of a missing-phrase flag, from the start of the call, when the agent has no speech. */
export const FALLBACK_FLAG_DURATION_MS = 5000;
/** The duration assigned to an event that has none, so that it can be drawn and played. */
export const INSTANT_EVENT_DURATION_MS = 1000;
/** The shortest reply that can form a loop by itself. Acknowledgments such as "okay" legitimately repeat. */
export const MIN_LOOP_REPLY_WORDS = 4;
/** The maximum number of replies or tool calls in one iteration of a loop. */
export const MAX_LOOP_PERIOD_STEPS = 3;
/** A tool's error is truncated to this in a flag. */
export const MAX_TOOL_ERROR_CHARACTERS = 200;

// The `confidence` of each flag, from 0 to 1

export const FAILED_CRITERION_CONFIDENCE = 0.7;
/** A delivery flag whose `shared_words_ratio` is at least `SAME_WORDS_RATIO`, and one below it. */
export const SAME_WORDS_DELIVERY_CONFIDENCE = 0.75;
export const DIFFERENT_WORDS_DELIVERY_CONFIDENCE = 0.55;
/** A required phrase that was spoken after its deadline. */
export const LATE_PHRASE_CONFIDENCE = 0.9;
/** A required phrase that was logged but not played in full. */
export const UNPLAYED_PHRASE_CONFIDENCE = 0.9;
/** A required phrase that was logged but not recognized in the audio. */
export const INAUDIBLE_PHRASE_CONFIDENCE = 0.6;
/** A required phrase that is absent, when all of the agent's text is from the log. */
export const MISSING_PHRASE_CONFIDENCE = 0.9;
/** A forbidden phrase in text from the log. */
export const FORBIDDEN_PHRASE_CONFIDENCE = 0.95;
/** A missing or forbidden phrase, when the result depends on recognized text. */
export const RECOGNIZED_PHRASE_CONFIDENCE = 0.7;
export const TOOL_ERROR_CONFIDENCE = 0.95;
export const SLOW_TOOL_CONFIDENCE = 0.95;
export const REPLY_LOOP_CONFIDENCE = 0.85;
export const TOOL_LOOP_CONFIDENCE = 0.7;
