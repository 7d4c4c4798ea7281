import { getCoveringRange, hasRangeOverlap } from "../../text/ranges";
import type { AlignmentStep, Entity, EntityKind, TextComparison, TextOptions } from "../../text/types";
import { getRunRange, listDifferences } from "../../timeline/differences";
import { findCorrection } from "../corrections";
import { NEARBY_ERROR_RADIUS_STEPS } from "../parameters";
import type { DiscrepancyDraft } from "./discrepancy";

/** Any words aligned to an entity of these kinds are its alternative, even if they are not extracted as an entity. */
export const NAME_KINDS: readonly EntityKind[] = ["name", "proper-noun", "key-term"];

/** Logged entities that the recognized text has differently, or not at all. */
export function findDifferingEntities(comparison: TextComparison): DiscrepancyDraft[] {
  const { reference, mismatches } = comparison;
  return reference.entities
    .filter((entity) => mismatches.some((mismatch) => hasRangeOverlap(mismatch.reference, entity)))
    .flatMap((entity) => createEntityDiscrepancy(entity, comparison) ?? []);
}

function createEntityDiscrepancy(
  entity: Entity,
  { reference, hypothesis, steps }: TextComparison,
): DiscrepancyDraft | null {
  const getLoggedTokens = (part: AlignmentStep[]) =>
    part.flatMap(({ op, ref }) => (op !== "insertion" && reference.tokens[ref]) || []);
  const getRecognizedTokens = (part: AlignmentStep[]) =>
    part.flatMap(({ op, hyp }) => (op !== "deletion" && hypothesis.tokens[hyp]) || []);
  const isEntityStep = (step: AlignmentStep) => getLoggedTokens([step]).some((token) => hasRangeOverlap(token, entity));
  const [first, last] = [steps.findIndex(isEntityStep), steps.findLastIndex(isEntityStep)];
  const entitySteps = steps.slice(first, last + 1);
  const from = steps.findLastIndex(({ op }, index) => index < first && op === "match") + 1;
  const next = steps.findIndex(({ op }, index) => index > last && op === "match");
  const region = steps.slice(from, next < 0 ? steps.length : next);

  const findRecognizedEntities = (part: AlignmentStep[]) =>
    hypothesis.entities.filter((other) => hasRangeOverlap(other, getCoveringRange(getRecognizedTokens(part))));
  if (entitySteps.length === 0 || findRecognizedEntities(region).some(({ value }) => value === entity.value))
    return null;
  const isName = NAME_KINDS.includes(entity.kind);
  if (isName && entitySteps.every(({ op }) => op === "match")) return null;

  const parts = isName
    ? getRecognizedTokens(entitySteps).map((token) => ({ ...token, value: token.text }))
    : ([entitySteps, region].map(findRecognizedEntities).find((found) => found.length > 0) ?? []);
  const range = getCoveringRange(parts);
  const value = parts.map((part) => part.value).join(isName ? " " : "");
  const recognizedEntity =
    parts.length > 0 ? { ...range, value, text: hypothesis.text.slice(range.start, range.end) } : undefined;

  const isOrdinaryError = (step: AlignmentStep) =>
    step.op !== "match" &&
    !getLoggedTokens([step]).some((token) => reference.entities.some((other) => hasRangeOverlap(other, token))) &&
    !getRecognizedTokens([step]).some((token) => hasRangeOverlap(token, range));
  const nearby = steps
    .slice(Math.max(0, first - NEARBY_ERROR_RADIUS_STEPS), last + 1 + NEARBY_ERROR_RADIUS_STEPS)
    .filter(isOrdinaryError);
  const emptyRange = getRunRange(hypothesis.tokens, { from: entitySteps[0]?.hyp ?? 0, to: entitySteps[0]?.hyp ?? 0 });
  const recognizedMatch = [...getRecognizedTokens(region), ...parts];
  return {
    kind: "entity",
    subject: entity,
    logged: getCoveringRange(getLoggedTokens(region)),
    recognized:
      recognizedMatch.length > 0
        ? {
            start: Math.min(...recognizedMatch.map(({ start }) => start)),
            end: Math.max(...recognizedMatch.map(({ end }) => end)),
          }
        : emptyRange,
    entity,
    recognizedEntity,
    // A rare word, such as a drug's name, comes out as several, and is still one error.
    nearbyErrorCount: nearby.filter(({ op }) => op !== "insertion").length || nearby.length,
  };
}

/** Logged entities that were recognized, and then replaced by a self-correction that the log lacks. */
export function findCorrectedEntities(comparison: TextComparison, options: TextOptions): DiscrepancyDraft[] {
  const { reference, hypothesis } = comparison;
  return reference.entities.flatMap((entity): DiscrepancyDraft | [] => {
    const recognizedMatch = hypothesis.entities.findLast(({ value }) => value === entity.value);
    const next = recognizedMatch && findCorrection(entity, hypothesis.text.slice(recognizedMatch.end), options);
    if (!recognizedMatch || !next || reference.entities.some(({ value }) => value === next.value)) return [];
    const recognizedEntity = { ...next, start: recognizedMatch.end + next.start, end: recognizedMatch.end + next.end };
    const isUnlogged = listDifferences(comparison).some(({ recognized }) =>
      hasRangeOverlap(getRunRange(hypothesis.tokens, recognized), recognizedEntity),
    );
    const isLast = !findCorrection(entity, reference.text.slice(entity.end), options);
    const recognized = { start: recognizedMatch.start, end: recognizedEntity.end };
    return isUnlogged && isLast
      ? { kind: "entity", subject: entity, logged: entity, recognized, entity, recognizedEntity, corrected: true }
      : [];
  });
}
