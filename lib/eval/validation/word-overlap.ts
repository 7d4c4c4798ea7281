import type { CallLog } from "../call-log";
import { ROLE_BIGRAM_MARGIN_COUNT, ROLE_BIGRAM_MARGIN_RATIO } from "../signal/parameters";
import type { Speaker } from "../span";
import { normalizeText } from "../text/normalize";
import type { TextOptions } from "../text/types";
import type { WordsMeasurements } from "../words/types";

/** One string per utterance of a channel's independent transcription. */
export function getRecognizedTexts(transcript: WordsMeasurements["transcript"], ch: Speaker): string[] {
  return (transcript[ch] ?? []).map(({ words }) => words.map(({ text }) => text).join(" "));
}

/** One string per line that the log attributes to a speaker. */
export function getLoggedTexts(log: CallLog | null, ch: Speaker): string[] {
  return (log?.events ?? []).flatMap((event) => {
    if (event.src === "tool" || event.src === "reference" || event.ch !== ch) return [];
    return event.src === "agent_text" ? (event.played ?? event.generated) : event.text;
  });
}

/** The distinct runs of `size` normalized words within each text. Unrelated speech shares words, but few runs. */
export function extractNgrams(texts: string[], size: number, options: TextOptions): Set<string> {
  const ngrams = new Set<string>();
  for (const text of texts) {
    const words = normalizeText(text, options).tokens.map((token) => token.text);
    for (let end = size; end <= words.length; end++) ngrams.add(words.slice(end - size, end).join(" "));
  }
  return ngrams;
}

/** How many word pairs each side of the log shares with its own channel, and with the other side's. */
export function countSharedBigrams(
  log: CallLog | null,
  transcript: WordsMeasurements["transcript"],
  options: TextOptions,
) {
  const extractBySpeaker = (getTexts: (ch: Speaker) => string[]) => {
    const [caller, agent] = [
      extractNgrams(getTexts("caller"), 2, options),
      extractNgrams(getTexts("agent"), 2, options),
    ];
    // A pair that both parties say, as in a read-back, identifies neither.
    return { caller: caller.difference(agent), agent: agent.difference(caller) };
  };
  const logged = extractBySpeaker((ch) => getLoggedTexts(log, ch));
  const recognized = extractBySpeaker((ch) => getRecognizedTexts(transcript, ch));
  const countShared = (side: Speaker, channel: Speaker) => logged[side].intersection(recognized[channel]).size;
  return {
    straight: countShared("caller", "caller") + countShared("agent", "agent"),
    crossed: countShared("caller", "agent") + countShared("agent", "caller"),
  };
}

/** Whether `count` exceeds `otherCount` by enough to decide the channel order. */
export function hasDecisiveMargin(count: number, otherCount: number): boolean {
  return count >= ROLE_BIGRAM_MARGIN_RATIO * otherCount + ROLE_BIGRAM_MARGIN_COUNT;
}
