"use client";

import { useQuery } from "@tanstack/react-query";
import { Check, ChevronDown, ListPlus, Plus } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { createSubmitHandler, Field, Input } from "@/components/ui/form";
import { Menu, MenuCheckboxItem, MenuItem } from "@/components/ui/menu";
import { getJson, useAction } from "@/components/ui/requests";
import type { StoredFlag } from "@/lib/features/calls/schema";
import { addToSuiteAction, removeFromSuiteAction } from "@/lib/features/suites/actions";

const DEFAULT_SUITE_NAME = "Regressions";

function SuiteControls({ flagId }: { flagId: number }) {
  const [naming, setNaming] = useState(false);
  const { data: suites } = useQuery({
    queryKey: ["suites", flagId],
    queryFn: () => getJson("/api/suites", { search: `?flag=${flagId}` }),
  });
  const add = useAction(addToSuiteAction, {
    success: (suite) => `Added to ${suite}`,
    onSuccess: () => setNaming(false),
  });
  const remove = useAction(removeFromSuiteAction);
  const containingSuites = suites?.filter(({ holds }) => holds).map(({ name }) => name) ?? [];
  const latestSuite = suites?.[0]?.name ?? DEFAULT_SUITE_NAME;

  return (
    <div className="flex items-center gap-1">
      {containingSuites.length > 0 ? (
        <p className="flex min-w-0 flex-1 items-center gap-1.5 text-muted text-xs">
          <Check size={14} className="shrink-0 text-good" />
          <span className="truncate">In regression suite {containingSuites.join(", ")}</span>
        </p>
      ) : (
        <Button
          size="sm"
          icon={ListPlus}
          title={`Adds it to ${latestSuite}`}
          className="flex-1"
          disabled={!suites}
          busy={add.isPending}
          onClick={() => add.mutate({ suite: latestSuite, flagId })}
        >
          Add to regression suite
        </Button>
      )}
      <Menu trigger={<IconButton variant="secondary" icon={ChevronDown} label="Choose suites" />}>
        {suites?.map(({ name, holds }) => (
          <MenuCheckboxItem
            key={name}
            checked={holds}
            onChange={(isChecked) => (isChecked ? add : remove).mutate({ suite: name, flagId })}
          >
            {name}
          </MenuCheckboxItem>
        ))}
        <MenuItem icon={Plus} onSelect={() => setNaming(true)}>
          New suite…
        </MenuItem>
      </Menu>
      {naming && (
        <Dialog title="New regression suite" onClose={() => setNaming(false)}>
          <form
            className="contents"
            onSubmit={createSubmitHandler((field) => add.mutate({ suite: field("name"), flagId }))}
          >
            <Field label="Name">
              <Input name="name" required maxLength={80} />
            </Field>
            <DialogButtons onCancel={() => setNaming(false)}>
              <Button type="submit" variant="primary" busy={add.isPending}>
                Add this failure
              </Button>
            </DialogButtons>
          </form>
        </Dialog>
      )}
    </div>
  );
}

/** Adds a confirmed flag to the most recently extended suite. Rendered only for flags that the gate can check. */
export function AddToSuite({ flag }: { flag: Pick<StoredFlag, "id" | "verdict" | "raised" | "addedBy"> }) {
  return flag.verdict === "confirmed" && flag.raised && !flag.addedBy ? <SuiteControls flagId={flag.id} /> : null;
}
