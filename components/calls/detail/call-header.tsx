"use client";

import { ArrowLeftRight, Clock, Ellipsis, FileJson, Pencil, RefreshCw, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { OriginBadge, TagBadges } from "@/components/ui/call-badges";
import { LocalTime } from "@/components/ui/local-time";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { PageHeader } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import type { Report } from "@/lib/eval/report";
import { alignCallAction, evaluateCallsAction } from "@/lib/features/evaluation/actions";
import type { CallView } from "@/lib/features/review/queries";
import { DeleteCallsDialog, EditCallsDialog } from "../call-dialogs";
import { AlignDialog } from "./align-dialog";

export function CallHeader({ call, report, children }: { call: CallView; report?: Report; children?: ReactNode }) {
  const [dialog, setDialog] = useState<"edit" | "align" | "delete">();
  const router = useRouter();
  const isManager = useHasRole("manager");
  const evaluate = useAction(evaluateCallsAction);
  const align = useAction(alignCallAction);
  const selection = { ids: [call.id] };
  const onClose = () => setDialog(undefined);
  const swapChannels = () =>
    align.mutate({ callId: call.id, alignment: { ...call.alignment, caller_channel: report?.caller_channel ? 0 : 1 } });

  const menu = (
    <Menu trigger={<Button variant="ghost" size="sm" icon={Ellipsis} aria-label="More actions" />}>
      <MenuItem icon={Pencil} onSelect={() => setDialog("edit")}>
        Edit time and tags
      </MenuItem>
      <MenuItem icon={ArrowLeftRight} disabled={!report?.separate_speakers} onSelect={swapChannels}>
        Swap caller and agent
      </MenuItem>
      <MenuItem icon={Clock} disabled={!report} onSelect={() => setDialog("align")}>
        Channels and clock
      </MenuItem>
      <MenuItem icon={RefreshCw} disabled={call.status === "waiting"} onSelect={() => evaluate.mutate(selection)}>
        Evaluate again
      </MenuItem>
      <MenuItem icon={FileJson} disabled={!report} onSelect={() => window.open(`/api/calls/${call.id}/report`)}>
        Open the report as JSON
      </MenuItem>
      {isManager && (
        <>
          <MenuSeparator />
          <MenuItem danger icon={Trash2} onSelect={() => setDialog("delete")}>
            Delete
          </MenuItem>
        </>
      )}
    </Menu>
  );

  return (
    <PageHeader
      title={call.name}
      parent={{ label: "Calls", href: "/calls" }}
      actions={
        <>
          {children}
          {menu}
        </>
      }
    >
      <OriginBadge origin={call.origin} />
      <span className="px-1 text-muted">
        <LocalTime timestamp={call.startedAt} />
      </span>
      <TagBadges tags={call.tags} maxCount={4} />
      {call.assignee && <Badge tone="accent">Assigned to {call.assignee}</Badge>}
      {dialog === "edit" && <EditCallsDialog selection={selection} count={1} tags={call.tags} onClose={onClose} />}
      {dialog === "align" && report && <AlignDialog call={call} report={report} onClose={onClose} />}
      {dialog === "delete" && (
        <DeleteCallsDialog
          selection={selection}
          count={1}
          onClose={onClose}
          onDeleted={() => router.replace("/calls")}
        />
      )}
    </PageHeader>
  );
}
