"use server";

import { defineAction } from "@/lib/server/auth/guard-action";
import { deleteCalls } from "./delete";
import { callSelectionSchema, resolveSelectedCallIds } from "./selection";

export const deleteCallsAction = defineAction("manager", callSelectionSchema, (selection, user) =>
  deleteCalls(resolveSelectedCallIds(selection), user.email),
);
