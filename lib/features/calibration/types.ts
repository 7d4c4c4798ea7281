import type { OrderAnswer, PairwiseComparison } from "@/lib/eval/judges/types";
import type { Span, Speaker } from "@/lib/eval/span";
import type { RatingLabel } from "@/lib/stats/rated-items";

/** What raters do: answer yes or no, compare two clips, give a score from 1 to 5, or type what they hear. */
export type LabelingTask = "yes-no" | "pair" | "score" | "type";

export interface RaterQuestion {
  text: string;
  guide: string;
  /** The team's policies and facts, which the text judge is given too. */
  notes?: string;
}

/** A line of the call's log, shown where the question is about the log. */
export interface DisplayedLogLine {
  by: Speaker | "tool";
  text: string;
}

/** The machine's answer when the item was drawn. Never sent to raters. */
export interface MachineAnswer {
  /** "yes" or "no"; a comparison's outcome; a score; or the live transcript. */
  label: RatingLabel;
  /** For a pair: its answer with the call's clip first, then with the reference first. */
  orders?: [OrderAnswer["better"], OrderAnswer["better"]];
  /** For a transcription: the independent recognizer's text. */
  independent?: string;
}

/** A part of one call that can be drawn as an item. */
export interface CalibrationCandidate {
  /** Played one after another. */
  spans: Span[];
  /** Null for both speakers. */
  ch: Speaker | null;
  /** What to judge, where the clip holds some context too. */
  focus: Span | null;
  lines: DisplayedLogLine[];
  reference?: Pick<PairwiseComparison["reference"], "call_id" | "spans">;
  machine: MachineAnswer;
  /** Whether the machine raised a flag. Absent for targets that raise none. */
  flagged?: boolean;
  /** The judge or model that answered. */
  version?: string;
}

/** A drawn item with the latest label from each of its raters. A null label is "can't tell". */
export interface AnsweredItem {
  stratum: string;
  condition: string;
  probability: number;
  machine: MachineAnswer;
  answers: Map<string, RatingLabel | null>;
  /** Undefined until someone adjudicates. */
  ruling?: RatingLabel | null;
}
