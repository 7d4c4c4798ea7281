// The tuning constants of the signal layer and of validation. The thresholds that users set are in thresholds.ts.
// This module is hashed into each report's provenance: it exports only JSON-serializable constants and imports nothing.
//
// A name ends in its unit. DB is a difference of levels and DBFS a level; FRAMES are `FRAME_MS` long; NATS are natural
// logarithms of a likelihood ratio or of odds; a RATIO is a multiplier or divisor; a FRACTION is from 0 to 1.
// A comment ends in the value's origin:
//   Empirical: set by hand while developing against the benchmark corpus (docs/benchmarks.md), with no derivation.
//   Speech, Physics, Telephony: approximates a property of speech, of acoustics, or of telephone networks and codecs.

// ---- Decoding and file damage (audio/decode.ts, audio/audio-file.ts) ----

/**
 * A longer jump in packet timestamps is lost audio, and is filled with silence so that later audio keeps its time.
 * Empirical.
 */
export const DECODE_MAX_JITTER_MS = 100;
/** Shortfall against the header's duration that is attributed to codec padding and rounding. Empirical. */
export const DECODE_MAX_DURATION_ERROR_MS = 1000;
/** Decode errors closer than this are one damaged span. Empirical. */
export const DECODE_DAMAGE_JOIN_GAP_MS = 1000;
/** Shortest damaged span. A single bad packet is the header of a second file appended to the first. Empirical. */
export const DECODE_MIN_DAMAGE_MS = 50;
/**
 * A raw stream's stated duration within this multiple of size / bit rate is FFmpeg's estimate, not a header's.
 * Empirical.
 */
export const DECODE_ESTIMATED_DURATION_RATIO = 1.02;

// ---- Envelope and background level (envelope.ts, track.ts) ----

/** Length of one envelope frame, and so the time resolution of speech edges. Empirical. */
export const FRAME_MS = 10;
/**
 * Smallest 16-bit magnitude that counts as clipped. Mu-law peaks at 0.98 of full scale, and is often stored as plain
 * PCM. Telephony.
 */
export const CLIPPED_SAMPLE_MIN_LSB = 32_100;
/** A frame with less of full-scale power is not searched for clipped samples. Empirical. */
export const CLIPPED_FRAME_MIN_POWER_FRACTION = 0.02;
/** Hop of the search for a span's loudest window. Empirical. */
export const LOUDEST_WINDOW_HOP_FRAMES = 5;
/** Floor of the smoothed level. Variation below it comes from the codec, not the speaker. Empirical. */
export const SMOOTH_FLOOR_DBFS = -65;
/** Length of the blocks whose minimum level is the background. Empirical. */
export const BACKGROUND_BLOCK_FRAMES = 10;
/** Radius of the search for that minimum. Empirical. */
export const BACKGROUND_RADIUS_BLOCKS = 15;

// ---- Correlation, pitch and frequency (waveform.ts) ----

/** Rate to which correlations are decimated, which is enough to estimate them at any lag. Empirical. */
export const CORRELATION_SAMPLES_PER_MS = 4;
/** Window of the pitch autocorrelation: two of the longest periods. Speech. */
export const PITCH_WINDOW_MS = 30;
/** Pitch periods searched, from 400 Hz down to 71 Hz. Speech. */
export const PITCH_PERIOD_RANGE_MS = [2.5, 14] as const;
/** A best lag this close to the shortest period is low-frequency noise, not pitch. Empirical. */
export const PITCH_MIN_PERIOD_MARGIN_MS = 0.25;
/** Lowest frequency searched for a tone: mains hum. Physics. */
export const TONE_MIN_FREQUENCY_HZ = 50;
/** End of that search: the Nyquist frequency of 8 kHz audio. Telephony. */
export const TONE_MAX_FREQUENCY_HZ = 4000;
/** Resolution of that search. Empirical. */
export const TONE_FREQUENCY_STEP_HZ = 10;

// ---- Energy gate and VAD batching (vad.ts) ----

/** Lower bound of the energy gate's threshold: nothing quieter is speech. Empirical. */
export const SOUND_MIN_THRESHOLD_DBFS = -60;
/** Upper bound of that threshold: anything louder may be speech, whatever the background. Empirical. */
export const SOUND_MAX_THRESHOLD_DBFS = -42;
/** Between those bounds, the threshold's height above the background. Empirical. */
export const SOUND_BACKGROUND_MARGIN_DB = 8;
/** Runs above the threshold that are closer than this are one sound. Empirical. */
export const SOUND_JOIN_GAP_MS = 350;
/** Shortest sound that is passed to the VAD. Empirical. */
export const SOUND_MIN_MS = 60;
/** Chunks in one inference batch. Empirical. */
export const VAD_BATCH_CHUNK_COUNT = 64;
/** Longer sounds are split into chunks that can share a batch. A step is Silero's 32 ms. Empirical. */
export const VAD_MAX_CHUNK_STEPS = 200;
/** Overlap with the previous chunk, which restores the model's recurrent state. Empirical. */
export const VAD_WARM_UP_STEPS = 16;
/** Audio added to each side of a sound. Empirical. */
export const VAD_PADDING_STEPS = 3;
/**
 * Chunks this long run at 8 kHz, which costs about half as much and is as accurate on phrases, but misses isolated
 * words. Empirical.
 */
export const VAD_MIN_NARROWBAND_CHUNK_MS = 1200;

// ---- Speech segmentation (speech.ts) ----

/** Speech probability that a run must reach for `VAD_MIN_ONSET_MS` to be accepted. Empirical. */
export const VAD_ONSET_PROBABILITY = 0.8;
/** Speech probability below which a run ends. Empirical. */
export const VAD_OFFSET_PROBABILITY = 0.3;
/** Speech probability from which a run that was not accepted is tested for pitch. Empirical. */
export const VAD_CANDIDATE_PROBABILITY = 0.12;
/** Total time at `VAD_ONSET_PROBABILITY` that accepts a run. Empirical. */
export const VAD_MIN_ONSET_MS = 120;
/** Shortest run that is tested for pitch. Empirical. */
export const VAD_MIN_CANDIDATE_MS = 60;
/** A shorter silence is part of the speech around it. Empirical. */
export const SPEECH_MIN_PAUSE_MS = 200;
/** Shortest span of speech. Empirical. */
export const SPEECH_MIN_MS = 70;
/** Short, isolated speech this far below the speaker's median level is another source in the room. Empirical. */
export const SPEECH_FAINT_DROP_DB = 24;
/** Speech this long is kept however faint. Empirical. */
export const SPEECH_FAINT_MAX_MS = 1000;
/** Faint speech this close to other accepted speech is kept. Empirical. */
export const SPEECH_FAINT_NEIGHBOR_RADIUS_MS = 500;
/** Length of the windows whose median is the speaker's level. Empirical. */
export const SPEECH_LEVEL_WINDOW_MS = 500;
/** Level assumed for a speaker with no full window: quiet telephone speech. Empirical. */
export const SPEECH_DEFAULT_LEVEL_DBFS = -30;
/** A candidate this far below the speaker's median level is rejected. Empirical. */
export const CANDIDATE_MAX_DROP_DB = 12;
/** A candidate this far below that level is quiet. Empirical. */
export const CANDIDATE_QUIET_DROP_DB = 5;
/** Pitch strength required of a quiet candidate. Empirical. */
export const CANDIDATE_QUIET_PITCH_CORRELATION = 0.7;
/** Pitch strength required of a candidate at full level. Empirical. */
export const CANDIDATE_PITCH_CORRELATION = 0.42;
/** Pitch strength required of one at full level that reaches `VAD_OFFSET_PROBABILITY`. Empirical. */
export const CANDIDATE_PROBABLE_PITCH_CORRELATION = 0.33;
/** Audio on each side of a candidate that its level is compared with. Empirical. */
export const WORD_CONTEXT_MS = 200;
/** Height of an isolated word above that audio. Empirical. */
export const WORD_MIN_CONTRAST_DB = 10;
/** Length of the windows in which a candidate is searched for a vowel. Empirical. */
export const VOWEL_WINDOW_MS = 30;
/** Hop between those windows. Empirical. */
export const VOWEL_HOP_MS = 20;
/** Windows searched. Empirical. */
export const VOWEL_MAX_WINDOW_COUNT = 40;
/** A voiced window is within this of the candidate's level. Empirical. */
export const VOWEL_MAX_DROP_DB = 6;
/** Voiced windows that make a candidate a word. Empirical. */
export const VOWEL_MIN_WINDOW_COUNT = 4;

// ---- Speech edges and noise level (edges.ts) ----

/** Speech starts and ends where it comes within this of its own peak. Empirical. */
export const EDGE_MAX_DROP_DB = 33;
/** Minimum height of the edge threshold above the noise. Empirical. */
export const EDGE_NOISE_MARGIN_DB = 6;
/** With less, noise masks soft sounds and the VAD's edges bound the search. Empirical. */
export const EDGE_MIN_PEAK_TO_NOISE_DB = 22;
/** How far past the VAD's edges the waveform is searched. Empirical. */
export const EDGE_SEARCH_RADIUS_MS = 400;
/** Typical closure before a stop consonant such as "p" or "t". Speech. */
export const EDGE_CLOSURE_MS = 100;
/** Longest such closure, as in a slow "six". Speech. */
export const EDGE_MAX_CLOSURE_MS = 230;
/** A shorter isolated sound is a click. Empirical. */
export const EDGE_MIN_SOUND_MS = 30;
/** Shortest release or leading syllable that extends speech across a long closure. Empirical. */
export const EDGE_MIN_EXTENSION_MS = 60;
/**
 * A shorter release, as of a final "k", must exceed the threshold by this, or the result would depend on the codec.
 * Empirical.
 */
export const EDGE_RELEASE_MARGIN_DB = 3;
/** An unstressed syllable comes within this of the peak, and a breath does not. Empirical. */
export const EDGE_SYLLABLE_MAX_DROP_DB = 25;
/** In noise, how far past the VAD's edges the waveform is searched. Empirical. */
export const NOISY_EDGE_SEARCH_RADIUS_MS = 60;
/** In noise, the window over which the level is averaged. Empirical. */
export const NOISY_EDGE_WINDOW_MS = 60;
/** Height of a loud window above the noise. Empirical. */
export const NOISY_EDGE_MARGIN_DB = 3;
/** Speech starts this far into the first loud window. Empirical. */
export const NOISY_EDGE_START_INSET_MS = 20;
/** Speech ends this far before the end of the last loud window. Empirical. */
export const NOISY_EDGE_END_INSET_MS = 10;
/** Audio on each side of a span that is included in its noise estimate. Empirical. */
export const NOISE_SEARCH_RADIUS_MS = 500;
/** Length of the blocks of that estimate. Empirical. */
export const NOISE_BLOCK_MS = 50;
/** Quantile of block power that is the noise level of a short span. Empirical. */
export const NOISE_MAX_QUANTILE = 0.15;
/** In a long span, the noise level has about this many blocks below it. Empirical. */
export const NOISE_QUIET_BLOCK_COUNT = 4;

// ---- Cut-off speech (describe-speech.ts) ----

/** A fall this large within `CUT_OFF_ABRUPT_FALL_FRAMES` is faster than a voice decays. Empirical. */
export const CUT_OFF_ABRUPT_FALL_DB = 35;
/** Duration of that fall. Empirical. */
export const CUT_OFF_ABRUPT_FALL_FRAMES = 2;
/** Minimum level before that fall. Empirical. */
export const CUT_OFF_ABRUPT_MIN_DBFS = -55;
/** How far past the end of speech that fall is searched for. Empirical. */
export const CUT_OFF_ABRUPT_SEARCH_MS = 80;
/**
 * If this fraction of a channel's other endings are abrupt, it has a noise gate and abruptness is ignored. Empirical.
 */
export const CUT_OFF_MAX_ABRUPT_FRACTION = 0.35;
/** The final part of a span whose level is examined. Empirical. */
export const CUT_OFF_TAIL_MS = 20;
/** The reference level is the span's, or the speaker's median less this, whichever is higher. Empirical. */
export const CUT_OFF_MEDIAN_MARGIN_DB = 3;
/** A tail within this of the reference level ends at full level. Empirical. */
export const CUT_OFF_MAX_TAIL_DROP_DB = 8;
/** Start of the silence that must follow such a tail, from the end of speech. Empirical. */
export const CUT_OFF_SILENCE_START_MS = 10;
/** End of that silence. Empirical. */
export const CUT_OFF_SILENCE_END_MS = 70;
/** Depth of that silence below the tail. Empirical. */
export const CUT_OFF_SILENCE_DROP_DB = 25;
/** Speech that ends this close to the end of the recording is not marked as cut off. Empirical. */
export const CUT_OFF_RECORDING_END_MARGIN_MS = 100;

// ---- Background voices (ambience.ts) ----

/** Length of the windows whose levels are compared. Empirical. */
export const AMBIENCE_WINDOW_MS = 500;
/** A quieter background is not classified as speech, so it needs no handling. Empirical. */
export const AMBIENCE_MIN_DBFS = -56;
/** Quantile of window levels that is the background's floor. Empirical. */
export const AMBIENCE_FLOOR_QUANTILE = 0.15;
/** Windows within this of the floor hold only the background. Empirical. */
export const AMBIENCE_RANGE_DB = 5;
/** Background windows required. Empirical. */
export const AMBIENCE_MIN_WINDOW_COUNT = 8;
/** Quantile of their frame levels that is the background's peak level. Empirical. */
export const AMBIENCE_CEILING_QUANTILE = 0.98;
/** Steady noise peaks about 2 dB above its mean, and the VAD already rejects it. Voices peak far higher. Empirical. */
export const AMBIENCE_MIN_FLUCTUATION_DB = 4;
/** With less between the speaker's level and the background's peaks, level cannot separate them. Empirical. */
export const AMBIENCE_MIN_SEPARATION_DB = 8;
/** A foreground sound has a core this far above the background's peaks. Empirical. */
export const AMBIENCE_CORE_MARGIN_DB = 3;
/** Shortest such core, and the gap below which runs above the peaks are joined. Empirical. */
export const AMBIENCE_MIN_CORE_MS = 40;
/** Soft sounds between two cores this close belong to the speaker. Empirical. */
export const AMBIENCE_MAX_CORE_GAP_MS = 200;
/** Margin added to each side of a foreground sound. Empirical. */
export const AMBIENCE_EDGE_MARGIN_MS = 20;

// ---- Crosstalk (crosstalk.ts) ----

/** A louder frame is not crosstalk. Empirical. */
export const CROSSTALK_MAX_DBFS = -46;
/** Crosstalk is at least this far below the other channel. Empirical. */
export const CROSSTALK_MIN_LOSS_DB = 24;
/** Level from which the other channel's frames are tested for crosstalk. Empirical. */
export const CROSSTALK_SOURCE_MIN_DBFS = -25;
/** Lowest level at which crosstalk is detected. Empirical. */
export const CROSSTALK_MIN_DBFS = -62;
/** Height above the background at which crosstalk is detected. Empirical. */
export const CROSSTALK_BACKGROUND_MARGIN_DB = 6;
/**
 * Crosstalk must be detected in more of the tested frames than this. Otherwise faint sound is the speaker's own.
 * Empirical.
 */
export const CROSSTALK_MIN_FRAME_FRACTION = 0.15;

// ---- Tones (tones.ts) ----

/** Block length that averages out the beat of two tones and the ripple of a looped packet. Empirical. */
export const TONE_BLOCK_MS = 120;
/** Level change between adjacent blocks below which they are steady. Empirical. */
export const TONE_MAX_LEVEL_CHANGE_DB = 1.5;
/** Shortest steady run that is tested for periodicity. Empirical. */
export const TONE_MIN_MS = 360;
/** Any period of 60 ms or less has a multiple in this range, and no voice holds its phase so long. Physics. */
export const TONE_LAG_RANGE_MS = [180, 240] as const;
/** Autocorrelation from which a waveform is periodic. Empirical. */
export const TONE_MIN_CORRELATION = 0.8;
/** Length of the window that finds the lag. Empirical. */
export const TONE_PROBE_MS = 40;
/** Step at which a run is tested at that lag. Empirical. */
export const TONE_STEP_FRAMES = 2;
/** Periodic parts closer than this are one. Empirical. */
export const TONE_JOIN_GAP_STEPS = 3;
/** Lower bound of the level threshold. A quieter tone is line hum. Empirical. */
export const TONE_MIN_THRESHOLD_DBFS = -50;
/** Upper bound of the level threshold. Empirical. */
export const TONE_MAX_THRESHOLD_DBFS = -35;
/** Quantile of block levels that is the channel's floor. Empirical. */
export const TONE_FLOOR_QUANTILE = 0.02;
/** Height of the threshold above that floor. A tone that is always present is line hum. Empirical. */
export const TONE_FLOOR_MARGIN_DB = 12;
/** Length of the window in which a tone's frequency is measured. Empirical. */
export const TONE_FREQUENCY_WINDOW_MS = 100;

// ---- Echo measurement (echoes.ts) ----

/** Longest delay searched. Empirical. */
export const ECHO_MAX_DELAY_MS = 900;
/** Length of the windows in which the delay is searched. Empirical. */
export const ECHO_WINDOW_MS = 1000;
/** Hop between those windows. Empirical. */
export const ECHO_HOP_MS = 500;
/** Shortest source sound that is searched. Empirical. */
export const ECHO_MIN_SOURCE_MS = 300;
/** A window is searched only if the receiving channel has sound for its length divided by this. Empirical. */
export const ECHO_WINDOW_TO_SOUND_MAX_RATIO = 2;
/**
 * Envelope correlation that proposes a delay. It is no proof: two simultaneous speakers can reach it for a second.
 * Empirical.
 */
export const ECHO_CANDIDATE_ENVELOPE_CORRELATION = 0.7;
/** Each envelope is floored this far below its peak. Empirical. */
export const ECHO_ENVELOPE_RANGE_DB = 25;
/** Waveform correlation over `ECHO_WINDOW_MS` that confirms an echo. Empirical. */
export const ECHO_MIN_WAVEFORM_CORRELATION = 0.45;
/** Length of the window that refines the delay to one sample. Empirical. */
export const ECHO_PROBE_MS = 150;
/** How much earlier than the estimated delay an echo may start. Empirical. */
export const ECHO_DELAY_TOLERANCE_FRAMES = 2;
/** Envelope correlation that confirms an echo whose waveform a room or a codec has decorrelated. Empirical. */
export const ECHO_MIN_ENVELOPE_CORRELATION = 0.85;
/** Duration over which that correlation must hold. Empirical. */
export const ECHO_ENVELOPE_WINDOW_MS = 2500;
/** An echo is quieter than its source by at least this. Empirical. */
export const ECHO_MIN_LOSS_DB = 2;
/** The loss is measured on source frames within this of their peak. Empirical. */
export const ECHO_LOSS_RANGE_DB = 12;
/** How far past the delayed source an echo may extend. Empirical. */
export const ECHO_TAIL_MS = 200;
/** Reverberation decay of the predicted echo level. Empirical. */
export const ECHO_DECAY_DB_PER_FRAME = 1.5;
/** Source frames whose peak predicts one frame of echo. Empirical. */
export const ECHO_SOURCE_PEAK_FRAMES = 3;
/** The predicted level is at least this far above the background. Empirical. */
export const ECHO_BACKGROUND_MARGIN_DB = 3;
/** Sound this far above the predicted echo level is speech during the echo (double talk). Empirical. */
export const DOUBLE_TALK_MIN_EXCESS_DB = 7;
/** Shortest run above that level. Empirical. */
export const DOUBLE_TALK_MIN_RUN_MS = 50;
/** Runs closer than this are one. Empirical. */
export const DOUBLE_TALK_JOIN_GAP_MS = 400;
/** Shortest double talk, after joining. Empirical. */
export const DOUBLE_TALK_MIN_MS = 120;

// ---- Music and noise (non-speech.ts) ----

/** Shortest passage of music. Empirical. */
export const MUSIC_MIN_MS = 2000;
/** Sounds closer than this are one passage. Empirical. */
export const MUSIC_JOIN_GAP_MS = 500;
/** Distinct tone frequencies that make a passage music. Empirical. */
export const MUSIC_MIN_NOTE_COUNT = 3;
/** Audio between tones that the pitch test needs. Empirical. */
export const MUSIC_MIN_NON_TONE_MS = 1000;
/** The pitch test needs the passage's length divided by this to lie between tones. Empirical. */
export const MUSIC_PASSAGE_TO_NON_TONE_MAX_RATIO = 4;
/** Windows tested for pitch. Empirical. */
export const MUSIC_PROBE_COUNT = 12;
/** Length of each. Empirical. */
export const MUSIC_PROBE_MS = 30;
/** Pitch strength above which a window is pitched. Empirical. */
export const MUSIC_PITCH_CORRELATION = 0.7;
/** In music, at least one window in this many is pitched. Empirical. */
export const MUSIC_PROBE_TO_PITCHED_MAX_RATIO = 4;
/** Shorter "speech" between two passages is a VAD false positive. An announcement over music is longer. Empirical. */
export const MUSIC_MAX_FALSE_SPEECH_MS = 1500;
/** Shortest noise burst. Empirical. */
export const NOISE_BURST_MIN_MS = 100;
/** A quieter sound would neither fill a silence nor stop an agent. Empirical. */
export const NON_SPEECH_MIN_DBFS = -42;

// ---- Dropout measurement (dropouts.ts) ----

/** Shortest dropout measured. Empirical. */
export const DROPOUT_MIN_MS = 20;
/** Longest gap between speech spans that is searched. Empirical. */
export const DROPOUT_MAX_MS = 1000;
/** Highest level inside a dropout, relative to the surrounding speech. Empirical. */
export const DROPOUT_MAX_RELATIVE_DB = -22;
/** Lowest level on each side of a dropout, relative to the surrounding speech. Empirical. */
export const DROPOUT_EDGE_MIN_RELATIVE_DB = -12;
/** How far before a dropout that level is read. Empirical. */
export const DROPOUT_EDGE_LOOKBACK_FRAMES = 2;
/** Fall required at an edge where the voice is at the surrounding speech's level. Empirical. */
export const DROPOUT_FALL_DB = 25;
/** Additional fall required per dB that the voice is softer, since noise gates cut soft sounds. Empirical. */
export const DROPOUT_FALL_DB_PER_DB = 1.5;
/** Fall required however loud the voice. Empirical. */
export const DROPOUT_MIN_FALL_DB = 20;
/** Radius of the search for the exact edge. Empirical. */
export const DROPOUT_EDGE_SEARCH_RADIUS_MS = 15;
/** Window outside an edge whose level is the voice's. Empirical. */
export const DROPOUT_EDGE_OUTER_MS = 8;
/** Start of the window inside an edge. Empirical. */
export const DROPOUT_EDGE_INNER_START_MS = 2;
/** End of that window. Empirical. */
export const DROPOUT_EDGE_INNER_END_MS = 10;
/** Floor of both windows' levels. Empirical. */
export const DROPOUT_FLOOR_DBFS = -70;

// ---- Repeat measurement (repeats.ts) ----

/** Length of the windows that are compared with earlier audio. Empirical. */
export const REPEAT_WINDOW_MS = 400;
/** Shortest lag searched. Empirical. */
export const REPEAT_MIN_LAG_MS = 150;
/** Longest lag searched. Empirical. */
export const REPEAT_MAX_LAG_MS = 15_000;
/** Shortest repeat measured. Empirical. */
export const REPEAT_MIN_MS = 600;
/** Mean level difference per frame below which two windows are compared as waveforms. Empirical. */
export const REPEAT_MAX_ENVELOPE_DIFFERENCE_DB = 1.5;
/** Summed difference at which a lag is pruned, before the allowance per frame. Empirical. */
export const REPEAT_PRUNING_BASE_DB = 6;
/** That allowance, as a multiple of `REPEAT_MAX_ENVELOPE_DIFFERENCE_DB`. Empirical. */
export const REPEAT_PRUNING_RATIO = 2;
/** Lags this close are the same match. Empirical. */
export const REPEAT_SAME_LAG_FRAMES = 2;
/** Mean difference by which a longer lag must beat a shorter one. Empirical. */
export const REPEAT_LONGER_LAG_PENALTY_DB = 0.6;
/** Length of the window that refines the lag to one sample. Empirical. */
export const REPEAT_PROBE_MS = 100;
/** A copy stays above this through a lossy codec. A word spoken twice is far below it. Empirical. */
export const REPEAT_MIN_CORRELATION = 0.75;
/** Step at which a match is extended. Empirical. */
export const REPEAT_STEP_MS = 40;
/** A step this far below the window's peak is silence, and is not compared. Empirical. */
export const REPEAT_QUIET_DROP_DB = 22;
/** Silence that ends the extension. Empirical. */
export const REPEAT_MAX_QUIET_MS = 1500;
/** Mismatched steps that end the extension. Empirical. */
export const REPEAT_MAX_MISMATCH_COUNT = 4;
/** Level difference below which a mismatch may be a fricative that a codec has decorrelated. Empirical. */
export const REPEAT_SAME_LEVEL_DB = 3;
/** Weight of such a mismatch. Empirical. */
export const REPEAT_SAME_LEVEL_MISMATCH_FRACTION = 0.5;
/** A repeat whose sounds are all shorter is concatenated words. Empirical. */
export const REPEAT_MAX_WORD_MS = 1000;
/** Silence that separates those words. Empirical. */
export const REPEAT_WORD_GAP_MS = 40;
/** Lowest level of a word. Empirical. */
export const REPEAT_WORD_MIN_DBFS = -70;
/** Height of a word above the background. Empirical. */
export const REPEAT_WORD_BACKGROUND_MARGIN_DB = 6;

// ---- Shared and silent channels (health/shared-channel.ts, health/silence.ts) ----

/** Length of the windows in which the two channels are compared. Empirical. */
export const SHARED_PROBE_MS = 20;
/** Limit on their number. Empirical. */
export const SHARED_MAX_PROBE_COUNT = 3000;
/** A window that is quieter on both channels is ignored. Empirical. */
export const SHARED_PROBE_MIN_DBFS = -45;
/** A copy stays above this through a lossy codec. Empirical. */
export const SHARED_MIN_CORRELATION = 0.9;
/** Identical channels correlate in more of the windows than this. Empirical. */
export const SHARED_MIN_PROBE_FRACTION = 0.9;
/** A wider range of left-right balance means that the speakers are panned apart. Empirical. */
export const SHARED_MAX_BALANCE_RANGE_DB = 5;
/** Lower end of that range. Empirical. */
export const SHARED_BALANCE_LOW_QUANTILE = 0.1;
/** Upper end of that range. Empirical. */
export const SHARED_BALANCE_HIGH_QUANTILE = 0.9;
/** A copy this much quieter is crosstalk onto a channel whose own speaker says little. Empirical. */
export const SHARED_MAX_IMBALANCE_DB = 13;
/**
 * In a shorter recording one speaker may say nothing, so a channel is silent only if it has no sound at all. Empirical.
 */
export const SILENT_CHANNEL_MIN_RECORDING_MS = 15_000;

// ---- Log timestamp model (health/anchors.ts) ----

/** Live text is final this long after its speech, and agent text is ready this long before. Empirical. */
export const TYPICAL_TIMESTAMP_LAG_MS = 170;
/** No line starts or ends at a shorter pause. Empirical. */
export const ANCHOR_MIN_PAUSE_MS = 400;
/** Standard deviation of an accurate timestamp's error. Empirical. */
export const ANCHOR_NARROW_DEVIATION_MS = 150;
/** Standard deviation of an inaccurate timestamp's error. Empirical. */
export const ANCHOR_WIDE_DEVIATION_MS = 700;
/** Mixture weight of accurate timestamps. Empirical. */
export const ANCHOR_NARROW_FRACTION = 0.55;
/** Mixture weight of inaccurate timestamps. Empirical. */
export const ANCHOR_WIDE_FRACTION = 0.25;
/** Mixture weight of timestamps with no edge: undetected speech, or text that was never played. Empirical. */
export const ANCHOR_OUTLIER_FRACTION = 0.2;
/** Floor of the duration from which the density of edges is computed. Empirical. */
export const ANCHOR_MIN_DURATION_MS = 1000;
/** Cap on the mean interval between edges. Empirical. */
export const ANCHOR_MAX_EDGE_INTERVAL_MS = 10_000;

// ---- Clock fitting (health/fit-clock.ts) ----

/** Radius of the search for an offset. Empirical. */
export const CLOCK_SEARCH_RADIUS_MS = 120_000;
/** Width of a bin of the offset histogram. Empirical. */
export const CLOCK_BIN_MS = 300;
/** Drift rates searched, from 10% slow to 10% fast. Empirical. */
export const CLOCK_RATE_COUNT = 51;
/** The lowest of them. Empirical. */
export const CLOCK_MIN_RATE_RATIO = 0.9;
/** Step between them, small enough that the opening anchors still vote for one bin. Empirical. */
export const CLOCK_RATE_STEP_RATIO = 0.004;
/** The anchors in this much of the log's start vote for the offset. Empirical. */
export const CLOCK_OPENING_MS = 90_000;
/** Lower bound of their number. Empirical. */
export const CLOCK_MIN_OPENING_ANCHOR_COUNT = 12;
/** Upper bound of their number. Empirical. */
export const CLOCK_MAX_OPENING_ANCHOR_COUNT = 60;
/** An anchor with a smaller residual is an inlier. Empirical. */
export const CLOCK_INLIER_TOLERANCE_MS = 450;
/** Clocks that are refined. Empirical. */
export const CLOCK_CANDIDATE_COUNT = 4;
/** Bins cleared on each side of a histogram peak before the next is taken. Empirical. */
export const CLOCK_PEAK_RADIUS_BINS = 2;

// ---- Channel and clock hypotheses (health/alignment-hypotheses.ts, health/align.ts) ----

/** Prior penalty for swapped channels, and for an offset too small to report. Empirical. */
export const ALIGNMENT_SWAP_PENALTY_NATS = 3;
/** Prior penalty for an offset, which has the widest search. Empirical. */
export const ALIGNMENT_OFFSET_PENALTY_NATS = 6;
/** Prior penalty for a drift. Empirical. */
export const ALIGNMENT_DRIFT_PENALTY_NATS = 4;
/** Margin over the alternative hypothesis from which a correction is applied, not only suggested. Empirical. */
export const ALIGNMENT_MIN_MARGIN_NATS = 4;
/** Inliers required of each speaker's anchors. Noise transcribed as words keeps a real log well under 1. Empirical. */
export const ALIGNMENT_MIN_INLIER_FRACTION = 0.5;
/** Platforms differ by this much in when they timestamp a line, so less is not a clock error. Empirical. */
export const ALIGNMENT_MIN_OFFSET_MS = 700;
/** With only one speaker's timestamps, recognizer or synthesis latency resembles an offset of up to this. Empirical. */
export const ALIGNMENT_MIN_ONE_SIDED_OFFSET_MS = 1800;
/** A drifting clock's smaller offset is set to 0. Empirical. */
export const ALIGNMENT_MIN_DRIFT_OFFSET_MS = 250;
/** Clocks that differ by this multiple of the minimum offset are distinct hypotheses. Empirical. */
export const ALIGNMENT_ALTERNATIVE_DISTANCE_RATIO = 2;
/** With fewer anchors no clock is fitted. Empirical. */
export const ALIGNMENT_MIN_ANCHOR_COUNT = 3;

// ---- Turn order, for a log without timestamps (health/turn-order.ts) ----

/** Opening turns that are compared. The log and the audio each need more than this. Empirical. */
export const TURN_ORDER_TURN_COUNT = 4;
/** Speaking rate that converts a line's length to a duration. Speech. */
export const TURN_ORDER_CHARACTERS_PER_MS = 0.015;
/** Speech spans closer than this are joined. Empirical. */
export const TURN_ORDER_JOIN_GAP_MS = 800;
/** Added to both durations before their ratio is taken. Empirical. */
export const TURN_ORDER_SMOOTHING_MS = 200;
/** A swap is suggested if its error is under this multiple of the alternative's. Empirical. */
export const TURN_ORDER_MAX_ERROR_RATIO = 0.8;

// ---- Turn taking (agent-runs.ts, conversation.ts, turns.ts) ----

/** Longest "okay" or "mhm" from the agent. Empirical. */
export const AGENT_BACKCHANNEL_MAX_MS = 700;
/** A cut-off run this long holds a word, and is a false start rather than a backchannel. Empirical. */
export const AGENT_FALSE_START_MIN_MS = 350;
/** Longest pause between two sentences of one reply. Empirical. */
export const AGENT_MAX_SENTENCE_PAUSE_MS = 1200;
/** Agent speech that starts sooner after the caller's is not a reply to it. Empirical. */
export const AGENT_MIN_RESPONSE_MS = 250;
/** A stop this soon after a caller's sound ends is a reaction to it. Empirical. */
export const AGENT_MAX_REACTION_MS = 700;
/** An agent that ends its sentence this soon after a caller's sound counts as having stopped. Empirical. */
export const AGENT_STOP_TOLERANCE_MS = 200;
/** An agent's audio is already in transit when a caller starts less than this before it. Empirical. */
export const SIMULTANEOUS_START_MS = 500;
/** A talk-over that ends within this after the caller's turn is not the reply to it. Empirical. */
export const TALK_OVER_MAX_OVERRUN_MS = 300;
/** Floor of a turn's signal-to-noise ratio, for speech that noise masks entirely. Empirical. */
export const MIN_SNR_DB = -10;

// ---- Announcements (announcements.ts) ----

/** A notice starts within this long of the agent's first speech. Empirical. */
export const NOTICE_MAX_DELAY_MS = 15_000;
/** Longest pause within a recorded announcement. Empirical. */
export const ANNOUNCEMENT_MAX_PAUSE_MS = 1200;
/**
 * Without a transcription, two parties who both start this early are assumed not to have heard each other. Empirical.
 */
export const CONNECTION_WINDOW_MS = 1000;

// ---- Flag confidence, which ranks flags and is not a probability (detectors/detector.ts) ----

/** Confidence of a measurement at its threshold. Empirical. */
export const THRESHOLD_CONFIDENCE = 0.6;
/**
 * Added linearly as the measurement's excess over its threshold reaches the detector's SATURATION constant. Empirical.
 */
export const MAX_ADDED_CONFIDENCE = 0.38;

// ---- slow-response ----

/** Without English text, a shorter last turn is assumed to be a goodbye. Empirical. */
export const GOODBYE_MAX_MS = 1500;
/** How far before the caller's last turn the agent's goodbye may be. Empirical. */
export const GOODBYE_LOOKBACK_MS = 8000;
/** A flag on an unanswered turn covers only this much of the wait, so that it plays as a clip. Empirical. */
export const UNANSWERED_MAX_FLAG_MS = 10_000;
/** Confidence of that flag. Empirical. */
export const UNANSWERED_CONFIDENCE = 0.7;
/** Excess gap with full confidence. Empirical. */
export const SLOW_RESPONSE_SATURATION_MS = 300;

// ---- talk-over ----

/** An agent that starts this early is a major fault. Empirical. */
export const TALK_OVER_MAJOR_MS = 1000;
/** Excess with full confidence. Empirical. */
export const TALK_OVER_SATURATION_MS = 500;

// ---- slow-barge-in ----

/** Minimum stop latency of a critical fault. Empirical. */
export const SLOW_BARGE_IN_CRITICAL_MS = 3000;
/** A critical fault also reaches this multiple of the threshold. Empirical. */
export const SLOW_BARGE_IN_CRITICAL_RATIO = 2;
/** Excess latency with full confidence. Empirical. */
export const SLOW_BARGE_IN_SATURATION_MS = 600;

// ---- false-stop ----

/** A flag covers at most this much of the silence. Empirical. */
export const FALSE_STOP_MAX_FLAGGED_SILENCE_MS = 5000;
/** Confidence when the cause is a backchannel. Empirical. */
export const FALSE_STOP_BACKCHANNEL_CONFIDENCE = 0.85;
/** Confidence when the cause is a noise. Empirical. */
export const FALSE_STOP_NOISE_CONFIDENCE = 0.7;

// ---- mid-turn-silence ----

/** Without other evidence, speech after this much silence is a new prompt to a caller who did not answer. Empirical. */
export const REPROMPT_MIN_SILENCE_MS = 6000;
/** That silence also reaches this multiple of the threshold. Empirical. */
export const REPROMPT_MIN_SILENCE_RATIO = 2;
/** How long after its first sound a new line may be timestamped. Empirical. */
export const NEW_LINE_TIMESTAMP_TOLERANCE_MS = 700;
/** Speech on each side of a silence whose text is examined. Empirical. */
export const MID_TURN_SILENCE_CONTEXT_MS = 2500;
/** A tone or music longer than the pause divided by this fills it. Empirical. */
export const MID_TURN_SILENCE_TO_FILLER_MAX_RATIO = 3;
/** Multiple of the threshold from which the fault is major. Empirical. */
export const MID_TURN_SILENCE_MAJOR_RATIO = 2;
/** Excess silence with full confidence. Empirical. */
export const MID_TURN_SILENCE_SATURATION_MS = 500;
/** Confidence when the log cannot show that the silence is inside one reply. Empirical. */
export const MID_TURN_SILENCE_UNLOGGED_CONFIDENCE = 0.6;

// ---- dropout ----

/** Audio lost in one turn from which the fault is major. Empirical. */
export const DROPOUT_MAJOR_LOST_MS = 300;
/**
 * Speech on each side of a dropout that its flag covers, and before it that is checked for a sentence's end. Empirical.
 */
export const DROPOUT_CONTEXT_MS = 200;
/** A voice synthesized sentence by sentence can start and end each abruptly, with a pause this long. Empirical. */
export const DROPOUT_MIN_SENTENCE_PAUSE_MS = 250;
/** Dropouts in one turn with full confidence. Empirical. */
export const DROPOUT_SATURATION_COUNT = 3;

// ---- repeated-audio ----

/** With this much speech between the original and the copy, they are not consecutive. Empirical. */
export const REPEATED_AUDIO_MAX_SPEECH_BETWEEN_MS = 400;
/** Nor are they with this much time between them. Empirical. */
export const REPEATED_AUDIO_MAX_GAP_MS = 2000;
/** Correlation from which confidence rises. Empirical. */
export const REPEATED_AUDIO_BASE_CORRELATION = 0.7;
/** Excess correlation with full confidence. Empirical. */
export const REPEATED_AUDIO_SATURATION_CORRELATION = 0.25;

// ---- stuck-tone ----

/** Duration from which the fault is critical. Empirical. */
export const STUCK_TONE_CRITICAL_MS = 5000;
/** Longest burst of a ringback tone. Telephony. */
export const RINGBACK_MAX_TONE_MS = 2200;
/** Longest silence between its bursts. Telephony. */
export const RINGBACK_MAX_GAP_MS = 5000;
/** Excess duration with full confidence. Empirical. */
export const STUCK_TONE_SATURATION_MS = 1000;

// ---- clipping ----

/** Clipped samples from which the fault is major. Empirical. */
export const CLIPPING_MAJOR_FRACTION = 0.01;
/** Excess with full confidence, as a multiple of the threshold. Empirical. */
export const CLIPPING_SATURATION_RATIO = 4;

// ---- level ----

/** Distance outside the limits from which the fault is major. Empirical. */
export const LEVEL_MAJOR_DB = 6;
/** Shortest turn that is checked. A single syllable's level varies too much. Empirical. */
export const LEVEL_MIN_TURN_MS = 500;
/** Distance outside the limits with full confidence. Empirical. */
export const LEVEL_SATURATION_DB = 4;

// ---- noisy-caller ----

/** Signal-to-noise ratio below which the fault is major. Empirical. */
export const NOISY_CALLER_MAJOR_SNR_DB = 3;
/** Shortfall with full confidence. Empirical. */
export const NOISY_CALLER_SATURATION_DB = 5;

// ---- echo ----

/** Loss below which the fault is major. Empirical. */
export const ECHO_MAJOR_LOSS_DB = 15;
/** A shorter delay is crosstalk in the recorder, not a round trip, and is flagged only if major. Empirical. */
export const ECHO_MIN_DELAY_MS = 5;
/** Correlation from which confidence rises. Empirical. */
export const ECHO_BASE_CORRELATION = 0.5;
/** Excess correlation with full confidence. Empirical. */
export const ECHO_SATURATION_CORRELATION = 0.4;

// ---- Validation: timestamp lag (validation/timestamp-lag.ts) ----

/** Largest deviation from the median at which a speaker's lags are steady. Empirical. */
export const STEADY_LAG_MAX_DEVIATION_MS = 400;
/** Quantile of the absolute deviations that is compared with that limit. Empirical. */
export const STEADY_LAG_DEVIATION_QUANTILE = 0.75;
/** Lines required. Empirical. */
export const STEADY_LAG_MIN_LINE_COUNT = 3;
/** Matched words required of each. Empirical. */
export const STEADY_LAG_MIN_WORD_COUNT = 3;

// ---- Validation: channel offset (validation/channel-offset.ts) ----

/** Smallest offset between the channels that is reported. Empirical. */
export const CHANNEL_OFFSET_MIN_MS = 1000;
/** Largest offset searched without timestamps. Empirical. */
export const CHANNEL_OFFSET_MAX_MS = 15_000;
/** Step of that search. Empirical. */
export const CHANNEL_OFFSET_STEP_MS = 100;
/** Speech is joined into turns across shorter pauses. Empirical. */
export const CHANNEL_OFFSET_TURN_PAUSE_MS = 800;
/** A shorter caller turn may be a backchannel, and is ignored. Empirical. */
export const CHANNEL_OFFSET_MIN_TURN_MS = 700;
/** Overlap with the agent from which a caller turn counts as overlapped. Empirical. */
export const CHANNEL_OFFSET_MIN_OVERLAP_MS = 300;
/** Overlapped turns required to confirm an offset that single timestamps indicate. Empirical. */
export const CHANNEL_OFFSET_MIN_OVERLAPPED_COUNT = 2;
/** Correcting that offset must divide the total overlap by this. Empirical. */
export const CHANNEL_OFFSET_TIMED_REDUCTION_RATIO = 2;
/** Without timestamps, the replies that must start before their caller turn ends. Empirical. */
export const CHANNEL_OFFSET_MIN_EARLY_REPLY_COUNT = 4;
/** The fraction of caller turns that must have such a reply. Empirical. */
export const CHANNEL_OFFSET_MIN_EARLY_REPLY_FRACTION = 0.7;
/** Without timestamps, the best shift must divide the total overlap by this. Empirical. */
export const CHANNEL_OFFSET_UNTIMED_REDUCTION_RATIO = 5;

// ---- Validation: log mismatch (validation/log-mismatch.ts) ----

/** Length of the n-grams that the log and the transcription are compared by. Empirical. */
export const MISMATCH_NGRAM_WORD_COUNT = 3;
/** With fewer n-grams on either side, a low overlap can be chance. Empirical. */
export const MISMATCH_MIN_CALL_NGRAM_COUNT = 25;
/** The same limit for the caller's n-grams alone. Empirical. */
export const MISMATCH_MIN_CALLER_NGRAM_COUNT = 15;
/** A log that shares at most this with the audio is another call's. Empirical. */
export const MISMATCH_MAX_CALL_OVERLAP_FRACTION = 0.3;
/** Calls to one agent share its script, so up to this overlap the caller's n-grams decide. Empirical. */
export const MISMATCH_MAX_SCRIPTED_OVERLAP_FRACTION = 0.6;
/** The overlap of the caller's n-grams up to which the log is then another call's. Empirical. */
export const MISMATCH_MAX_CALLER_OVERLAP_FRACTION = 0.22;
/** With more of the lines in another language, the overlap is not tested. Empirical. */
export const MISMATCH_MAX_FOREIGN_FRACTION = 0.25;

// ---- Validation: speaker roles (validation/roles.ts, validation/word-overlap.ts) ----

/** Log-odds at which the channels' text decides the roles. Empirical. */
export const ROLE_DECISIVE_NATS = 4;
/** Log-odds above which it supports the assumed roles enough not to ask a user. Empirical. */
export const ROLE_SUPPORTING_NATS = 0;
/** A channel with this score has several agent phrases, or one and no caller phrase. Empirical. */
export const ROLE_MIN_AGENT_CUE_SCORE = 2;
/** Log-odds that the speaker of the first full sentence is the agent. Empirical. */
export const ROLE_OPENING_NATS = 1;
/** Shortest full sentence. A callee's "Hello?" is shorter. Empirical. */
export const ROLE_MIN_OPENING_MS = 1200;
/** With less speech, a user is not asked to confirm the roles. Empirical. */
export const ROLE_MIN_SPEECH_MS = 20_000;
/** One channel order must share this multiple of the other's bigrams with the log. Empirical. */
export const ROLE_BIGRAM_MARGIN_RATIO = 3;
/** And this many more. Empirical. */
export const ROLE_BIGRAM_MARGIN_COUNT = 4;

// ---- Validation: truncation (validation/truncation.ts) ----

/** Lines without speech that show missing audio. A single short line is often logged after the hang-up. Empirical. */
export const TRUNCATION_MIN_LINE_COUNT = 2;
/** Words required in those lines. Empirical. */
export const TRUNCATION_MIN_WORD_COUNT = 8;
/** Matched words with which the audio confirms a line. Empirical. */
export const TRUNCATION_MIN_MATCHED_WORD_COUNT = 2;
/** At least one of its words in this many must also match. Empirical. */
export const TRUNCATION_WORD_TO_MATCHED_MAX_RATIO = 2;
/** A flag that comes this close to a cut may be caused by it. Empirical. */
export const TRUNCATION_CUT_MARGIN_MS = 300;
/** The same margin around undecodable audio. Empirical. */
export const TRUNCATION_DAMAGE_MARGIN_MS = 1000;
