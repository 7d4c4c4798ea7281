"use client";

import { Flag, MoveHorizontal, X } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { FLAG_KIND_CHOICES, SEVERITY_STYLES } from "@/components/ui/flag-display";
import { createSubmitHandler, Field, Select, Textarea } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import { SPEAKER_NAMES } from "@/components/ui/speaker";
import { FLAG_KINDS, type FlagKind, SEVERITIES, type Severity } from "@/lib/eval/flags";
import { getDurationMs, SPEAKERS, type Span, type Speaker } from "@/lib/eval/span";
import { addMissedFailureAction, moveFlagAction } from "@/lib/features/review/actions/flags";
import { formatDuration } from "@/lib/shared/format";
import type { CallPlayback } from "./use-call-playback";

/** Actions for the `span` selected on the waveform. */
export function SpanActions({
  span,
  playback,
  onAddFlag,
}: {
  span: Span;
  playback: CallPlayback;
  onAddFlag: () => void;
}) {
  const { flag, setSelection } = playback;
  const move = useAction(moveFlagAction, { onSuccess: () => setSelection(null) });
  return (
    <div className="flex min-w-0 items-center gap-1.5">
      <span className="whitespace-nowrap font-medium text-accent text-xs tabular-nums">
        {formatDuration(getDurationMs(span))}
      </span>
      <Button size="sm" icon={Flag} onClick={onAddFlag}>
        Flag a failure
      </Button>
      {flag && (
        <Button
          size="sm"
          icon={MoveHorizontal}
          busy={move.isPending}
          onClick={() => move.mutate({ flagId: flag.id, span })}
        >
          Move “{FLAG_KINDS[flag.kind].label}” here
        </Button>
      )}
      <IconButton icon={X} label="Clear the span" keys="Esc" onClick={() => setSelection(null)} />
    </div>
  );
}

interface MissedFailureDialogProps {
  callId: number;
  span: Span;
  /** The speaker during `span`. */
  speaker: Speaker;
  onAdded: (flagId: number) => void;
  onClose: () => void;
}

export function MissedFailureDialog({ callId, span, speaker, onAdded, onClose }: MissedFailureDialogProps) {
  const add = useAction(addMissedFailureAction, { onSuccess: onAdded });
  const submit = createSubmitHandler((field) =>
    add.mutate({
      callId,
      span,
      kind: field("kind") as FlagKind,
      ch: field("ch") as Speaker,
      severity: field("severity") as Severity,
      note: field("note"),
    }),
  );
  return (
    <Dialog title="Flag a failure that was missed" onClose={onClose}>
      <form className="contents" onSubmit={submit}>
        <Field label="Kind">
          <Select name="kind" required defaultValue="">
            <option value="" disabled>
              Choose…
            </option>
            {FLAG_KIND_CHOICES.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <Field label="Channel">
            <Select name="ch" defaultValue={speaker}>
              {SPEAKERS.map((value) => (
                <option key={value} value={value}>
                  {SPEAKER_NAMES[value]}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Severity">
            <Select name="severity" defaultValue="major">
              {SEVERITIES.map((value) => (
                <option key={value} value={value}>
                  {SEVERITY_STYLES[value].label}
                </option>
              ))}
            </Select>
          </Field>
        </div>
        <Field label="What went wrong">
          <Textarea name="note" rows={2} maxLength={5000} />
        </Field>
        <DialogButtons onCancel={onClose}>
          <Button type="submit" variant="primary" busy={add.isPending}>
            Add flag
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
