import { useRouter } from "next/navigation";
import { useMemo } from "react";
import { toast } from "sonner";
import { OfflineQueue, useOfflineQueue } from "@/components/ui/offline-queue";
import { HttpError, unwrapActionResult } from "@/components/ui/requests";
import { useUser } from "@/components/ui/user";
import { labelAction, ruleAction } from "@/lib/features/calibration/actions";
import { formatPlural } from "@/lib/shared/format";
import type { RatingLabel } from "@/lib/stats/rated-items";

interface PendingAnswer {
  item: string;
  answer: RatingLabel | null;
}

const SAVE_ACTIONS = { label: labelAction, adjudicate: ruleAction };

const ITEM_DELETED_STATUS = 404;
const SESSION_CLOSED_STATUS = 409;

/** The signed-in user's offline queue of answers for one session and mode, with its status. */
export function useAnswerOutbox(mode: keyof typeof SAVE_ACTIONS, sessionId: number) {
  const router = useRouter();
  const userId = useUser().id;
  const outbox = useMemo(
    () =>
      new OfflineQueue<PendingAnswer>({
        name: `${mode}:${sessionId}`,
        userId,
        legacy: { storage: "localStorage", key: `hearsay:${mode}:${sessionId}:${userId}` },
        supersedes: (answer, earlier) => answer.item === earlier.item,
        async send(answer, queue) {
          try {
            await unwrapActionResult(SAVE_ACTIONS[mode]({ ...answer, authorId: userId }));
          } catch (error) {
            if (!(error instanceof HttpError)) throw error;
            // Deleting a call deletes its items and their labels, so the answer is discarded.
            if (error.status === ITEM_DELETED_STATUS) return;
            if (error.status !== SESSION_CLOSED_STATUS) throw error;
            const description = `${formatPlural(queue.listWrites().length, "answer")} came too late.`;
            toast.error(error.message, { description });
            queue.clear();
            router.refresh();
          }
        },
      }),
    [mode, sessionId, userId, router],
  );
  return { outbox, ...useOfflineQueue(outbox) };
}
