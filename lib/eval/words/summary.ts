import { computeCoveredMs, joinSpans } from "../signal/spans";
import { compareByStart, getDurationMs, type Span } from "../span";
import { compareTexts } from "../text/compare";
import type { TextOptions } from "../text/types";
import type { AlignedLine, LineAlignment } from "../timeline/lines";
import { MIN_FULL_REFERENCE_FRACTION } from "./parameters";
import type { ErrorRate, WordsSummary } from "./types";

type ErrorRates = Pick<WordsSummary, "live_wer" | "independent_wer" | "disagreement">;

/** The caller's error rates. `transcribed` says whether there is recognized text. */
export function computeErrorRates(
  { lines, references, recognized }: LineAlignment,
  transcribed: boolean,
  options: TextOptions,
): ErrorRates {
  const sortCallerLines = (all: AlignedLine[]) =>
    all.filter(({ ch }) => ch === "caller").sort((a, b) => compareByStart(a.span, b.span));
  const live = sortCallerLines(lines).map(({ text, span }) => ({ text, ...span }));
  const reference = sortCallerLines(references).map(({ text, span }) => ({ text, ...span }));
  const mono = recognized.caller === recognized.agent;
  // On a mono recording, the caller's words are those inside the spans of the caller's lines.
  const independent = mono
    ? filterWithinSpans(recognized.caller.words, [...live, ...reference])
    : recognized.caller.words;

  const covered = filterWithinSpans(independent, reference).length >= MIN_FULL_REFERENCE_FRACTION * independent.length;
  const isWhole = transcribed
    ? covered
    : filterWithinSpans(live, reference).length >= MIN_FULL_REFERENCE_FRACTION * live.length;
  const selectReferenced = (texts: TimedText[]) => (isWhole ? texts : filterWithinSpans(texts, reference));
  const rate = (expected: TimedText[], actual: TimedText[]): ErrorRate | null => {
    const { errors, reference_words, rate } = compareTexts(joinTexts(expected), joinTexts(actual), options).counts;
    return reference_words > 0 ? { errors, reference_words, rate } : null;
  };
  return {
    live_wer: live.length > 0 ? rate(reference, selectReferenced(live)) : null,
    independent_wer: transcribed ? rate(reference, selectReferenced(independent)) : null,
    disagreement: transcribed && live.length > 0 ? rate(independent, live) : null,
  };
}

type TimedText = Span & { text: string };

function joinTexts(texts: TimedText[]): string {
  return texts.map(({ text }) => text).join(" ");
}

/** The texts that lie mostly inside some of the spans. */
function filterWithinSpans(texts: TimedText[], spans: Span[]): TimedText[] {
  const cover = joinSpans(spans, 0);
  return texts.filter((text) => computeCoveredMs(cover, text) > getDurationMs(text) / 2);
}
