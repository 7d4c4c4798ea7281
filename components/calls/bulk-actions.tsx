"use client";

import { Pencil, RefreshCw, Scale, Trash2 } from "lucide-react";
import { useState } from "react";
import { JudgeCallsDialog } from "@/components/judges/judge-calls-dialog";
import { AssignMenu } from "@/components/review/assign-menu";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import type { CallSelection } from "@/lib/features/calls/selection";
import { evaluateCallsAction } from "@/lib/features/evaluation/actions";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { DeleteCallsDialog, EditCallsDialog } from "./call-dialogs";
import { ChannelMenu } from "./channel-menu";

interface BulkActionsProps {
  selection: CallSelection;
  /** How many calls match the filter. */
  total: number;
  onSelectAll: () => void;
  onClear: () => void;
}

export function BulkActions({ selection, total, onSelectAll, onClear }: BulkActionsProps) {
  const [dialog, setDialog] = useState<"edit" | "judge" | "delete">();
  const isManager = useHasRole("manager");
  const evaluate = useAction(evaluateCallsAction, {
    success: (queued) => `Queued ${formatPlural(queued, "call")}`,
    onSuccess: onClear,
  });
  const count = "ids" in selection ? selection.ids.length : total;
  const dialogProps = { selection, count, onClose: () => setDialog(undefined) };

  return (
    <>
      <span className="font-medium">{formatCount(count)} selected</span>
      {count < total && (
        <Button size="sm" variant="ghost" onClick={onSelectAll}>
          Select all {formatCount(total)}
        </Button>
      )}
      <Button size="sm" variant="ghost" onClick={onClear}>
        Clear
      </Button>
      <Button size="sm" icon={Pencil} onClick={() => setDialog("edit")}>
        Edit time and tags
      </Button>
      <Button size="sm" icon={RefreshCw} busy={evaluate.isPending} onClick={() => evaluate.mutate(selection)}>
        Evaluate again
      </Button>
      <ChannelMenu selection={selection} onApplied={onClear} />
      {isManager && <AssignMenu selection={selection} />}
      {isManager && (
        <Button size="sm" icon={Scale} onClick={() => setDialog("judge")}>
          Judge…
        </Button>
      )}
      {isManager && (
        <Button size="sm" variant="danger" icon={Trash2} onClick={() => setDialog("delete")}>
          Delete
        </Button>
      )}
      {dialog === "edit" && <EditCallsDialog {...dialogProps} />}
      {dialog === "judge" && <JudgeCallsDialog scope={selection} onClose={dialogProps.onClose} />}
      {dialog === "delete" && <DeleteCallsDialog {...dialogProps} onDeleted={onClear} />}
    </>
  );
}
