import { createSeededRandom, isInRandomSample } from "@/lib/stats/random";
import { FLAG_KINDS, type Flag, type FlagKind, SEVERITIES } from "../../flags";
import type { Report } from "../../report";
import { hasOverlap } from "../../span";
import type { JudgePlan } from "../settings";
import type { PairwiseComparison } from "../types";
import { cutClipAround, listAgentSpeech } from "./clips";

type ChosenClip = Pick<PairwiseComparison, "focus" | "clip" | "chosen_by">;

/** Faults in the agent's audio, where a delivery fault is most likely too. */
const VOICE_FLAG_KINDS: FlagKind[] = [
  "pace",
  "dropout",
  "clipping",
  "stuck-tone",
  "repeated-audio",
  "mid-turn-silence",
  "misspoken-entity",
  "wrong-language",
  "level",
];

/** Excludes the judges' own flags, which would otherwise change the clips chosen when the call is judged again. */
export function listMeasuredFlags({ flags }: Pick<Report, "flags">): Flag[] {
  return flags.filter(({ kind }) => FLAG_KINDS[kind].layer !== "judges");
}

function rankFlag({ kind, ch, severity }: Flag): number {
  return (ch === "agent" && VOICE_FLAG_KINDS.includes(kind) ? 0 : SEVERITIES.length) + SEVERITIES.indexOf(severity);
}

/** Chooses clips around a call's flags or, for a seeded `unflagged_share` of unflagged calls, around one turn. */
export function chooseClips(report: Report, plan: JudgePlan, callKey: string): ChosenClip[] {
  if (!plan.pairwise || plan.dimensions.length === 0) return [];
  const speech = listAgentSpeech(report);
  const flags = listMeasuredFlags(report);

  if (flags.length === 0) {
    if (!isInRandomSample(`pairwise:${callKey}`, plan.unflagged_share)) return [];
    const turn = speech[Math.floor(createSeededRandom(`turn:${callKey}`)() * speech.length)];
    const candidate = turn && cutClipAround(turn, speech);
    return candidate ? [{ ...candidate, chosen_by: "random" }] : [];
  }

  const chosen: ChosenClip[] = [];
  for (const flag of flags.toSorted((a, b) => rankFlag(a) - rankFlag(b))) {
    if (chosen.length === plan.clips_per_call) break;
    const candidate = cutClipAround(flag, speech);
    const isAlreadyCovered =
      candidate && chosen.some(({ clip }) => clip.spans.some((span) => hasOverlap(span, candidate.focus)));
    if (candidate && !isAlreadyCovered) chosen.push({ ...candidate, chosen_by: "flag" });
  }
  return chosen;
}
