"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FilterChip } from "@/components/ui/filter-chip";
import { FLAG_KIND_CHOICES } from "@/components/ui/flag-display";
import { ChoiceSelect } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { useUserOptions } from "@/components/ui/shared-queries";
import { FLAG_KINDS } from "@/lib/eval/flags";
import {
  assignFilterAction,
  dismissAction,
  muteKindAction,
  unassignFilterAction,
} from "@/lib/features/review/actions/queue";
import { describeFlagFilter, type QueueFilter } from "@/lib/features/review/filter";
import type { ReviewQueueSummary } from "@/lib/features/review/queue";
import { formatCount, formatPlural } from "@/lib/shared/format";

interface ManageQueueDialogProps {
  filter: QueueFilter;
  summary: ReviewQueueSummary;
  onClose: () => void;
}

/** A manager's queue controls: assign a filter, mute a flag kind, or dismiss flags. */
export function ManageQueueDialog({ filter, summary, onClose }: ManageQueueDialogProps) {
  const users = useUserOptions();
  const [userId, setUserId] = useState<string | null>(null);
  const assign = useAction(assignFilterAction, { onSuccess: () => setUserId(null) });
  const unassign = useAction(unassignFilterAction);
  const mute = useAction(muteKindAction);
  const dismiss = useAction(dismissAction, { success: (count) => `Changed ${formatPlural(count, "flag")}` });

  return (
    <Dialog
      wide
      title="Manage the queue"
      description={`The filter now: ${describeFlagFilter(filter)}.`}
      onClose={onClose}
    >
      <Section
        title="Assign"
        description="Flags that match the filter, now and later, go to one person. Whole calls are assigned from the calls list."
      >
        <div className="flex flex-wrap items-center gap-2">
          <ChoiceSelect
            label="Person"
            emptyLabel="Choose a person…"
            choices={users}
            value={userId}
            onChange={setUserId}
          />
          <Button
            disabled={!userId}
            busy={assign.isPending}
            onClick={() => userId && assign.mutate({ filter, userId })}
          >
            Assign this filter
          </Button>
          {summary.assignments.map((assignment) => (
            <FilterChip key={assignment.id} onRemove={() => unassign.mutate(assignment.id)}>
              {describeFlagFilter(assignment.filter)} → {assignment.userName}
            </FilterChip>
          ))}
        </div>
      </Section>
      <Section
        title="Mute"
        description="A muted kind is still measured and shown on its calls, but comes up here only when filtered for."
      >
        <div className="flex flex-wrap items-center gap-2">
          <ChoiceSelect
            label="Mute a kind"
            emptyLabel="Mute a kind…"
            choices={FLAG_KIND_CHOICES}
            value={null}
            onChange={(kind) => kind && mute.mutate({ kind, muted: true })}
          />
          {summary.muted.map((kind) => (
            <FilterChip key={kind} onRemove={() => mute.mutate({ kind, muted: false })}>
              {FLAG_KINDS[kind].label}
            </FilterChip>
          ))}
        </div>
      </Section>
      <Section
        title="Dismiss"
        description="Closes the open flags that match without judging them. They stay out of precision figures, and can be reopened."
      >
        <div className="flex gap-2">
          <Button
            variant="danger"
            disabled={summary.open === 0 || dismiss.isPending}
            onClick={() => dismiss.mutate({ filter, dismissed: true })}
          >
            Dismiss {formatPlural(summary.open, "open flag")}
          </Button>
          {summary.dismissed > 0 && (
            <Button disabled={dismiss.isPending} onClick={() => dismiss.mutate({ filter, dismissed: false })}>
              Reopen {formatCount(summary.dismissed)} dismissed
            </Button>
          )}
        </div>
      </Section>
    </Dialog>
  );
}
