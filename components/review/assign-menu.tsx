"use client";

import { UserRound } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { useAction } from "@/components/ui/requests";
import { useUserOptions } from "@/components/ui/shared-queries";
import type { CallSelection } from "@/lib/features/calls/selection";
import { assignCallsAction } from "@/lib/features/review/actions/queue";

export function AssignMenu({ selection }: { selection: CallSelection }) {
  const users = useUserOptions();
  const assign = useAction(assignCallsAction, { success: "Assignment saved" });
  return (
    <Menu
      align="start"
      trigger={
        <Button size="sm" icon={UserRound} busy={assign.isPending}>
          Assign
        </Button>
      }
    >
      {users.map(({ value, label }) => (
        <MenuItem key={value} onSelect={() => assign.mutate({ selection, userId: value })}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem onSelect={() => assign.mutate({ selection, userId: null })}>Nobody</MenuItem>
    </Menu>
  );
}
