"use client";

import { Lock, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { useAction } from "@/components/ui/requests";
import { closeSessionAction, deleteSessionAction } from "@/lib/features/calibration/actions";
import { formatPlural } from "@/lib/shared/format";

export function CloseSessionButton({ id, outstanding }: { id: number; outstanding: number }) {
  const [isConfirming, setIsConfirming] = useState(false);
  const close = useAction(closeSessionAction);
  const missing =
    outstanding > 0 ? `${formatPlural(outstanding, "label")} will never be given, which widens the intervals. ` : "";
  return (
    <>
      <Button variant={outstanding === 0 ? "primary" : "secondary"} icon={Lock} onClick={() => setIsConfirming(true)}>
        Close session
      </Button>
      {isConfirming && (
        <ConfirmDialog
          title="Close this session?"
          description={`${missing}Closing shows the results and ends blind labelling, so it cannot be undone.`}
          confirmLabel="Close and show results"
          busy={close.isPending || close.isSuccess}
          onConfirm={() => close.mutate(id)}
          onClose={() => setIsConfirming(false)}
        />
      )}
    </>
  );
}

export function DeleteSessionButton({ id }: { id: number }) {
  const router = useRouter();
  const [isConfirming, setIsConfirming] = useState(false);
  const remove = useAction(deleteSessionAction, { refresh: false, onSuccess: () => router.replace("/calibration") });
  return (
    <>
      <IconButton icon={Trash2} label="Delete session" onClick={() => setIsConfirming(true)} />
      {isConfirming && (
        <ConfirmDialog
          title="Delete this session?"
          description="Its sample and any imported labels go. The calls stay."
          confirmLabel="Delete"
          busy={remove.isPending || remove.isSuccess}
          onConfirm={() => remove.mutate(id)}
          onClose={() => setIsConfirming(false)}
        />
      )}
    </>
  );
}
