import { and, eq, isNull, lt, notInArray, or } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { scenarioClips, scenarios } from "../schema";

type ScenarioRow = typeof scenarios.$inferSelect;
type ScenarioClipRow = typeof scenarioClips.$inferSelect;

const CLIP_VIEW_COLUMNS = {
  id: scenarioClips.id,
  callId: scenarioClips.callId,
  directions: scenarioClips.directions,
  durationMs: scenarioClips.durationMs,
};

/** A clip without its audio. */
export type ScenarioClipView = Pick<ScenarioClipRow, keyof typeof CLIP_VIEW_COLUMNS>;

export type StoredScenario = ScenarioRow & { clips: ScenarioClipView[] };

function loadScenarioClips(scenario: ScenarioRow): StoredScenario {
  const clips = getDatabase()
    .select(CLIP_VIEW_COLUMNS)
    .from(scenarioClips)
    .where(eq(scenarioClips.scenarioId, scenario.id));
  return { ...scenario, clips: clips.orderBy(scenarioClips.position).all() };
}

export function listScenarios(): StoredScenario[] {
  return getDatabase().select().from(scenarios).orderBy(scenarios.suite, scenarios.slug).all().map(loadScenarioClips);
}

export function findScenario(id: number): StoredScenario | undefined {
  const scenario = getDatabase().select().from(scenarios).where(eq(scenarios.id, id)).get();
  return scenario && loadScenarioClips(scenario);
}

export function findScenarioBySlug(slug: string): ScenarioRow | undefined {
  return getDatabase().select().from(scenarios).where(eq(scenarios.slug, slug)).get();
}

/** Returns the scenario's id. */
export function upsertScenario({ id, ...values }: typeof scenarios.$inferInsert): number {
  return getDatabase()
    .insert(scenarios)
    .values({ id, ...values })
    .onConflictDoUpdate({ target: scenarios.id, set: values })
    .returning()
    .get().id;
}

export function deleteScenario(id: number): void {
  getDatabase().delete(scenarios).where(eq(scenarios.id, id)).run();
}

export function insertScenarioClip(clip: typeof scenarioClips.$inferInsert): ScenarioClipView {
  return getDatabase().insert(scenarioClips).values(clip).returning(CLIP_VIEW_COLUMNS).get();
}

export function findScenarioClipAudio(id: number): Buffer | undefined {
  return getDatabase().select({ audio: scenarioClips.audio }).from(scenarioClips).where(eq(scenarioClips.id, id)).get()
    ?.audio;
}

/** Returns false if clip `id` does not exist or belongs to a scenario other than `scenarioId`. */
export function attachScenarioClip(
  id: number,
  scenarioId: number,
  values: Pick<ScenarioClipRow, "position" | "directions">,
): boolean {
  const isAttachable = or(eq(scenarioClips.scenarioId, scenarioId), isNull(scenarioClips.scenarioId));
  const { changes } = getDatabase()
    .update(scenarioClips)
    .set({ scenarioId, ...values })
    .where(and(eq(scenarioClips.id, id), isAttachable))
    .run();
  return changes > 0;
}

export function deleteScenarioClipsExcept(scenarioId: number, retainedIds: number[]): void {
  getDatabase()
    .delete(scenarioClips)
    .where(and(eq(scenarioClips.scenarioId, scenarioId), notInArray(scenarioClips.id, retainedIds)))
    .run();
}

export function deleteUnattachedClips(createdBefore: number): void {
  getDatabase()
    .delete(scenarioClips)
    .where(and(isNull(scenarioClips.scenarioId), lt(scenarioClips.createdAt, createdBefore)))
    .run();
}
