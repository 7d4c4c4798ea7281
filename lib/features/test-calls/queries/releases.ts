import { desc, eq } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { InputError } from "@/lib/shared/errors";
import { agentReleases } from "../schema";

type ReleaseRow = typeof agentReleases.$inferSelect;

export interface AgentRelease extends ReleaseRow {
  /** The value of the `release` tag on its calls. */
  tag: string;
}

const toRelease = (row: ReleaseRow): AgentRelease => ({ ...row, tag: `${row.slug}-v${row.version}` });

/** Includes retired agents. */
export function listAgentSlugs(): string[] {
  const rows = getDatabase()
    .selectDistinct({ slug: agentReleases.slug })
    .from(agentReleases)
    .orderBy(agentReleases.slug)
    .all();
  return rows.map(({ slug }) => slug);
}

/** The releases of the agent `slug`, newest first. */
export function listAgentReleases(slug: string): AgentRelease[] {
  const rows = getDatabase().select().from(agentReleases).where(eq(agentReleases.slug, slug));
  return rows.orderBy(desc(agentReleases.version)).all().map(toRelease);
}

export function requireRelease(id: number): AgentRelease {
  const row = getDatabase().select().from(agentReleases).where(eq(agentReleases.id, id)).get();
  if (!row) throw new InputError(`There is no agent release with id ${id}.`, 404);
  return toRelease(row);
}

export function insertRelease(release: typeof agentReleases.$inferInsert): AgentRelease {
  return toRelease(getDatabase().insert(agentReleases).values(release).returning().get());
}

export function retireAgent(slug: string): void {
  getDatabase().update(agentReleases).set({ retired: true }).where(eq(agentReleases.slug, slug)).run();
}
