import type { Measurements } from "../measurements";
import { findOverlappingSpans } from "../signal/spans";
import type { IntentClassifier } from "../signal/types";
import { getOverlapMs } from "../span";
import { MIN_BARGE_IN_WORDS } from "./parameters";

/** Backchannels: words that acknowledge the agent without interrupting. */
const BACKCHANNEL_PATTERN =
  /\b(?:m+h*m+|h+m+|u+h+|u+m+|a+h+a?|o+h+|huh|hum|ok(?:ay)?|kay|ye(?:ah?|p|s)|yup|al(?:l )?right|right|sure|i see|got it|gotcha|(?:that )?makes sense|sounds good|of course|go on|go ahead|thanks|thank you|good|great|cool|nice|fine|perfect|exactly|wow)\b/g;

/** Words that make a sound a barge-in, whatever its duration. */
const BARGE_IN_PATTERN =
  /\b(?:stop|wait|no|nope|hold (?:on|up)|hang on|actually|sorry|excuse me|pardon|wrong|cancel|agent|operator|representative)\b/;

/** Returns a function that classifies a caller's sound as a barge-in or a backchannel from its recognized words. */
export function createIntentClassifier({ words }: Measurements): IntentClassifier {
  const utterances = words?.transcript.caller ?? [];
  return (sound) => {
    const recognizedText = findOverlappingSpans(utterances, sound)
      .flatMap((utterance) => utterance.words)
      .filter((word) => getOverlapMs(word, sound) > 0)
      .map((word) => word.text.toLowerCase())
      .join(" ");
    if (!recognizedText) return null;
    if (BARGE_IN_PATTERN.test(recognizedText)) return "barge-in";
    const others = recognizedText.replace(BACKCHANNEL_PATTERN, "").match(/[\p{L}\p{N}']+/gu) ?? [];
    if (others.length === 0) return "backchannel";
    return others.length >= MIN_BARGE_IN_WORDS ? "barge-in" : null;
  };
}
