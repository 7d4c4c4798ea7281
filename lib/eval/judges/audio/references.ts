import { isDeepStrictEqual } from "node:util";
import { hasOverlap, type Span } from "../../span";
import { MARKED_REFERENCE_SCORE, VOICE_MATCH_SCORE } from "../parameters";
import type { ReferenceSource } from "../services";
import type { AgentClip, PairwiseComparison, ReferenceClip } from "../types";
import { type ConversationWord, extractAgentWords } from "../words";
import { cutClipAround, listAgentSpeech } from "./clips";
import { listMeasuredFlags } from "./select";

export interface SelectedReference extends Pick<PairwiseComparison, "reference" | "shared_words_ratio"> {
  source: ReferenceSource;
}

interface JudgedCall extends Pick<ReferenceSource, "call_id" | "tags"> {
  words: ConversationWord[];
  /** The comparisons from the call's previous judging. */
  previousComparisons: PairwiseComparison[];
}

function collectClipVocabulary(words: ConversationWord[], { spans }: AgentClip): Set<string> {
  return new Set(words.filter((word) => spans.some((span) => hasOverlap(span, word))).map(({ text }) => text));
}

/** Dice's coefficient. */
function computeSharedWordsRatio(a: Set<string>, b: Set<string>): number | null {
  if (a.size === 0 || b.size === 0) return null;
  return Number(((2 * a.intersection(b).size) / (a.size + b.size)).toFixed(2));
}

/** Compares the `voice` tags, or else the `agent` tags. Returns 0 if neither is set on both calls. */
function scoreVoiceMatch(a: JudgedCall["tags"], b: JudgedCall["tags"]): number {
  const tag = ["voice", "agent"].find((name) => a[name] && b[name]);
  if (!tag) return 0;
  return a[tag] === b[tag] ? VOICE_MATCH_SCORE : -VOICE_MATCH_SCORE;
}

/** A marked clip is extended to `MIN_CLIP_MS` with the same call's unflagged turns. */
export function listReferenceClips({ report, marked }: ReferenceSource): AgentClip[] {
  const faults = listMeasuredFlags(report).filter(({ ch }) => ch === "agent");
  const isMarked = (turn: Span) => marked !== undefined && hasOverlap(turn, marked);
  const speech = listAgentSpeech(report).filter(
    (turn) => isMarked(turn) || !faults.some((flag) => hasOverlap(flag, turn)),
  );
  return (marked ? [marked] : speech).flatMap((target) => cutClipAround(target, speech)?.clip ?? []);
}

/** Returns a function that selects a clip's reference: by matching voice first, then by `shared_words_ratio`. */
export function createReferencePicker(
  sources: ReferenceSource[],
  call: JudgedCall,
): (clip: AgentClip) => SelectedReference | null {
  const candidates = sources.flatMap((source) => {
    const { origin, call_id, report, tags } = source;
    const words = extractAgentWords(report.events);
    const baseScore = scoreVoiceMatch(call.tags, tags) + (origin === "marked" ? MARKED_REFERENCE_SCORE : 0);
    return listReferenceClips(source).map((clip) => {
      const reference: ReferenceClip = { origin, call_id, ...clip };
      return { source, reference, baseScore, words: collectClipVocabulary(words, clip) };
    });
  });

  return (clip) => {
    const words = collectClipVocabulary(call.words, clip);
    const overlapsClip = ({ call_id, spans }: ReferenceClip) =>
      call_id === call.call_id && spans.some((span) => clip.spans.some((own) => hasOverlap(own, span)));
    const ranked = candidates
      .filter(({ reference }) => !overlapsClip(reference))
      .map((candidate) => ({ ...candidate, shared_words_ratio: computeSharedWordsRatio(words, candidate.words) }))
      .sort((a, b) => b.baseScore + (b.shared_words_ratio ?? 0) - (a.baseScore + (a.shared_words_ratio ?? 0)));
    // Reusing the previous reference keeps the cache key, so that an unchanged call is not billed again.
    const previousReference = call.previousComparisons.find((comparison) =>
      isDeepStrictEqual(comparison.clip, clip),
    )?.reference;
    return ranked.find(({ reference }) => isDeepStrictEqual(reference, previousReference)) ?? ranked[0] ?? null;
  };
}
