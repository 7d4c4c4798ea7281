"use client";

import { Pencil } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { createSubmitHandler, Input } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import { toSpan } from "@/lib/eval/span";
import { getLineText, type TimelineRow } from "@/lib/features/calls/timeline-rows";
import { correctLineAction } from "@/lib/features/review/actions/flags";
import { findCorrectedLine } from "@/lib/features/review/corrections";
import type { Correction } from "@/lib/features/review/queries";

type LineRow = Extract<TimelineRow, { type: "line" }>;

export function groupCorrectionsByRow(rows: TimelineRow[], corrections: Correction[]): Map<string, Correction[]> {
  const lines = rows.flatMap((row) =>
    row.type === "line" ? [{ ...row, ch: row.event.ch, original: getLineText(row.event) }] : [],
  );
  const byRow = new Map<string, Correction[]>();
  for (const correction of corrections) {
    const key = findCorrectedLine(correction, lines)?.key ?? "";
    byRow.set(key, [...(byRow.get(key) ?? []), correction]);
  }
  return byRow;
}

export function CorrectButton({ onClick }: { onClick: () => void }) {
  return (
    <IconButton
      icon={Pencil}
      label="Correct this line"
      keys="T"
      onClick={onClick}
      className="mt-0.5 ml-1 opacity-0 focus-visible:opacity-100 group-hover:opacity-100 [&_svg]:size-3"
    />
  );
}

export function Corrections({ corrections = [] }: { corrections?: Correction[] }) {
  return corrections.map(({ id, text, userName }) => (
    <p key={id} className="wrap-anywhere mr-4 mb-1 ml-30 border-good border-l-2 pl-2">
      {text} <span className="text-muted text-xs">· corrected by {userName}</span>
    </p>
  ));
}

interface CorrectionFormProps {
  callId: number;
  row: LineRow;
  currentCorrection: Correction | undefined;
  onClose: () => void;
}

export function CorrectionForm({ callId, row, currentCorrection, onClose }: CorrectionFormProps) {
  const correct = useAction(correctLineAction, { onSuccess: onClose });
  const original = getLineText(row.event);
  const save = (text: string) =>
    correct.mutate({
      callId,
      span: toSpan(row),
      ch: row.event.ch,
      original,
      text: text.trim() === original ? "" : text,
    });
  return (
    <form
      className="my-1 mr-4 ml-30 flex items-center gap-1.5"
      onSubmit={createSubmitHandler((field) => save(field("text")))}
    >
      <Input
        autoFocus
        name="text"
        aria-label="What was really said"
        autoComplete="off"
        className="flex-1"
        defaultValue={currentCorrection?.text ?? original}
        onKeyDown={({ key }) => key === "Escape" && onClose()}
      />
      <Button type="submit" variant="primary" busy={correct.isPending}>
        Save
      </Button>
      {currentCorrection && <Button onClick={() => save("")}>Remove</Button>}
      <Button variant="ghost" onClick={onClose}>
        Cancel
      </Button>
    </form>
  );
}
