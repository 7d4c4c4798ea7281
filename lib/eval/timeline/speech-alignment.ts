import { computeQuantile } from "@/lib/stats/quantile";
import { findSpanIndexAfter } from "../signal/spans";
import { alignTokens } from "../text/align";
import {
  ALIGNED_LINE_REWARD_MATCHES,
  ALIGNMENT_SEARCH_RADIUS_TOKENS,
  BOUNDARY_AT_PAUSE_COST_MATCHES,
  BOUNDARY_AT_UTTERANCE_COST_MATCHES,
  BOUNDARY_IN_SPEECH_COST_MATCHES,
  EXTRA_TOKEN_COST_MATCHES,
  FREE_BOUNDARY_PAUSE_MS,
  JITTER_QUANTILE,
  MAX_PAUSE_COST_MATCHES,
  MAX_REDACTED_PAUSE_MS,
  MAX_TRAILING_TOKENS,
  MIN_BOUNDARY_PAUSE_MS,
  MIN_LAG_SAMPLE_COUNT,
  MIN_LAG_SAMPLE_MATCHED_TOKENS,
  MIN_TIMESTAMP_TOLERANCE_MS,
  PAUSE_COST_MATCHES_PER_SECOND,
  TIMESTAMP_COST_SCALE_MS,
  TIMESTAMP_TIEBREAK_MS_PER_MATCH,
  TIMESTAMP_TOLERANCE_JITTER_RATIO,
  TOKEN_MATCH_REWARD_MATCHES,
  TOKEN_MISMATCH_REWARD_MATCHES,
  UNTRANSCRIBED_TOKEN_REWARD_MATCHES,
} from "../words/parameters";
import type { SpeechToken } from "./recognized-text";

/** The fields of a logged line that alignment uses. */
export interface LoggedLine {
  tokens: string[];
  /** It masks an unknown number of words. */
  isRedacted?: boolean;
  /** The logged start and end of its speech. A log may give either, both or neither. */
  start_ms?: number;
  end_ms?: number;
}

/** The speech tokens in [`from`, `to`). */
export interface SpeechTokenRange {
  from: number;
  to: number;
}

/** The median offset of a log's timestamps from their speech, and the error that is tolerated around it. */
interface TimestampErrorModel {
  bias_ms: number;
  tolerance_ms: number;
}

const DEFAULT_ERROR_MODEL: TimestampErrorModel = { bias_ms: 0, tolerance_ms: MIN_TIMESTAMP_TOLERANCE_MS };

/**
 * Aligns each line to a run of speech tokens, or to null, preserving order. The first pass uses content only and gives
 * the timestamp error model. The second adds timestamp costs.
 */
export function alignLinesToSpeech(
  loggedLines: LoggedLine[],
  speechTokens: SpeechToken[],
): (SpeechTokenRange | null)[] {
  const windows = computeSearchWindows(loggedLines, speechTokens);
  const byContent = findLowestCostRanges(loggedLines, speechTokens, windows, null);
  const timed = loggedLines.some((loggedLine) => (loggedLine.start_ms ?? loggedLine.end_ms) !== undefined);
  const ranges = timed
    ? findLowestCostRanges(loggedLines, speechTokens, windows, estimateErrorModel(loggedLines, speechTokens, byContent))
    : byContent;
  extendRedactedLines(loggedLines, ranges, speechTokens);
  const starts = new Set(ranges.map((range) => range?.from));
  return ranges.map((range) => range && extendToUtteranceEnd(range, speechTokens, starts));
}

/** Extends each redacted line over adjacent unaligned speech, which its marker may replace. */
function extendRedactedLines(
  loggedLines: LoggedLine[],
  ranges: (SpeechTokenRange | null)[],
  speechTokens: SpeechToken[],
): void {
  const aligned = ranges.flatMap((range, index) =>
    range ? { range, isRedacted: loggedLines[index]?.isRedacted } : [],
  );
  const isContinuous = (index: number) =>
    (speechTokens[index]?.start_ms ?? 0) - (speechTokens[index - 1]?.end_ms ?? 0) <= MAX_REDACTED_PAUSE_MS;
  aligned.forEach(({ range, isRedacted }, index) => {
    if (!isRedacted) return;
    while (range.from > (aligned[index - 1]?.range.to ?? 0) && isContinuous(range.from)) range.from--;
    while (range.to < (aligned[index + 1]?.range.from ?? speechTokens.length) && isContinuous(range.to)) range.to++;
  });
}

/** Extends a line by up to `MAX_TRAILING_TOKENS` to the end of its utterance, since they may change its meaning. */
function extendToUtteranceEnd(
  range: SpeechTokenRange,
  speechTokens: SpeechToken[],
  starts: Set<number | undefined>,
): SpeechTokenRange {
  for (let to = range.to; to <= range.to + MAX_TRAILING_TOKENS; to++) {
    if (speechTokens[to]?.startsUtterance ?? true) return { from: range.from, to };
    if (starts.has(to)) break;
  }
  return range;
}

function computeSearchWindows(loggedLines: LoggedLine[], speechTokens: SpeechToken[]): SpeechTokenRange[] {
  const tokens = loggedLines.flatMap((loggedLine) => loggedLine.tokens.map((text) => ({ text })));
  const transcribed = speechTokens.some((speechToken) => speechToken.text);
  const nearestIndexes = transcribed
    ? alignTokens(tokens, speechTokens).flatMap((step) => (step.op === "insertion" ? [] : step.hyp))
    : tokens.map((_, index) => Math.round((index * speechTokens.length) / tokens.length));
  let token = 0;
  return loggedLines.map((loggedLine) => {
    const timestamp = loggedLine.start_ms ?? loggedLine.end_ms;
    const hints = [
      nearestIndexes[token] ?? speechTokens.length,
      ...(timestamp === undefined ? [] : [findSpanIndexAfter(speechTokens, timestamp)]),
    ];
    token += loggedLine.tokens.length;
    const radius = ALIGNMENT_SEARCH_RADIUS_TOKENS + loggedLine.tokens.length;
    return {
      from: Math.max(0, Math.min(...hints) - radius),
      to: Math.min(speechTokens.length, Math.max(...hints) + radius),
    };
  });
}

function estimateErrorModel(
  loggedLines: LoggedLine[],
  speechTokens: SpeechToken[],
  ranges: (SpeechTokenRange | null)[],
): TimestampErrorModel {
  const lags = loggedLines.flatMap(({ tokens, start_ms, end_ms }, index) => {
    const range = ranges[index];
    const alignedTokens = range ? speechTokens.slice(range.from, range.to) : [];
    if (
      alignedTokens.filter((speechToken) => speechToken.text && tokens.includes(speechToken.text)).length <
      MIN_LAG_SAMPLE_MATCHED_TOKENS
    )
      return [];
    if (end_ms !== undefined) return end_ms - (alignedTokens.at(-1)?.end_ms ?? 0);
    return start_ms === undefined ? [] : start_ms - (alignedTokens[0]?.start_ms ?? 0);
  });
  if (lags.length < MIN_LAG_SAMPLE_COUNT) return DEFAULT_ERROR_MODEL;
  const bias_ms = computeQuantile(lags, 0.5) ?? 0;
  const jitter =
    computeQuantile(
      lags.map((lag) => Math.abs(lag - bias_ms)),
      JITTER_QUANTILE,
    ) ?? 0;
  return {
    bias_ms,
    tolerance_ms: Math.max(DEFAULT_ERROR_MODEL.tolerance_ms, TIMESTAMP_TOLERANCE_JITTER_RATIO * jitter),
  };
}

/** A partial alignment, as a linked list from its last line to its first. */
interface Chain {
  cost: number;
  range?: SpeechTokenRange & { line: number };
  before?: Chain;
}

function findLowestCostRanges(
  loggedLines: LoggedLine[],
  speechTokens: SpeechToken[],
  windows: SpeechTokenRange[],
  errorModel: TimestampErrorModel | null,
): (SpeechTokenRange | null)[] {
  const emptyChain: Chain = { cost: 0 };
  // chains[i] is the lowest-cost chain so far that uses only the speech tokens before i. It grows as the windows
  // advance.
  const chains = [emptyChain];
  loggedLines.forEach((loggedLine, line) => {
    const { from, to } = windows[line] ?? { from: 0, to: 0 };
    while (chains.length <= to) chains.push(chains.at(-1) ?? emptyChain);
    const earlier = chains.slice(from, to);
    const nearby = speechTokens.slice(from, to);
    const entryCosts = nearby.map(
      (speechToken, index) =>
        (earlier[index]?.cost ?? 0) +
        getBoundaryCost(speechTokens, from + index) +
        computeTimestampCost(loggedLine.start_ms, speechToken.start_ms, errorModel),
    );
    const runs = findLowestCostRuns(loggedLine.tokens, nearby, entryCosts);

    let best = emptyChain;
    for (let end = from + 1; end < chains.length; end++) {
      const run = runs[end - from - 1];
      if (run) {
        const endTimeCost = computeTimestampCost(loggedLine.end_ms, speechTokens[end - 1]?.end_ms ?? 0, errorModel);
        const cost = run.cost + getBoundaryCost(speechTokens, end) + endTimeCost - ALIGNED_LINE_REWARD_MATCHES;
        if (cost < best.cost)
          best = { cost, range: { line, from: from + run.from, to: end }, before: earlier[run.from] };
      }
      if (best.cost < (chains[end]?.cost ?? 0)) chains[end] = best;
    }
  });

  const ranges = new Array<SpeechTokenRange | null>(loggedLines.length).fill(null);
  for (let chain = chains.at(-1); chain?.range; chain = chain.before) {
    ranges[chain.range.line] = { from: chain.range.from, to: chain.range.to };
  }
  return ranges;
}

/**
 * For each speech token, the lowest-cost run that ends with it. `entryCosts` has the cost of starting at each. Skipping
 * a logged token costs nothing.
 */
function findLowestCostRuns(
  tokens: string[],
  speechTokens: SpeechToken[],
  entryCosts: number[],
): { cost: number; from: number }[] {
  // costs[n] is the lowest cost of a run that ends at the current speech token and consumes up to n logged tokens.
  const costs = new Float64Array(tokens.length + 1).fill(Number.POSITIVE_INFINITY);
  const starts = new Int32Array(tokens.length + 1);
  // A pause between the characters of a number or a spelling costs nothing, since dictation has long pauses.
  const isDictated = tokens.map((token, index) => token.length === 1 && tokens[index - 1]?.length === 1);
  return speechTokens.map((speechToken, index) => {
    const entryCost = entryCosts[index] ?? 0;
    const pause = speechToken.startsUtterance ? speechToken.start_ms - (speechTokens[index - 1]?.end_ms ?? 0) : 0;
    const pauseCost = Math.min(MAX_PAUSE_COST_MATCHES, (PAUSE_COST_MATCHES_PER_SECOND * pause) / 1000);
    let [diagonal, diagonalStart] = [Number.POSITIVE_INFINITY, index];
    let [cost, from] = [Number.POSITIVE_INFINITY, index];
    for (let consumedCount = 0; consumedCount <= tokens.length; consumedCount++) {
      const carried = (costs[consumedCount] ?? 0) + (isDictated[consumedCount] ? 0 : pauseCost);
      const arriving = Math.min(carried, entryCost);
      const arrivingStart = carried <= entryCost ? (starts[consumedCount] ?? 0) : index;
      const paired = diagonal - getMatchReward(tokens[consumedCount - 1], speechToken.text);
      if (paired < cost) {
        cost = paired;
        from = diagonalStart;
      }
      if (arriving + EXTRA_TOKEN_COST_MATCHES < cost) {
        cost = arriving + EXTRA_TOKEN_COST_MATCHES;
        from = arrivingStart;
      }
      diagonal = arriving;
      diagonalStart = arrivingStart;
      costs[consumedCount] = cost;
      starts[consumedCount] = from;
    }
    return { cost, from };
  });
}

function getMatchReward(token: string | undefined, speechToken: string): number {
  if (!speechToken) return UNTRANSCRIBED_TOKEN_REWARD_MATCHES;
  return token === speechToken ? TOKEN_MATCH_REWARD_MATCHES : TOKEN_MISMATCH_REWARD_MATCHES;
}

/** The cost of a line boundary before the speech token at `index`. */
function getBoundaryCost(speechTokens: SpeechToken[], index: number): number {
  const [before, after] = [speechTokens[index - 1], speechTokens[index]];
  if (!before || !after) return 0;
  const pause = after.start_ms - before.end_ms;
  if (after.startsUtterance) return pause < FREE_BOUNDARY_PAUSE_MS ? BOUNDARY_AT_UTTERANCE_COST_MATCHES : 0;
  return pause >= MIN_BOUNDARY_PAUSE_MS ? BOUNDARY_AT_PAUSE_COST_MATCHES : BOUNDARY_IN_SPEECH_COST_MATCHES;
}

/** Logarithmic in the error, so that a long line's matching words can outweigh an inaccurate timestamp. */
function computeTimestampCost(
  timestamp: number | undefined,
  ms: number,
  errorModel: TimestampErrorModel | null,
): number {
  if (timestamp === undefined || !errorModel) return 0;
  const distance = Math.abs(timestamp - errorModel.bias_ms - ms);
  return (
    Math.log1p(Math.max(0, distance - errorModel.tolerance_ms) / TIMESTAMP_COST_SCALE_MS) +
    distance / TIMESTAMP_TIEBREAK_MS_PER_MATCH
  );
}
