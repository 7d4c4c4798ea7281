import { buildContradictionEvidence, describeContradiction, findContradictions } from "./contradictions";
import type { WordsDetector } from "./detector";

export const detectMisspokenEntity: WordsDetector = (context, ch) =>
  findContradictions(context, ch).map((contradiction) => ({
    ...contradiction.span,
    ch,
    severity: "major",
    confidence: contradiction.confidence,
    message: `The agent's text says ${describeContradiction(contradiction)}.`,
    evidence: buildContradictionEvidence(contradiction),
  }));
