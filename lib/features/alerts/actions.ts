"use server";

import { z } from "zod";
import { defineAction } from "@/lib/server/auth/guard-action";
import { runInTransaction } from "@/lib/server/db/transaction";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { checkAlerts } from "./check";
import { addAlert, deleteAlert } from "./queries";
import { alertRuleSchema } from "./rules";
import { alertWebhookSetting, postToWebhook, webhookUrlSchema } from "./webhook";

/** Editing deletes the alert `replaces` and inserts a new one, which resets the firing state. */
export const saveAlertAction = defineAction(
  "manager",
  z.object({ rule: alertRuleSchema, replaces: z.int().optional() }),
  async ({ rule, replaces }, user) => {
    runInTransaction(() => {
      if (replaces !== undefined) deleteAlert(replaces);
      addAlert(rule, user.id);
    });
    await checkAlerts();
  },
);

export const deleteAlertAction = defineAction("manager", z.int(), deleteAlert);

export const setWebhookAction = defineAction("admin", webhookUrlSchema.nullable(), (url, user) =>
  alertWebhookSetting.set({ url: url ?? "" }, user.id),
);

export const testWebhookAction = defineAction("manager", z.null(), () =>
  postToWebhook("This is a test of alerts.", "/trends").catch((error: unknown) => {
    throw new InputError(getErrorMessage(error), 502);
  }),
);
