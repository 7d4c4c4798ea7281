import type { Flag, FlagKind } from "./flags";
import { computeCoveredMs, joinSpans } from "./signal/spans";
import { getDurationMs } from "./span";

/** For each kind, the kinds that explain it when they cover its span. */
const CAUSES: Partial<Record<FlagKind, FlagKind[]>> = {
  level: ["stuck-tone"],
  clipping: ["stuck-tone"],
  "noisy-caller": ["echo"],
  pace: ["dropout", "repeated-audio", "stuck-tone", "wrong-language"],
  "missed-speech": ["wrong-language", "misheard-entity", "misspoken-entity"],
  "invented-speech": ["wrong-language"],
  "misheard-entity": ["invented-speech"],
  "unplayed-text": ["wrong-language"],
};

const MIN_COVERED_FRACTION = 0.5;

/** Drops each flag of which a flag in `CAUSES`, on the same channel, covers more than `MIN_COVERED_FRACTION`. */
export function dropSymptomFlags(flags: Flag[]): Flag[] {
  const groups = Map.groupBy(flags, ({ kind, ch }) => `${kind} ${ch}`);
  const spansByGroup = new Map([...groups].map(([key, group]) => [key, joinSpans(group, 0)]));
  return flags.filter((flag) =>
    (CAUSES[flag.kind] ?? []).every(
      (cause) =>
        computeCoveredMs(spansByGroup.get(`${cause} ${flag.ch}`) ?? [], flag) <=
        MIN_COVERED_FRACTION * getDurationMs(flag),
    ),
  );
}
