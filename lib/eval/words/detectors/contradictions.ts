import type { Evidence } from "../../flags";
import { roundToDigits } from "../../signal/math";
import type { Speaker } from "../../span";
import { compareTexts } from "../../text/compare";
import type { Entity } from "../../text/types";
import type { DiffMarks } from "../../timeline/diff";
import type { RescoredDiscrepancy, WordsDetectorContext } from "./detector";

export type Contradiction = RescoredDiscrepancy & { entity: Entity };

/** The entities in a speaker's text that the audio contradicts with enough confidence. */
export function findContradictions(
  { rescoredDiscrepancies, thresholds }: WordsDetectorContext,
  ch: Speaker,
): Contradiction[] {
  const percent = ch === "caller" ? thresholds.misheard_confidence : thresholds.misspoken_confidence;
  return rescoredDiscrepancies.filter(
    (rescored): rescored is Contradiction =>
      rescored.kind === "entity" && rescored.line.ch === ch && rescored.confidence * 100 >= percent,
  );
}

/** Marks the entity as contested. If the accepted alternative differs from the recognized text, the diff shows it. */
export function createContestedMark(
  contradiction: Contradiction,
  { options }: WordsDetectorContext,
): DiffMarks["contested"][number] {
  const { entity, alternative, line, recognized, recognizedEntity, corrected } = contradiction;
  const recognizedText =
    recognizedEntity?.text ?? line.comparison?.hypothesis.text.slice(recognized.start, recognized.end) ?? "";
  const matchesRecognizedText =
    corrected || !alternative || compareTexts(alternative, recognizedText, options).counts.errors === 0;
  return { start: entity.start, end: entity.end, correctedText: matchesRecognizedText ? undefined : alternative };
}

export function buildContradictionEvidence({ entity, alternative, margin }: Contradiction): Evidence {
  return { logged: entity.text, heard: alternative, entity: entity.kind, log_odds: roundToDigits(margin, 1) };
}

/** "fifty, audio says fifteen", with variants for a self-correction and for an empty alternative. */
export function describeContradiction({ entity, alternative, corrected }: Contradiction): string {
  if (corrected) return `${entity.text}, audio corrects it to ${alternative}`;
  return alternative ? `${entity.text}, audio says ${alternative}` : `${entity.text}, which is not in the audio`;
}
