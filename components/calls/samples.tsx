"use client";

import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import { addSamplesAction, removeSamplesAction } from "@/lib/features/ingestion/actions";

export function AddSamplesButton() {
  const add = useAction(addSamplesAction);
  return (
    <Button busy={add.isPending} onClick={() => add.mutate(null)}>
      Load sample calls
    </Button>
  );
}

export function RemoveSamplesButton() {
  const remove = useAction(removeSamplesAction, { success: "Sample calls removed" });
  if (!useHasRole("manager")) return null;
  return (
    <Button variant="ghost" busy={remove.isPending} onClick={() => remove.mutate(null)}>
      Remove samples
    </Button>
  );
}
