"use server";

import { z } from "zod";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { defineAction } from "@/lib/server/auth/guard-action";
import { addMissedFailure, flagSpanSchema, missedFailureSchema, moveFlag } from "../edit-flags";
import { assertAuthor, labelChangeSchema, labelFlag } from "../label";
import { addCorrection } from "../queries";

export const labelFlagAction = defineAction(
  "reviewer",
  labelChangeSchema.extend({ flagId: z.int(), authorId: z.string().optional() }),
  ({ flagId, authorId, ...change }, user) => {
    assertAuthor(authorId, user.id);
    labelFlag(flagId, change, { userId: user.id });
  },
);

export const addMissedFailureAction = defineAction("reviewer", missedFailureSchema, (failure, user) =>
  addMissedFailure(failure, user.id),
);

export const moveFlagAction = defineAction(
  "reviewer",
  z.object({ flagId: z.int(), span: flagSpanSchema }),
  ({ flagId, span }, user) => moveFlag(flagId, span, user.id),
);

const lineTextSchema = z.string().trim().max(10_000);

export const correctLineAction = defineAction(
  "reviewer",
  z.object({
    callId: z.int(),
    span: flagSpanSchema,
    ch: z.enum(["caller", "agent"]),
    original: lineTextSchema,
    text: lineTextSchema,
  }),
  ({ callId, span, ...line }, user) =>
    addCorrection({ ...line, ...span, callId: requireCall(callId).id, userId: user.id }),
);
