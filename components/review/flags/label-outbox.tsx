"use client";

import { useQueryClient } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useEffect, useMemo } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { OfflineQueue, useOfflineQueue } from "@/components/ui/offline-queue";
import { HttpError, unwrapActionResult } from "@/components/ui/requests";
import { useUser } from "@/components/ui/user";
import { labelFlagAction } from "@/lib/features/review/actions/flags";
import type { LabelChange } from "@/lib/features/review/label";
import { formatPlural } from "@/lib/shared/format";

export type PendingFlagLabel = LabelChange & { flagId: number };

const NON_RETRYABLE_STATUSES = [400, 404];

function createLabelOutbox(userId: string, onDrained: () => void): OfflineQueue<PendingFlagLabel> {
  return new OfflineQueue<PendingFlagLabel>({
    name: "flag-labels",
    userId,
    legacy: { storage: "sessionStorage", key: `hearsay-unsaved-${userId}` },
    onDrained,
    async send(label) {
      try {
        await unwrapActionResult(labelFlagAction({ ...label, authorId: userId }));
      } catch (error) {
        if (!(error instanceof HttpError && NON_RETRYABLE_STATUSES.includes(error.status))) throw error;
        toast.error("That was not saved", { description: error.message });
      }
    },
  });
}

const OutboxContext = createContext<OfflineQueue<PendingFlagLabel> | null>(null);

/** The signed-in user's offline queue of verdicts and notes. */
export function useLabelOutbox(): OfflineQueue<PendingFlagLabel> {
  const outbox = use(OutboxContext);
  if (!outbox) throw new Error("useLabelOutbox must be called inside LabelOutboxProvider.");
  return outbox;
}

export function LabelOutboxProvider({ children }: { children: ReactNode }) {
  const queryClient = useQueryClient();
  const userId = useUser().id;
  const outbox = useMemo(
    () => createLabelOutbox(userId, () => queryClient.invalidateQueries({ queryKey: ["call"] })),
    [userId, queryClient],
  );
  const { pendingCount, error } = useOfflineQueue(outbox);

  useEffect(() => {
    const confirmUnload = (event: Event) => outbox.listWrites().length > 0 && event.preventDefault();
    window.addEventListener("beforeunload", confirmUnload);
    return () => window.removeEventListener("beforeunload", confirmUnload);
  }, [outbox]);

  const retryButton = (
    <Button size="sm" onClick={() => outbox.flush()}>
      Retry now
    </Button>
  );
  return (
    <OutboxContext value={outbox}>
      {error && (
        <Notice tone="bad" className="rounded-none" action={retryButton}>
          {formatPlural(pendingCount, "change")} not saved yet. {error} This tab keeps trying.
        </Notice>
      )}
      {children}
    </OutboxContext>
  );
}
