"use client";

import type { Shortcut } from "@/components/ui/shortcuts";
import type { Verdict } from "@/lib/eval/call-types";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { getEntityHypotheses } from "@/lib/features/review/entity-hypotheses";
import type { LabelChange } from "@/lib/features/review/label";
import { NoteField } from "./note-field";
import { VerdictButtons } from "./verdict";

const FIELD_IDS = { note: "flag-note", said: "flag-said" };

interface ReviewControlsProps {
  flag: ReviewedFlag;
  onJudge: (verdict: Verdict) => void;
  onChange: (change: LabelChange) => void;
}

/** The verdict buttons, the note field and, for an entity discrepancy, the corrected-text field. */
export function ReviewControls({ flag, onJudge, onChange }: ReviewControlsProps) {
  const hypotheses = getEntityHypotheses(flag);
  return (
    <>
      {hypotheses && (
        <p className="wrap-anywhere text-muted text-xs">
          What was really said? Confirm for <b className="font-medium text-ink">{hypotheses.heard}</b>, reject for{" "}
          <b className="font-medium text-ink">{hypotheses.logged}</b>.
        </p>
      )}
      <VerdictButtons verdict={flag.verdict} onJudge={onJudge} />
      <div className="flex items-start gap-1.5">
        {hypotheses && (
          <NoteField
            id={FIELD_IDS.said}
            label="Really said"
            maxLength={500}
            saved={flag.said}
            onSave={(correctedText) => onChange({ said: correctedText })}
          />
        )}
        <NoteField
          id={FIELD_IDS.note}
          label="Note"
          maxLength={5000}
          saved={flag.note}
          onSave={(note) => onChange({ note })}
        />
      </div>
    </>
  );
}

export const FIELD_SHORTCUTS: Shortcut[] = [
  { group: "Flags", keys: ["n"], label: "Write a note", run: () => document.getElementById(FIELD_IDS.note)?.focus() },
  {
    group: "Flags",
    keys: ["e"],
    label: "Type what was really said",
    run: () => document.getElementById(FIELD_IDS.said)?.focus(),
  },
];
