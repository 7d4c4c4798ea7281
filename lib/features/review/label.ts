import { z } from "zod";
import { VERDICTS } from "@/lib/eval/call-types";
import { findFlag, updateFlagCounts } from "@/lib/features/calls/queries/flags";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { insertFlagLabel, updateReviewedFlag } from "./queries";

/** A partial update of a flag. A null `verdict` reopens it. */
export const labelChangeSchema = z.object({
  verdict: z.enum(VERDICTS).nullable().optional(),
  note: z.string().max(5000, "A note can have 5,000 characters at most.").optional(),
  said: z.string().max(500).optional(),
});

export type LabelChange = z.infer<typeof labelChangeSchema>;

export type LabelAuthor = { userId: string; rater?: undefined } | { userId?: undefined; rater: string };

/** Appends a label and makes it the flag's current state. An undo appends another label. */
export function labelFlag(flagId: number, change: LabelChange, author: LabelAuthor): void {
  runInTransaction(() => {
    const flag = findFlag(flagId);
    if (!flag) throw new InputError(`Flag ${flagId} no longer exists: its call was deleted or evaluated again.`, 404);
    const { callId, kind, ch, start_ms, end_ms } = flag;
    const { verdict = flag.verdict, note = flag.note, said = flag.said } = change;
    const state = { verdict, note, said };
    insertFlagLabel({ flagId, callId, kind, ch, start_ms, end_ms, ...state, ...author });

    // `verdictBy` and `verdictAt` change only when `change` includes a verdict.
    const attribution = { verdictBy: (verdict && author.userId) ?? null, verdictAt: verdict && Date.now() };
    updateReviewedFlag(flagId, change.verdict === undefined ? state : { ...state, ...attribution });
    updateFlagCounts(callId);
  });
}

/**
 * Throws 401 if a queued write's `authorId` is not the signed-in `userId`. Tabs share the session cookie, so a tab
 * left open would otherwise save its writes under the next user who signs in. The browser keeps the write.
 */
export function assertAuthor(authorId: string | undefined, userId: string): void {
  if (authorId !== undefined && authorId !== userId)
    throw new InputError("Another user is signed in. Sign in again as the user who made this change.", 401);
}
