"use server";

import { z } from "zod";
import { defineAction } from "@/lib/server/auth/guard-action";
import { createLiveCredentials } from "./gemini";
import { agentProfileSchema } from "./live/profile";
import { requireRelease, retireAgent } from "./queries/releases";
import { deleteScenario } from "./queries/scenarios";
import { saveProfile } from "./releases";
import { startRun, stopRun } from "./run-task";
import { saveScenario, scenarioEditSchema } from "./scenarios";

export const createLiveCredentialsAction = defineAction("manager", z.int(), (id) =>
  createLiveCredentials(requireRelease(id).profile.model),
);

export const saveProfileAction = defineAction(
  "manager",
  z.object({ profile: agentProfileSchema, isNew: z.boolean() }),
  ({ profile, isNew }, user) => saveProfile(profile, { isNew, userId: user.id }),
);

export const retireAgentAction = defineAction("manager", z.string(), retireAgent);

export const saveScenarioAction = defineAction("manager", scenarioEditSchema, saveScenario);

export const deleteScenarioAction = defineAction("manager", z.int(), deleteScenario);

export const startRunAction = defineAction(
  "manager",
  z.object({ title: z.string().min(1).max(60), releaseId: z.int(), scenarioIds: z.array(z.int()).min(1).max(500) }),
  startRun,
);

export const stopRunAction = defineAction("manager", z.int(), stopRun);
