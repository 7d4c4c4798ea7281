// The tuning constants of the quality layer.
// This module is hashed into each report's provenance: it exports only JSON-serializable constants and imports nothing.
//
// A comment ends in the value's origin. Model: fixed by DNSMOS P.835's publisher. Empirical: set by hand.

// ---- Window packing (windows.ts) ----

/** Length of the model's input. Model. */
export const QUALITY_WINDOW_MS = 9010;
/** Shorter pauses stay in a window, since the background score depends on them. Empirical. */
export const QUALITY_MAX_KEPT_PAUSE_MS = 500;
/** Less speech is not scored: the score would reflect the repetition that fills the window. Empirical. */
export const QUALITY_MIN_SPEECH_MS = 500;

// ---- Score calibration (dnsmos.ts) ----

/** The quadratic, linear and constant coefficients that map each raw output to a mean opinion score. Model. */
export const DNSMOS_POLYNOMIALS_MOS = {
  sig: [-0.08397278, 1.22083953, 0.0052439],
  bak: [-0.13166888, 1.60915514, -0.39604546],
  ovrl: [-0.06766283, 1.11546468, 0.04602535],
} as const;
