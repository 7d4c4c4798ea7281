"use client";

import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { createSubmitHandler, Field, Input } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { countExpiredCallsAction, saveRetentionAction } from "@/lib/features/operations/actions";
import { formatPlural } from "@/lib/shared/format";

export function RetentionForm({ days }: { days: number | null }) {
  const expiredCount = useAction(countExpiredCallsAction, { refresh: false });
  const save = useAction(saveRetentionAction, { success: "Retention saved", onSuccess: () => expiredCount.reset() });
  const disableButton = (
    <Button size="sm" onClick={() => save.mutate(null)}>
      Turn off
    </Button>
  );

  return (
    <Section
      title="Retention"
      description="An old call is deleted with its audio, transcripts, flags and labels, and leaves the trends. A call is spared while it holds a reference clip, a calibration item, a regression case or a scenario clip."
    >
      {days === null ? (
        <Notice>Off: calls are kept until someone deletes them.</Notice>
      ) : (
        <Notice tone="warn" action={disableButton}>
          Calls are deleted {formatPlural(days, "day")} after they took place.
        </Notice>
      )}
      <form
        className="flex items-end gap-2"
        onSubmit={createSubmitHandler((getField) => expiredCount.mutate(Number(getField("days"))))}
      >
        <Field label="Days to keep a call">
          <Input name="days" type="number" min={1} required defaultValue={days ?? undefined} className="w-36" />
        </Field>
        <Button type="submit" variant="primary" busy={expiredCount.isPending}>
          {days === null ? "Turn on…" : "Change…"}
        </Button>
      </form>
      {expiredCount.isSuccess && (
        <ConfirmDialog
          title={`Delete calls after ${formatPlural(expiredCount.variables, "day")}?`}
          description={`${formatPlural(expiredCount.data, "call")} would be deleted now, and more each hour as they reach that age. This cannot be undone.`}
          confirmLabel="Delete old calls"
          busy={save.isPending}
          onConfirm={() => save.mutate(expiredCount.variables)}
          onClose={expiredCount.reset}
        />
      )}
    </Section>
  );
}
