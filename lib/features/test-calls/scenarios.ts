import { z } from "zod";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { clipOptionsSchema, SCENARIO_LIMITS, scenarioNameSchema } from "./live/scenario";
import { toSlug } from "./live/test-log";
import { attachScenarioClip, deleteScenarioClipsExcept, findScenarioBySlug, upsertScenario } from "./queries/scenarios";

export const scenarioEditSchema = z.object({
  id: z.int().optional(),
  name: scenarioNameSchema,
  suite: z.string().trim().min(1, "Name the suite that it belongs to.").max(60),
  clips: z
    .array(z.object({ id: z.int(), directions: clipOptionsSchema }))
    .min(1, "Add at least one turn.")
    .max(SCENARIO_LIMITS.turns, `A scenario can have ${SCENARIO_LIMITS.turns} turns at most.`),
});

export function saveScenario({ id, name, suite, clips }: z.infer<typeof scenarioEditSchema>): number {
  return runInTransaction(() => {
    const slug = toSlug(name);
    const existing = findScenarioBySlug(slug);
    if (existing && existing.id !== id)
      throw new InputError(`There is already a scenario called ${existing.name}.`, 409);
    const scenarioId = upsertScenario({ id, name, suite, slug });

    const clipIds = clips.map((clip) => clip.id);
    deleteScenarioClipsExcept(scenarioId, clipIds);
    for (const [position, clip] of clips.entries()) {
      if (!attachScenarioClip(clip.id, scenarioId, { position, directions: clip.directions }))
        throw new InputError(`The audio of turn ${position + 1} has been deleted. Remove that turn.`, 409);
    }
    return scenarioId;
  });
}
