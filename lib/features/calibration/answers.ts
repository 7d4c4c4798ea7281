import { InputError } from "@/lib/shared/errors";
import type { RatingLabel } from "@/lib/stats/rated-items";
import type { LabelingTask } from "./types";

export const MAX_TRANSCRIPT_LENGTH = 2000;

/** The label for a clip without words. It yields no tokens and, unlike "", survives a CSV round trip. */
export const NO_SPEECH = "[no speech]";

export interface AnswerChoice {
  answer: RatingLabel;
  name: string;
  key: string;
}

/** The answers offered, except "can't tell". A pair's clips are "a" and "b", in a per-rater order. */
export const ANSWER_CHOICES: Record<LabelingTask, AnswerChoice[]> = {
  "yes-no": [
    { answer: "yes", name: "Yes", key: "y" },
    { answer: "no", name: "No", key: "n" },
  ],
  pair: [
    { answer: "a", name: "A is better", key: "1" },
    { answer: "tie", name: "No difference", key: "2" },
    { answer: "b", name: "B is better", key: "3" },
  ],
  score: ["Bad", "Poor", "Fair", "Good", "Excellent"].map((name, index) => ({
    answer: index + 1,
    name,
    key: String(index + 1),
  })),
  type: [],
};

/** The stored labels. A pair's label rates the call's clip relative to the reference. */
export const TASK_LABELS: Record<LabelingTask, RatingLabel[]> = {
  "yes-no": ["yes", "no"],
  pair: ["worse", "tie", "better"],
  score: [1, 2, 3, 4, 5],
  type: [],
};

const listPairLabels = (referenceFirst: boolean): [answer: RatingLabel, label: RatingLabel][] => [
  ["a", referenceFirst ? "worse" : "better"],
  ["b", referenceFirst ? "better" : "worse"],
];

/** Validates a rater's `answer` and converts it to the stored label. */
export function convertAnswerToLabel(task: LabelingTask, answer: RatingLabel, referenceFirst: boolean): RatingLabel {
  if (task === "type") {
    const text = String(answer).trim();
    if (text.length > MAX_TRANSCRIPT_LENGTH)
      throw new InputError(`The transcript has ${text.length} characters. The maximum is ${MAX_TRANSCRIPT_LENGTH}.`);
    return text || NO_SPEECH;
  }
  const answers = ANSWER_CHOICES[task].map((choice) => choice.answer);
  if (!answers.includes(answer)) throw new InputError(`"${answer}" is not an answer here. Use ${answers.join(", ")}.`);
  return listPairLabels(referenceFirst).find((pair) => pair[0] === answer)?.[1] ?? answer;
}

/** The inverse of `convertAnswerToLabel`. */
export function convertLabelToAnswer(task: LabelingTask, label: RatingLabel, referenceFirst: boolean): RatingLabel {
  return task === "pair" ? (listPairLabels(referenceFirst).find((pair) => pair[1] === label)?.[0] ?? label) : label;
}
