"use server";

import { z } from "zod";
import { FLAG_KIND_NAMES } from "@/lib/eval/flags";
import { findCall } from "@/lib/features/calls/queries/calls";
import { callSelectionSchema, resolveSelectedCallIds } from "@/lib/features/calls/selection";
import { defineAction } from "@/lib/server/auth/guard-action";
import { runInBatches } from "@/lib/server/db/transaction";
import { flagFilterSchema, queueFilterSchema } from "../filter";
import { assignCall, assignFilter, mutedKindsSetting, removeFilterAssignment } from "../queries";
import { setDismissed } from "../queue";

export const assignCallsAction = defineAction(
  "manager",
  z.object({ selection: callSelectionSchema, userId: z.string().nullable() }),
  ({ selection, userId }) =>
    runInBatches(resolveSelectedCallIds(selection), (id) => findCall(id) && assignCall(id, userId)),
);

export const assignFilterAction = defineAction(
  "manager",
  z.object({ filter: flagFilterSchema, userId: z.string() }),
  ({ filter, userId }) => assignFilter(filter, userId),
);

export const unassignFilterAction = defineAction("manager", z.int(), removeFilterAssignment);

export const muteKindAction = defineAction(
  "manager",
  z.object({ kind: z.enum(FLAG_KIND_NAMES), muted: z.boolean() }),
  ({ kind, muted }, user) => {
    const others = mutedKindsSetting.get().kinds.filter((other) => other !== kind);
    mutedKindsSetting.set({ kinds: muted ? [...others, kind] : others }, user.id);
  },
);

export const dismissAction = defineAction(
  "manager",
  z.object({ filter: queueFilterSchema, dismissed: z.boolean() }),
  ({ filter, dismissed }, user) => setDismissed(filter, dismissed, user.id),
);
