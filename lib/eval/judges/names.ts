// Separate from types.ts, so that a client component can import the labels without the schemas.
export const JUDGE_NAMES = ["text", "pairwise", "voice_audit"] as const;

export const JUDGE_LABELS: Record<(typeof JUDGE_NAMES)[number], string> = {
  text: "Text judge",
  pairwise: "Pairwise audio judge",
  voice_audit: "Voice audit",
};
