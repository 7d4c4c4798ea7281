import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { LogEvent } from "@/lib/eval/call-log";
import { defineBooleanColumn, defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "@/lib/server/db/columns";
import { calls, defineCallReference } from "@/lib/server/db/schema/calls";
import { defineUserReference } from "@/lib/server/db/schema/users";
import type { AgentProfile } from "./live/profile";
import type { ClipOptions } from "./live/scenario";

/** Raw 16-bit samples. */
const createSamplesColumn = () => blob({ mode: "buffer" }).notNull();

/** One row per saved version of an agent profile. Rows are never deleted, so a release tag is never reused. */
export const agentReleases = sqliteTable(
  "agent_releases",
  {
    id: defineIdColumn(),
    slug: text().notNull(),
    version: integer().notNull(),
    profile: defineJsonColumn<AgentProfile>().notNull(),
    retired: defineBooleanColumn().notNull().default(false),
    userId: defineUserReference(),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [uniqueIndex("agent_releases_version").on(table.slug, table.version)],
);

const createReleaseRefColumn = () =>
  integer()
    .notNull()
    .references(() => agentReleases.id);

export const scenarios = sqliteTable("scenarios", {
  id: defineIdColumn(),
  name: text().notNull(),
  slug: text().notNull().unique(),
  suite: text().notNull(),
});

export const scenarioClips = sqliteTable(
  "scenario_clips",
  {
    id: defineIdColumn(),
    /** Null until the scenario that it was added to is saved. */
    scenarioId: integer().references(() => scenarios.id, { onDelete: "cascade" }),
    position: integer().notNull().default(0),
    /** The call that the clip was extracted from, if any. */
    callId: defineCallReference(),
    directions: defineJsonColumn<ClipOptions>().notNull(),
    durationMs: integer().notNull(),
    createdAt: defineCreatedAtColumn(),
    audio: createSamplesColumn(),
  },
  (table) => [index("scenario_clips_scenario").on(table.scenarioId), index("scenario_clips_call").on(table.callId)],
);

export const testRuns = sqliteTable("test_runs", {
  id: defineIdColumn(),
  title: text().notNull(),
  releaseId: createReleaseRefColumn(),
  createdAt: defineCreatedAtColumn(),
});

export const testRunItems = sqliteTable(
  "test_run_items",
  {
    id: defineIdColumn(),
    runId: integer()
      .notNull()
      .references(() => testRuns.id, { onDelete: "cascade" }),
    scenarioId: integer().references(() => scenarios.id, { onDelete: "set null" }),
    name: text().notNull(),
    state: text().$type<"waiting" | "calling" | "ended">().notNull().default("waiting"),
    callId: integer().references(() => calls.id, { onDelete: "set null" }),
    /** Why the call did not start, or ended early. */
    error: text(),
  },
  (table) => [index("test_run_items_run").on(table.runId), index("test_run_items_call").on(table.callId)],
);

/** A browser call in progress, saved incrementally. The row is deleted when the call is ingested. */
export const liveRecordings = sqliteTable("live_recordings", {
  id: text().primaryKey(),
  releaseId: createReleaseRefColumn(),
  userId: defineUserReference().notNull(),
  startedAt: integer().notNull(),
  touchedAt: integer().notNull(),
  savedMs: integer().notNull(),
  events: defineJsonColumn<LogEvent[]>().notNull(),
});

export const liveRecordingChunks = sqliteTable(
  "live_recording_pieces",
  {
    recordingId: text()
      .notNull()
      .references(() => liveRecordings.id, { onDelete: "cascade" }),
    fromMs: integer().notNull(),
    caller: createSamplesColumn(),
    agent: createSamplesColumn(),
  },
  (table) => [primaryKey({ columns: [table.recordingId, table.fromMs] })],
);
