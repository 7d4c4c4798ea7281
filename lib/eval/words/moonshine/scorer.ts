import { SCORING_BEAM_WIDTH_NATS, SCORING_STRIDE_TOKENS } from "../parameters";
import type { MoonshineNetwork } from "./network";
import { END_TOKEN, type Prefix, type PrefixTree } from "./prefix-tree";

export interface ScoringCandidate {
  text: string;
  /** Whether `END_TOKEN` is scored after the text. */
  complete: boolean;
}

export interface ScoredCandidate<Item extends ScoringCandidate> {
  candidate: Item;
  /** The log probability of the text, given the audio. */
  score: number;
}

/** Computes the log probability of candidate texts, given one audio clip. */
export class HypothesisScorer {
  constructor(
    private readonly network: MoonshineNetwork,
    private readonly tree: PrefixTree,
  ) {}

  /**
   * The highest-scoring candidates, in descending order. A score only decreases with each token, so a candidate is
   * pruned once it is below `minScore`, or `SCORING_BEAM_WIDTH_NATS` below a finished one.
   */
  async findBest<Item extends ScoringCandidate>(
    candidates: Item[],
    minScore = Number.NEGATIVE_INFINITY,
  ): Promise<ScoredCandidate<Item>[]> {
    let pending = candidates.map((candidate) => ({ candidate, path: this.getPath(candidate) }));
    const finished: ScoredCandidate<Item>[] = [];
    let threshold = minScore;
    while (pending.length > 0) {
      const ranked = pending
        .map((entry) => ({ ...entry, known: getScoredPrefixes(entry.path) }))
        .map((entry) => ({ ...entry, score: entry.known.at(-1)?.score ?? 0 }))
        .sort((a, b) => b.score - a.score);
      const isDone = ({ known, path }: (typeof ranked)[number]) => known.length === path.length;
      for (const { candidate, score } of ranked.filter(isDone)) {
        if (score >= threshold) finished.push({ candidate, score });
        threshold = Math.max(threshold, score - SCORING_BEAM_WIDTH_NATS);
      }
      const surviving = ranked.filter((entry) => !isDone(entry) && entry.score >= threshold);
      const bestScore = surviving[0]?.score ?? 0;
      await this.tree.predict(
        surviving
          .filter(({ score }) => score >= bestScore - SCORING_BEAM_WIDTH_NATS)
          .map(
            ({ known, path }) =>
              path[Math.min(known.length + SCORING_STRIDE_TOKENS, path.length) - 1]?.parent ?? this.tree.root,
          ),
      );
      pending = surviving;
    }
    return finished.sort((a, b) => b.score - a.score);
  }

  async computeScore(candidate: ScoringCandidate): Promise<number> {
    const last = this.getPath(candidate).at(-1);
    await this.tree.predict(last?.parent ? [last.parent] : []);
    return last?.score ?? 0;
  }

  /**
   * The log probability of `alternative` minus that of `scored` at their first differing token. It needs no decoder
   * run, so it can filter hundreds of alternatives.
   */
  getAdvantage(alternative: ScoringCandidate, scored: ScoringCandidate): number {
    const path = this.getPath(scored);
    const divergence = this.getPath(alternative).find((prefix, index) => prefix !== path[index]);
    return divergence ? divergence.logProbability - (path[divergence.length - 1]?.logProbability ?? 0) : 0;
  }

  private getPath({ text, complete }: ScoringCandidate): Prefix[] {
    const tokens = text ? this.network.tokenize(text) : [];
    return this.tree.getPrefix(complete ? [...tokens, END_TOKEN] : tokens).path();
  }
}

/** The prefixes of `path` that already have a score. */
function getScoredPrefixes(path: Prefix[]): Prefix[] {
  return path.filter((prefix) => prefix.parent?.prediction);
}
