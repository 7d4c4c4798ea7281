"use server";

import { z } from "zod";
import { defineAction } from "@/lib/server/auth/guard-action";
import { addToSuite, suiteNameSchema } from "./cases";
import { createFailureClip } from "./failure-clips";
import { deleteCases } from "./queries";

const caseSchema = z.object({ suite: suiteNameSchema, flagId: z.int() });

export const addToSuiteAction = defineAction("reviewer", caseSchema, ({ suite, flagId }, user) =>
  addToSuite(suite, flagId, user.id),
);

export const removeFromSuiteAction = defineAction("reviewer", caseSchema, ({ suite, flagId }) =>
  deleteCases(suite, flagId),
);

export const deleteSuiteAction = defineAction("manager", suiteNameSchema, (suite) => deleteCases(suite));

export const createFailureClipAction = defineAction("manager", z.int(), createFailureClip);
