import { findFirstRangeIndex, getCoveringRange } from "./ranges";
import type { AlignmentStep, Entity, EntityMismatch, MismatchSide, NormalizedText } from "./types";

/** Entities and the steps that they cover, [`from`, `to`). */
interface EntityRegion {
  from: number;
  to: number;
  ref: Entity[];
  hyp: Entity[];
}

/** The entities, on either side, that the other side has differently or lacks. */
export function findMismatches(
  reference: NormalizedText,
  hypothesis: NormalizedText,
  steps: AlignmentStep[],
): EntityMismatch[] {
  const regions: EntityRegion[] = [];
  for (const region of [
    ...findEntityRegions(reference, "ref", steps),
    ...findEntityRegions(hypothesis, "hyp", steps),
  ].sort((a, b) => a.from - b.from)) {
    const last = regions.at(-1);
    if (last && region.from < last.to) {
      last.to = Math.max(last.to, region.to);
      last.ref.push(...region.ref);
      last.hyp.push(...region.hyp);
    } else regions.push(region);
  }

  const differing = regions.filter(({ from, to }) => steps.slice(from, to).some(({ op }) => op !== "match"));
  return pairUnmatchedRegions(differing, steps).flatMap((region) => {
    const covered = steps.slice(region.from, region.to);
    const [ref, hyp] = [
      buildMismatchSide(reference, "ref", region.ref, covered),
      buildMismatchSide(hypothesis, "hyp", region.hyp, covered),
    ];
    const entities = [...region.ref, ...region.hyp];
    const kind = (entities.find((entity) => entity.kind === "dose" || entity.kind === "amount") ?? entities[0])?.kind;
    return kind && ref.value !== hyp.value ? [{ kind, reference: ref, hypothesis: hyp }] : [];
  });
}

function hasToken(step: AlignmentStep, side: "ref" | "hyp"): boolean {
  return step.op !== (side === "ref" ? "insertion" : "deletion");
}

function findEntityRegions(
  { tokens, entities }: NormalizedText,
  side: "ref" | "hyp",
  steps: AlignmentStep[],
): EntityRegion[] {
  const stepOfToken = steps.flatMap((step, index) => (hasToken(step, side) ? [index] : []));
  return entities.flatMap((entity) => {
    const [first, next] = [findFirstRangeIndex(tokens, entity.start), findFirstRangeIndex(tokens, entity.end)];
    const [from, last] = [stepOfToken[first], stepOfToken[next - 1]];
    if (next === first || from === undefined || last === undefined) return [];
    return [{ from, to: last + 1, ref: [], hyp: [], [side]: [entity] }];
  });
}

/** Inside a run of errors the alignment is arbitrary, so a deleted and an inserted entity there are one mismatch. */
function pairUnmatchedRegions(regions: EntityRegion[], steps: AlignmentStep[]): EntityRegion[] {
  const paired: EntityRegion[] = [];
  for (const region of regions) {
    const last = paired.at(-1);
    const [ref, hyp] = [
      [...(last?.ref ?? []), ...region.ref],
      [...(last?.hyp ?? []), ...region.hyp],
    ];
    const isComplement = last && ref.length === 1 && hyp.length === 1 && ref[0]?.kind === hyp[0]?.kind;
    if (isComplement && steps.slice(last.to, region.from).every(({ op }) => op !== "match")) {
      Object.assign(last, { to: region.to, ref, hyp });
    } else paired.push(region);
  }
  return paired;
}

function buildMismatchSide(
  { text, tokens }: NormalizedText,
  side: "ref" | "hyp",
  entities: Entity[],
  steps: AlignmentStep[],
): MismatchSide {
  const aligned = steps.flatMap((step) => (hasToken(step, side) ? (tokens[step[side]] ?? []) : []));
  const position = tokens[(steps[0]?.[side] ?? 0) - 1]?.end ?? 0;
  const ranges = entities.length > 0 ? entities : aligned;
  const { start, end } = ranges.length > 0 ? getCoveringRange(ranges) : { start: position, end: position };
  const isString = entities.every(({ kind }) => kind === "digits" || kind === "spelling" || kind === "code");
  const value = entities.length > 0 ? entities.map((entity) => entity.value).join(isString ? "" : " ") : null;
  return { start, end, text: text.slice(start, end), value };
}
