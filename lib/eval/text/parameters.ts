/*
 * Tuning constants of text normalization, entity extraction and comparison.
 * This module is hashed into a report's provenance, so it exports only JSON-serializable constants and imports nothing.
 * Each comment ends with the value's origin. "Heuristic" is a value chosen by hand, with no recorded derivation.
 */

// Entity extraction

/** Maximum length of the mailbox or domain of a spoken address. Origin: heuristic. */
export const MAX_ADDRESS_PART_TOKENS = 64;
/** Maximum number of consecutive tokens that are joined to match a key term. Origin: heuristic. */
export const MAX_KEY_TERM_TOKENS = 12;
/** Maximum length of a person's name. Origin: heuristic. */
export const MAX_NAME_TOKENS = 3;
/** Tokens before a word that are searched for a cue. The longest cue, "name on the card is", has 5. Origin: heuristic. */
export const NAME_CUE_CONTEXT_TOKENS = 6;

// Phrase parsing

/** A two-digit year up to this value is in the 2000s, and a greater one in the 1900s. Origin: heuristic. */
export const CENTURY_PIVOT_YEAR = 40;
/** Maximum length of a quantity spoken digit by digit, as in "one three five dollars". Origin: heuristic. */
export const MAX_SPELLED_QUANTITY_DIGITS = 6;
/** Maximum length of a run of letters that is part of a code, such as the "AB" of "AB1234". Origin: heuristic. */
export const MAX_CODE_RUN_LETTERS = 5;
/** Maximum length of such a run when a space separates it from the digits, as in "AB 1234". Origin: heuristic. */
export const MAX_SPACED_CODE_RUN_LETTERS = 3;

// Reconciliation of ambiguous formatting

/** Alignment steps on each side of an error that may be rewritten. Origin: heuristic. */
export const RECONCILE_CONTEXT_STEPS = 6;
/**
 * Soft limit on a window's length; the hard limit is twice this. It keeps the time linear when two texts have little in
 * common.
 * Origin: heuristic.
 */
export const RECONCILE_WINDOW_STEPS = 120;
/** Adjacent tokens are joined into a candidate compound word until it reaches this length. Origin: heuristic. */
export const MAX_COMPOUND_CHARACTERS = 30;

// Line-by-line comparison

/**
 * A segment with more lines than this is not realigned line by line, since the two texts are split differently.
 * Origin: heuristic.
 */
export const MAX_PAIRED_LINES = 12;

// Matching entities to tool arguments

/**
 * Minimum length of a value that matches part of an argument. Shorter values occur inside others by chance.
 * Origin: heuristic.
 */
export const MIN_PARTIAL_MATCH_CHARACTERS = 3;
/** Maximum nesting depth of the arguments that are searched. Origin: heuristic. */
export const MAX_ARGUMENT_DEPTH_LEVELS = 16;

// Role classification. The weight of each phrase is beside its pattern, in role-cues.ts.

/** Evidence that a party which asks all the questions is the agent. Origin: a prior, not a fitted value. */
export const QUESTION_WEIGHT_LOG_ODDS = 1.5;
/** Added to the total number of questions, so that a few questions are weak evidence. Origin: heuristic. */
export const QUESTION_SMOOTHING_COUNT = 2;
