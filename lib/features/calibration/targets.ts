import { FLAG_KINDS, type FlagKind } from "@/lib/eval/flags";
import type { Criterion } from "@/lib/eval/judges/criteria";
import { DIMENSION_NAMES, DIMENSIONS } from "@/lib/eval/judges/dimensions";
import { JUDGE_LABELS } from "@/lib/eval/judges/names";
import { FLAG_QUESTIONS, isDetectorKind } from "./flag-questions";
import type { LabelingTask, RaterQuestion } from "./types";

export type CalibrationSubject = "flag" | "text" | "pairwise" | "voice-audit" | "dnsmos" | "transcription";

/** A detector, judge or recognizer whose answers raters can check. */
export interface CalibrationTarget {
  /** The subject, then the topic if it has one: "flag:dropout", "text:policy", "pairwise:pacing", "voice-audit". */
  id: string;
  subject: CalibrationSubject;
  topic: string;
  group: string;
  name: string;
  task: LabelingTask;
  question: RaterQuestion;
  /** The kind of flag that it raises. */
  raises?: FlagKind;
}

/** Whether `subject` is answered by a provider's model, which needs calibration for each version. */
export function isJudgeSubject(subject: CalibrationSubject): boolean {
  return subject === "text" || subject === "pairwise" || subject === "voice-audit";
}

const SCORE_TARGET_FIELDS = { group: "Mean opinion score", task: "score", topic: "" } as const;

export function buildCalibrationTargets(criteria: readonly Criterion[]): CalibrationTarget[] {
  const targets: Omit<CalibrationTarget, "id">[] = [
    ...Object.keys(FLAG_QUESTIONS)
      .filter(isDetectorKind)
      .map((kind) => ({
        ...({ subject: "flag", group: "Detectors", task: "yes-no" } as const),
        topic: kind,
        name: FLAG_KINDS[kind].label,
        question: { text: FLAG_QUESTIONS[kind].text, guide: FLAG_QUESTIONS[kind].guide },
        raises: kind,
      })),
    ...DIMENSION_NAMES.map((dimension) => ({
      ...({ subject: "pairwise", group: JUDGE_LABELS.pairwise, task: "pair", raises: "delivery" } as const),
      topic: dimension,
      name: DIMENSIONS[dimension].label,
      question: { text: DIMENSIONS[dimension].question, guide: `Listen for ${DIMENSIONS[dimension].listenFor}.` },
    })),
    ...criteria.map(({ id, name, passes_when }) => ({
      ...({ subject: "text", group: JUDGE_LABELS.text, task: "yes-no", raises: "content" } as const),
      topic: id,
      name,
      question: { text: `Does this call fail on “${name}”?`, guide: `It passes when: ${passes_when}` },
    })),
    {
      ...SCORE_TARGET_FIELDS,
      subject: "voice-audit",
      name: JUDGE_LABELS.voice_audit,
      question: {
        text: "How good is the agent's voice?",
        guide:
          "Rate how natural, clear and steady it sounds. The joins, the telephone line and the words are no fault.",
      },
    },
    {
      ...SCORE_TARGET_FIELDS,
      subject: "dnsmos",
      name: "DNSMOS",
      question: {
        text: "How good is the sound overall?",
        guide: "Rate the speech and its background together. The joins and the words are no fault.",
      },
    },
    {
      subject: "transcription",
      topic: "",
      group: "Transcription",
      name: "Caller transcription",
      task: "type",
      question: {
        text: "Type exactly what the caller says.",
        guide: "Case, punctuation, “um” and how you write numbers make no difference.",
      },
    },
  ];
  return targets.map((target) => ({ ...target, id: [target.subject, target.topic].filter(Boolean).join(":") }));
}

/** The target's `name`, prefixed with its `group` for text and pairwise judges. */
export function formatTargetTitle({ subject, group, name }: CalibrationTarget): string {
  return subject === "text" || subject === "pairwise" ? `${group}: ${name}` : name;
}
