"use server";

import { z } from "zod";
import { assertAuthor } from "@/lib/features/review/label";
import { defineAction } from "@/lib/server/auth/guard-action";
import { calibrationPlanSchema } from "./plan";
import { saveAnswer } from "./service/labeling";
import { closeCalibrationSession, createCalibrationSession, deleteCalibrationSession } from "./service/sessions";

const answerSchema = z.object({
  item: z.string(),
  answer: z.union([z.string(), z.number()]).nullable(),
  authorId: z.string().optional(),
});

export const createSessionAction = defineAction("manager", calibrationPlanSchema, (plan, user) =>
  createCalibrationSession(plan, user.id),
);

export const closeSessionAction = defineAction("manager", z.int(), closeCalibrationSession);

export const deleteSessionAction = defineAction("manager", z.int(), deleteCalibrationSession);

export const labelAction = defineAction("reviewer", answerSchema, ({ item, answer, authorId }, user) => {
  assertAuthor(authorId, user.id);
  saveAnswer(item, answer, user, { ruling: false });
});

export const ruleAction = defineAction("manager", answerSchema, ({ item, answer, authorId }, user) => {
  assertAuthor(authorId, user.id);
  saveAnswer(item, answer, user, { ruling: true });
});
