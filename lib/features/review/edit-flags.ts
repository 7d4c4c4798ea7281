import { z } from "zod";
import { FLAG_KIND_NAMES, SEVERITIES } from "@/lib/eval/flags";
import { type Span, toSpan } from "@/lib/eval/span";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { findFlag } from "@/lib/features/calls/queries/flags";
import { computeSortPriority } from "@/lib/features/calls/sort-priority";
import { runInTransaction } from "@/lib/server/db/transaction";
import { labelChangeSchema, labelFlag } from "./label";
import { insertReviewerFlag, updateReviewedFlag } from "./queries";

export const flagSpanSchema = z
  .object({ start_ms: z.int().min(0), end_ms: z.int() })
  .refine(({ start_ms, end_ms }) => end_ms >= start_ms, "A span's end_ms cannot be less than its start_ms.");

export const missedFailureSchema = z.object({
  callId: z.int(),
  span: flagSpanSchema,
  kind: z.enum(FLAG_KIND_NAMES),
  ch: z.enum(["caller", "agent"]),
  severity: z.enum(SEVERITIES),
  note: labelChangeSchema.shape.note,
});

/** Stores a confirmed flag for a failure that a reviewer found and no detector raised. Returns the flag's id. */
export function addMissedFailure(
  { span, note, ...failure }: z.infer<typeof missedFailureSchema>,
  userId: string,
): number {
  return runInTransaction(() => {
    requireCall(failure.callId);
    const flag = { ...failure, ...span, confidence: 1, message: "Marked by a reviewer.", evidence: {} };
    const id = insertReviewerFlag({ ...flag, sortPriority: computeSortPriority(flag), raised: false, addedBy: userId });
    labelFlag(id, { verdict: "confirmed", note }, { userId });
    return id;
  });
}

export function moveFlag(flagId: number, span: Span, userId: string): void {
  runInTransaction(() => {
    const flag = findFlag(flagId);
    const detected = flag && (flag.detected ?? toSpan(flag));
    updateReviewedFlag(flagId, { ...span, detected });
    // The label records who moved it and where to, and keeps the flag through later evaluations.
    labelFlag(flagId, {}, { userId });
  });
}
