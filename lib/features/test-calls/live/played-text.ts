/** Milliseconds per unit of `computeSpokenLength` at about 160 words a minute. */
const DEFAULT_MS_PER_CHARACTER = 58;

const WORD_SEGMENTER = new Intl.Segmenter("en", { granularity: "word" });

export interface TimedText {
  text: string;
  audioMs: number;
}

/** The character count of `text`, with digits, spelled letters, punctuation and Han characters weighted 4. */
function computeSpokenLength(text: string): number {
  const slowCharacterCount = text.match(/\d|[,.?!:@]|\b[B-HJ-Z]\b|\p{Script=Han}/gu)?.length ?? 0;
  return text.length + 3 * slowCharacterCount;
}

/** Estimates the duration of `text` in milliseconds, at the speaking rate of `completeReplies`. */
export function estimateSpeechDurationMs(text: string, completeReplies: readonly TimedText[]): number {
  const spokenLength = completeReplies.reduce((sum, reply) => sum + computeSpokenLength(reply.text), 0);
  const audioMs = completeReplies.reduce((sum, reply) => sum + reply.audioMs, 0);
  return computeSpokenLength(text) * (spokenLength >= 40 ? audioMs / spokenLength : DEFAULT_MS_PER_CHARACTER);
}

/** The whole words in the first `fraction` of the speech of `text`. An estimate: Gemini sends no word timestamps. */
export function estimatePlayedText(text: string, fraction: number): string {
  if (fraction >= 1) return text;
  const maxLength = fraction * computeSpokenLength(text);
  let playedLength = 0;
  let end = 0;
  for (const { segment, index } of WORD_SEGMENTER.segment(text)) {
    playedLength += computeSpokenLength(segment);
    if (playedLength > maxLength) break;
    end = index + segment.length;
  }
  return text.slice(0, end).trimEnd();
}
