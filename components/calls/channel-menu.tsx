"use client";

import { ArrowLeftRight } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { useAction } from "@/components/ui/requests";
import type { CallSelection } from "@/lib/features/calls/selection";
import { setCallerChannelsAction } from "@/lib/features/evaluation/actions";
import type { CallerChannelChoice } from "@/lib/features/evaluation/align";
import { formatPlural } from "@/lib/shared/format";

/** Sets the caller's channel for all selected calls. */
export function ChannelMenu({ selection, onApplied }: { selection: CallSelection; onApplied: () => void }) {
  const setChannels = useAction(setCallerChannelsAction, {
    success: (callCount) =>
      callCount === 0
        ? "No selected call has two evaluated channels"
        : `Evaluating ${formatPlural(callCount, "call")} again`,
    onSuccess: onApplied,
  });
  const renderItem = (choice: CallerChannelChoice, label: string) => (
    <MenuItem onSelect={() => setChannels.mutate({ selection, choice })}>{label}</MenuItem>
  );
  return (
    <Menu
      align="start"
      trigger={
        <Button size="sm" icon={ArrowLeftRight} busy={setChannels.isPending}>
          Channels
        </Button>
      }
    >
      {renderItem("swap", "Swap caller and agent")}
      {renderItem("keep", "Confirm as they are")}
      <MenuSeparator />
      {renderItem(0, "Caller on the left channel")}
      {renderItem(1, "Caller on the right channel")}
      {renderItem("auto", "Detect automatically")}
    </Menu>
  );
}
