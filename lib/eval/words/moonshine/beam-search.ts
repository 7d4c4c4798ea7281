import { BEAM_COUNT, BEAM_PRUNING_THRESHOLD_NATS } from "../parameters";
import { END_TOKEN, type Prefix, type PrefixTree } from "./prefix-tree";

/**
 * The most probable hypothesis that reaches `END_TOKEN` within `maxTokens`. Null if none does, which indicates a
 * decoding loop.
 */
export async function runBeamSearch(tree: PrefixTree, maxTokens: number): Promise<Prefix | null> {
  let best: Prefix | null = null;
  let beams = [tree.root];
  while (beams.length > 0) {
    await tree.predict(beams);
    const extensions = beams.flatMap(
      (prefix) => prefix.prediction?.likeliest.map((token) => prefix.getChild(token)) ?? [],
    );
    // The signal layer detected speech here, so the empty hypothesis is excluded.
    const ranked = extensions
      .filter(({ token, length }) => token !== END_TOKEN || length > 1)
      .sort((a, b) => b.score - a.score);
    const topPrefixes = ranked.slice(0, BEAM_COUNT);
    const ended = topPrefixes.find(({ token }) => token === END_TOKEN);
    if (ended && (!best || ended.score > best.score)) best = ended;

    const minScore = Math.max(
      best?.score ?? Number.NEGATIVE_INFINITY,
      (ranked[0]?.score ?? 0) - BEAM_PRUNING_THRESHOLD_NATS,
    );
    beams = topPrefixes.filter(
      (prefix) => prefix.token !== END_TOKEN && prefix.length < maxTokens && prefix.score > minScore,
    );
  }
  return best;
}
