"use client";

import { useState } from "react";
import { createDetailsDraft, DetailsFields, toCallEdit } from "@/components/ingestion/details-fields";
import { Button } from "@/components/ui/button";
import { ConfirmDialog, Dialog, DialogButtons } from "@/components/ui/dialog";
import { createSubmitHandler } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import type { Tags } from "@/lib/eval/call-types";
import { deleteCallsAction } from "@/lib/features/calls/actions";
import type { CallSelection } from "@/lib/features/calls/selection";
import { editCallsAction } from "@/lib/features/ingestion/actions";
import { formatPlural } from "@/lib/shared/format";

interface CallsDialogProps {
  selection: CallSelection;
  count: number;
  onClose: () => void;
}

export function EditCallsDialog({ selection, count, tags, onClose }: CallsDialogProps & { tags?: Tags }) {
  const [draft, setDraft] = useState(() => createDetailsDraft(tags));
  const edit = useAction(editCallsAction, {
    success: (editedCount) => `Updated ${formatPlural(editedCount, "call")}`,
    onSuccess: onClose,
  });
  return (
    <Dialog title={`Edit ${formatPlural(count, "call")}`} onClose={onClose}>
      <form className="contents" onSubmit={createSubmitHandler(() => edit.mutate({ selection, ...toCallEdit(draft) }))}>
        <DetailsFields draft={draft} onChange={setDraft} />
        <DialogButtons onCancel={onClose}>
          <Button type="submit" variant="primary" busy={edit.isPending}>
            Save
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}

export function DeleteCallsDialog({
  selection,
  count,
  onClose,
  onDeleted,
}: CallsDialogProps & { onDeleted: () => void }) {
  const remove = useAction(deleteCallsAction, {
    success: (deletedCount) => `Deleted ${formatPlural(deletedCount, "call")}`,
    onSuccess: onDeleted,
  });
  return (
    <ConfirmDialog
      title={`Delete ${formatPlural(count, "call")}?`}
      description="The audio, transcripts, flags and everyone's labels go too. This cannot be undone."
      confirmLabel="Delete"
      busy={remove.isPending}
      onConfirm={() => remove.mutate(selection)}
      onClose={onClose}
    />
  );
}
