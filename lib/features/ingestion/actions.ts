"use server";

import { z } from "zod";
import { callSelectionSchema, resolveSelectedCallIds } from "@/lib/features/calls/selection";
import { tagsSchema } from "@/lib/features/calls/tags";
import { defineAction } from "@/lib/server/auth/guard-action";
import { runInBatches } from "@/lib/server/db/transaction";
import { editCall } from "./edit";
import { deleteSource } from "./queries/sources";
import { addSamples, removeSamples } from "./samples";
import { discardUploads, ingestUploads, uploadedCallSchema } from "./uploads/ingest-uploads";
import { saveSourceSettings, sourceSettingsSchema } from "./uploads/source-settings";
import { retryFetches, saveSource, sourceFormSchema } from "./webhooks/sources";

export const addSamplesAction = defineAction("reviewer", z.null(), addSamples);

export const removeSamplesAction = defineAction("manager", z.null(), (_input, user) => removeSamples(user.email));

export const editCallsAction = defineAction(
  "reviewer",
  z.object({ selection: callSelectionSchema, tags: tagsSchema, startedAt: z.int().min(0).max(4e12).optional() }),
  async ({ selection, ...edit }) => {
    const ids = resolveSelectedCallIds(selection);
    await runInBatches(ids, (id) => editCall(id, edit));
    return ids.length;
  },
);

export const ingestUploadsAction = defineAction("reviewer", z.array(uploadedCallSchema).max(100), ingestUploads);

export const saveSourceSettingsAction = defineAction("reviewer", sourceSettingsSchema, saveSourceSettings);

export const discardUploadsAction = defineAction("reviewer", z.array(z.uuid()), discardUploads);

export const saveSourceAction = defineAction("admin", sourceFormSchema, saveSource);

export const removeSourceAction = defineAction("admin", z.int(), deleteSource);

export const retryFetchesAction = defineAction("admin", z.int(), retryFetches);
