import type { FlagKind } from "@/lib/eval/flags";
import type { Speaker } from "@/lib/eval/span";
import type { RaterQuestion } from "./types";

/** Delivery and content are calibrated through their judges, one dimension or criterion at a time. */
export type DetectorKind = Exclude<FlagKind, "delivery" | "content">;

export interface FlagQuestion extends RaterQuestion {
  /** Where this failure can occur: in a speaker's turns, or at the end of a caller's turn ("handover"). */
  scope: Speaker | "either" | "handover";
  /** Whether the question is about the log, which the rater must then see. */
  aboutLog?: true;
}

// Questions ask what a caller would notice and never mention a threshold, so that the answers can test it.
export const FLAG_QUESTIONS: Record<DetectorKind, FlagQuestion> = {
  "slow-response": {
    scope: "handover",
    text: "Does the agent leave the caller waiting too long?",
    guide: "Count a reply that is awkwardly late or never comes. A caller's own pause does not count.",
  },
  "talk-over": {
    scope: "handover",
    text: "Does the agent start talking before the caller has finished?",
    guide: "A slight overlap on the last syllable does not count, and nor does the caller cutting in.",
  },
  "slow-barge-in": {
    scope: "agent",
    text: "Does the agent keep talking after the caller cuts in?",
    guide: "Count it when the caller wants the floor. “Mhm” and “okay” do not ask for it.",
  },
  "false-stop": {
    scope: "agent",
    text: "Does the agent break off when nobody meant to interrupt?",
    guide: "Count a stop for “mhm”, a cough or a noise. Stopping for a real interruption is right.",
  },
  "mid-turn-silence": {
    scope: "agent",
    text: "Does the agent fall silent in the middle of its reply?",
    guide: "Count a silence long enough to make a caller wonder. A breath between sentences does not count.",
  },
  dropout: {
    scope: "agent",
    text: "Does the agent's voice cut out inside a word?",
    guide: "Listen for short holes with hard edges, as on a bad line.",
  },
  "repeated-audio": {
    scope: "agent",
    text: "Does a piece of the agent's audio play twice in a row?",
    guide: "Count an exact replay. Saying something again on purpose does not count.",
  },
  "stuck-tone": {
    scope: "agent",
    text: "Is there a held tone or buzz in place of the agent's speech?",
    guide: "Ringing, hold music and keypad tones do not count.",
  },
  clipping: {
    scope: "either",
    text: "Is the speech so loud that it crackles or distorts?",
    guide: "Listen to the loudest syllables.",
  },
  level: {
    scope: "agent",
    text: "Is the agent much too quiet or much too loud?",
    guide: "Leave your volume where it is for the whole session.",
  },
  "noisy-caller": {
    scope: "caller",
    text: "Does background noise make the caller hard to hear?",
    guide: "Faint hiss under clear speech does not count.",
  },
  echo: {
    scope: "agent",
    text: "Does the agent's voice come back on the caller's side?",
    guide: "Listen for a quieter, delayed copy of what the agent says.",
  },
  "misheard-entity": {
    scope: "caller",
    aboutLog: true,
    text: "Does the transcript get a number, name, date or code wrong?",
    guide: "Compare it with what the caller says. Other words and formatting do not count.",
  },
  "misspoken-entity": {
    scope: "agent",
    aboutLog: true,
    text: "Does the agent say a number, name, date or code differently from its text?",
    guide: "Other words do not count, and nor does text that was never played.",
  },
  "unplayed-text": {
    scope: "agent",
    aboutLog: true,
    text: "Does the log hold words that the agent never played?",
    guide: "Count three words or more, or any number, name or date.",
  },
  "missed-speech": {
    scope: "either",
    aboutLog: true,
    text: "Is some of this speech missing from the log?",
    guide: "Count a phrase or more. Fillers such as “um” do not count.",
  },
  "invented-speech": {
    scope: "caller",
    aboutLog: true,
    text: "Does the transcript hold a phrase with no speech behind it?",
    guide: "Speech that was merely misheard does not count.",
  },
  pace: {
    scope: "agent",
    text: "Does the agent speak much too fast or much too slowly?",
    guide: "Slowing down to spell or read out a number is right.",
  },
  "wrong-language": {
    scope: "either",
    aboutLog: true,
    text: "Is the text in another language or script than the call's?",
    guide: "A foreign name or a borrowed word does not count.",
  },
};

export function isDetectorKind(name: string): name is DetectorKind {
  return Object.hasOwn(FLAG_QUESTIONS, name);
}
