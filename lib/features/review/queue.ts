import { z } from "zod";
import { findFlag } from "@/lib/features/calls/queries/flags";
import { getAppContext } from "@/lib/server/app-context";
import { runInBatches } from "@/lib/server/db/transaction";
import { loadReviewClip } from "./clip";
import { type QueueFilter, queueFilterSchema } from "./filter";
import { labelFlag } from "./label";
import { countQueuedFlags, listFilterAssignments, listQueuedFlagIds, mutedKindsSetting } from "./queries";

/** A reservation that is not renewed within this time expires, and its flags return to the queue. */
export const RESERVATION_TIMEOUT_MS = 90_000;

export function listFlagsReservedByOthers(holder: string): number[] {
  for (const [other, { expiresAt }] of getAppContext().reviewReservations)
    if (expiresAt < Date.now()) getAppContext().reviewReservations.delete(other);
  return [...getAppContext().reviewReservations].flatMap(([other, { flagIds }]) => (other === holder ? [] : flagIds));
}

/** Replaces all of `holder`'s reservations with `flagIds`. */
export function setReservations(holder: string, flagIds: number[]): void {
  getAppContext().reviewReservations.set(holder, { flagIds, expiresAt: Date.now() + RESERVATION_TIMEOUT_MS });
}

export const queueRequestSchema = z.object({
  /** A random id that distinguishes one user's tabs. */
  tab: z.string().max(64),
  filter: queueFilterSchema,
  /** Ids of flags that the tab has reserved, or whose verdict is not saved yet. */
  holding: z.array(z.int()).max(10_000),
  skipped: z.array(z.int()).max(10_000),
  want: z.int().min(0).max(10),
});

export type QueueRequest = z.infer<typeof queueRequestSchema>;

/**
 * Renews the reservations in `holding` and reserves up to `want` more flags. `lost` lists those that were deleted, or
 * reserved or judged by someone else.
 */
export function reserveFlags({ tab, filter, holding, skipped, want }: QueueRequest, userId: string) {
  const holder = `${userId} ${tab}`;
  const reservedByOthers = listFlagsReservedByOthers(holder);
  const lost = holding.filter((id) => {
    const flag = findFlag(id);
    return !flag || reservedByOthers.includes(id) || (flag.verdict !== null && flag.verdictBy !== userId);
  });
  const added =
    want > 0
      ? listQueuedFlagIds(filter, userId, { except: [...reservedByOthers, ...holding, ...skipped], limit: want })
      : [];
  setReservations(holder, [...holding.filter((id) => !lost.includes(id)), ...added]);
  return { added, lost };
}

export async function reserveNextClips(request: QueueRequest, userId: string) {
  const { added, lost } = reserveFlags(request, userId);
  return { lost, clips: await Promise.all(added.flatMap((id) => findFlag(id) ?? []).map(loadReviewClip)) };
}

export type NextClips = Awaited<ReturnType<typeof reserveNextClips>>;

export function getReviewQueueSummary(filter: QueueFilter, userId: string) {
  return {
    open: countQueuedFlags(filter, userId),
    dismissed: countQueuedFlags(filter, userId, "dismissed"),
    muted: mutedKindsSetting.get().kinds,
    assignments: listFilterAssignments(),
  };
}

export type ReviewQueueSummary = ReturnType<typeof getReviewQueueSummary>;

/** Dismisses every open flag that matches `filter`, or reopens every dismissed one. Returns the count. */
export async function setDismissed(filter: QueueFilter, dismissed: boolean, userId: string): Promise<number> {
  const [from, to] = dismissed ? [null, "dismissed" as const] : ["dismissed" as const, null];
  const ids = listQueuedFlagIds(filter, userId, { verdict: from ?? undefined });
  // The verdict is checked again, so that one given between batches is not overwritten.
  await runInBatches(ids, (id) => findFlag(id)?.verdict === from && labelFlag(id, { verdict: to }, { userId }));
  return ids.length;
}
