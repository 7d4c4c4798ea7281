import { Star, X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { createSubmitHandler, Input } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import { getDurationMs, type Span } from "@/lib/eval/span";
import { markReferenceAction, removeReferenceAction } from "@/lib/features/judges/actions";
import { formatDuration } from "@/lib/shared/format";
import { type OnPlay, PanelSection, TimestampButton } from "./panel-parts";
import { useJudging } from "./use-judging";

interface ReferenceMarksProps {
  callId: number;
  /** The dragged span, else the playhead. */
  chosenSpan: () => Span;
  onPlay: OnPlay;
}

export function ReferenceMarks({ callId, chosenSpan, onPlay }: ReferenceMarksProps) {
  const references = useJudging(callId).data?.references ?? [];
  const [note, setNote] = useState("");
  const mark = useAction(markReferenceAction, { success: "Marked as a good reference", onSuccess: () => setNote("") });
  const remove = useAction(removeReferenceAction);
  function submit() {
    const { start_ms, end_ms } = chosenSpan();
    mark.mutate({ callId, span: { start_ms: Math.floor(start_ms), end_ms: Math.floor(end_ms) + 1 }, note });
  }

  return (
    <PanelSection title="Reference clips">
      <p className="text-muted">
        If the agent sounds right here, drag over its speech or put the playhead in a turn, and mark it. Other calls are
        compared with it.
      </p>
      {references.map((reference) => (
        <div key={reference.id} className="flex items-center gap-2">
          <TimestampButton span={reference} onPlay={onPlay} />
          <span className="min-w-0 flex-1 truncate">{reference.note || formatDuration(getDurationMs(reference))}</span>
          <IconButton icon={X} label="Stop using this reference" onClick={() => remove.mutate(reference.id)} />
        </div>
      ))}
      <form className="flex gap-2" onSubmit={createSubmitHandler(submit)}>
        <Input
          aria-label="What is good about it"
          placeholder="Note (optional)"
          maxLength={200}
          className="flex-1"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <Button type="submit" icon={Star} busy={mark.isPending}>
          Mark as good
        </Button>
      </form>
    </PanelSection>
  );
}
