import type { Span } from "../span";
import { normalizeText } from "../text/normalize";
import type { TextOptions, TextRange } from "../text/types";
import { TYPICAL_WORD_MS } from "../words/parameters";
import type { TimedWord, Utterance } from "../words/types";

/** One recognized token or, with empty `text`, about `TYPICAL_WORD_MS` of untranscribed speech. */
export interface SpeechToken extends Span, TextRange {
  text: string;
  startsUtterance: boolean;
}

/** One channel's recognized words as a single string, with a mapping from character ranges to time. */
export class RecognizedText {
  readonly text: string;
  readonly words: (TimedWord & TextRange)[] = [];
  readonly speechTokens: SpeechToken[] = [];
  readonly utterances: (Span & TextRange)[] = [];

  constructor(utterances: Utterance[], options: TextOptions) {
    let text = "";
    for (const utterance of utterances) {
      const start = text.length;
      for (const word of utterance.words) {
        this.words.push({ ...word, start: text.length, end: text.length + word.text.length });
        text += `${word.text} `;
      }
      const bounds = {
        start_ms: utterance.start_ms,
        end_ms: utterance.end_ms,
        start,
        end: Math.max(start, text.length - 1),
      };
      this.utterances.push(bounds);
      const spoken = normalizeText(text.slice(start), options).tokens.map((token) => {
        const range = { start: start + token.start, end: start + token.end };
        return { text: token.text, ...range, ...(this.getSpan(range) ?? utterance) };
      });
      const speechTokens = spoken.length > 0 ? spoken : createUntranscribedTokens(bounds);
      // The first and last tokens extend to the utterance's bounds, so that its fillers and punctuation go with their
      // line.
      this.speechTokens.push(
        ...speechTokens.map(
          (speechToken, index): SpeechToken => ({
            text: speechToken.text,
            startsUtterance: index === 0,
            start: (index === 0 ? bounds : speechToken).start,
            start_ms: (index === 0 ? bounds : speechToken).start_ms,
            end: (index === speechTokens.length - 1 ? bounds : speechToken).end,
            end_ms: (index === speechTokens.length - 1 ? bounds : speechToken).end_ms,
          }),
        ),
      );
    }
    this.text = text;
  }

  /** The time span of `range`. Part of a word, such as one digit of a number, gets a proportional part of its time. */
  getSpan(range: TextRange): Span | null {
    const words = this.findWords(range);
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last) return null;
    const getTimeMs = (word: TimedWord & TextRange, offset: number) => {
      const fraction = Math.min(1, Math.max(0, (offset - word.start) / word.text.replace(/(?<=.)\p{P}+$/u, "").length));
      return Math.round(word.start_ms + fraction * (word.end_ms - word.start_ms));
    };
    return { start_ms: getTimeMs(first, range.start), end_ms: getTimeMs(last, range.end) };
  }

  findWords({ start, end }: TextRange): (TimedWord & TextRange)[] {
    const findFirstIndex = (isPast: (word: TextRange) => boolean) => {
      let [low, high] = [0, this.words.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (isPast(this.words[middle] as TextRange)) high = middle;
        else low = middle + 1;
      }
      return low;
    };
    return start < end
      ? this.words.slice(
          findFirstIndex((word) => word.end > start),
          findFirstIndex((word) => word.start >= end),
        )
      : [];
  }
}

function createUntranscribedTokens(bounds: Span & TextRange): (Span & TextRange & { text: string })[] {
  const length = bounds.end_ms - bounds.start_ms;
  const count = Math.max(1, Math.round(length / TYPICAL_WORD_MS));
  const getTimeMs = (index: number) => Math.round(bounds.start_ms + (length * index) / count);
  return Array.from({ length: count }, (_, index) => ({
    ...bounds,
    text: "",
    start_ms: getTimeMs(index),
    end_ms: getTimeMs(index + 1),
  }));
}
