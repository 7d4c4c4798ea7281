import { DEFINITE_SCORE, NON_SPEECH_LABEL, ROLE_WORD_SCORES } from "../speakers";
import { isStageDirection } from "../speech-text";

/**
 * - `role`: holds a role word, such as "PATIENT (bot)".
 * - `anonymous`: a diarization label, such as "Speaker A".
 * - `third-party`: an occupation or relation, such as "Pharmacist".
 * - `annotation`: never speech, such as "System" or "Latency".
 * - `field`: a header key, or an item that the agent reads out, such as "Reason".
 * - `unknown`: anything else, such as a person's name.
 */
export type LabelKind = "role" | "anonymous" | "third-party" | "annotation" | "field" | "unknown";

export interface LabelClass {
  kind: LabelKind;
  /** On the scale of `ROLE_WORD_SCORES`. 0 unless `kind` is `role`. */
  score: number;
}

const createWordSet = (words: string) => new Set(words.split(" "));

const THIRD_PARTIES = createWordSet(
  "pharmacist pharmacy supervisor manager nurse doctor dr physician provider technician specialist interpreter " +
    "translator ivr voicemail recorded announcement staff spouse wife husband daughter son mother father caregiver",
);
const ANNOTATION_WORDS = createWordSet(
  "note notes comment latency confidence intent sentiment emotion timestamp debug info warning error log meta " +
    "metadata action thought thoughts thinking reasoning dtmf ttfb tokens state metrics observation bug flag " +
    "started stopped ended connected disconnected joined left hangup interruption",
);
const FIELD_WORDS = createWordSet(
  "id sid uuid name number phone email address dob birth version persona profile goal objective scenario prompt " +
    "instructions config date time duration length language status reason outcome result results summary analysis " +
    "type category title description details information recording audio file url source from to call turns count " +
    "total cost price amount score rating severity impact evidence expected actual issue issues behavior behaviour " +
    "location appointment medication insurance option step example tags origin transcript text model channel test " +
    "participants speakers start end created generated topic subject purpose context direction " +
    "monday tuesday wednesday thursday friday saturday sunday hours http https",
);
/** Words that a logger adds to a speaker's label. */
const LABEL_SUFFIX =
  /(?:[ _.]+(?:said|says|spoke|speaking|speech|transcript|transcription|utterance|response|reply|message|input|output|final)|[_.](?:text|turn))+$|\s?[([](?:interrupted|cont(?:inued|['’]d|\.)?|final|cut off|barge-in|turn \d+)[)\]]/gi;
const ANONYMOUS =
  /^(?:(?:speaker|spk|participant|person|party|voice|channel|ch|track|s) (?:\d+|[a-z])|speaker|participant|unknown(?: speaker)?|\d|[ab]|me|you|us|them|local|remote|inbound|outbound)$/;
const MAX_LABEL_LENGTH = 80;

/** Removes decoration, so that "🤖 **Agent** (interrupted):" and "Agent" are one label. */
export function normalizeLabel(label: string): string {
  return label
    .slice(0, MAX_LABEL_LENGTH)
    .normalize("NFKC")
    .replace(/[*`\p{Cf}\p{Extended_Pictographic}]|\ufe0f/gu, "")
    .replace(/\s+/g, " ")
    .replace(/^[\s_]+|[\s_:]+$/g, "")
    .replace(LABEL_SUFFIX, "");
}

export function splitWords(label: string): string[] {
  return (
    label
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? []
  );
}

export function classifyLabel(label: string): LabelClass {
  // In "Customer service", the first word names who is served.
  const words = splitWords(
    label.replace(/(?:customer|patient|client|member|guest)[ _](?:services?|support|care)/i, "support"),
  );
  const mainWords = splitWords(label.replace(/[([].*/, ""));
  const lastWord = mainWords.findLast((word) => !/^\d/.test(word)) ?? "";
  const score = scoreWords(words);
  const createClass = (kind: LabelKind) => ({ kind, score: kind === "role" ? score : 0 });

  if (NON_SPEECH_LABEL.test(label) || ANNOTATION_WORDS.has(lastWord) || mainWords.includes("tool"))
    return createClass("annotation");
  if (ANONYMOUS.test(mainWords.join(" "))) return createClass(score === 0 ? "anonymous" : "role");
  if (isStageDirection(label.replace(/\(.*/, ""))) return createClass("annotation");
  const isRolePhrase = /^(?:model|.* under test)$/.test(mainWords.join(" "));
  if (
    !isRolePhrase &&
    (FIELD_WORDS.has(lastWord) || /^(?:expected|actual|total|for|to|from)$/.test(mainWords[0] ?? ""))
  ) {
    return createClass("field");
  }
  if (score !== 0) return createClass("role");
  return createClass(words.some((word) => THIRD_PARTIES.has(word)) ? "third-party" : "unknown");
}

/** The strongest word decides, so "Patient (bot)" is the caller. */
function scoreWords(words: string[]): number {
  const scores = words.map((word) => ROLE_WORD_SCORES.get(word) ?? 0);
  const [lowest, highest] = [Math.min(0, ...scores), Math.max(0, ...scores)];
  // "Patient agent" is a simulated caller beside "Clinic agent", and the agent beside "Patient".
  if (lowest === -DEFINITE_SCORE && highest > 1) return highest === DEFINITE_SCORE ? 0.5 : -0.5;
  return highest >= -lowest ? highest : lowest;
}

/** Whether every word is capitalized or a number, as in a name and not in a sentence. */
export function isCapitalized(label: string): boolean {
  return label
    .replace(/[([].*/, "")
    .trim()
    .split(" ")
    .every((word) => !/^\p{Ll}/u.test(word));
}
