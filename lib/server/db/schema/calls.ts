import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { CallLog } from "@/lib/eval/call-log";
import type { CallOrigin, CallStatus } from "@/lib/eval/call-types";
import type { Layer } from "@/lib/eval/layers";
import type { Measurements } from "@/lib/eval/measurements";
import type { Report } from "@/lib/eval/report";
import type { StatedAlignment } from "@/lib/eval/signal/types";
import { defineBooleanColumn, defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "../columns";

/** Large JSON documents are in separate tables, so that list queries scan this one quickly. */
export const calls = sqliteTable(
  "calls",
  {
    id: defineIdColumn(),
    /** The log's id, else the file's name without its extension. */
    name: text().notNull(),
    source: text().notNull(),
    /** Its id at the source. */
    externalId: text(),
    audioHash: text(),
    /** The directory under `calls/` that contains the call's files. */
    directory: text("folder").notNull(),
    filePerSpeaker: defineBooleanColumn().notNull().default(false),
    origin: text().$type<CallOrigin>().notNull(),
    /** The call's start time, or its ingestion time if the start is unknown. */
    startedAt: integer().notNull(),
    createdAt: defineCreatedAtColumn(),
    alignment: defineJsonColumn<StatedAlignment>().notNull().default({}),

    status: text().$type<CallStatus>().notNull(),
    /** The last layer that the running evaluation finished. */
    finishedLayer: text().$type<Layer>(),
    /** What it is waiting for, or why it failed. */
    statusMessage: text(),

    /** Incremented for each stored report, so that a page can detect that its copy is stale. */
    revision: integer().notNull().default(0),
    /** Whether a local layer or timing was not measured, in which case zero flags does not mean a pass. */
    partial: defineBooleanColumn().notNull().default(false),
    /** Whether its report asks a user which channel is the caller's. */
    rolesUnconfirmed: defineBooleanColumn().notNull().default(false),
    durationMs: integer(),
    gapP50Ms: integer(),
    gapP95Ms: integer(),
    quality: defineJsonColumn<Report["quality"]>(),
    flagCount: integer().notNull().default(0),
    openFlags: integer().notNull().default(0),
    /** The maximum sort priority of its open flags. */
    sortPriority: integer("damage").notNull().default(0),
  },
  (table) => [
    uniqueIndex("calls_external").on(table.source, table.externalId),
    index("calls_audio").on(table.audioHash),
    index("calls_started").on(table.startedAt),
    index("calls_damage").on(table.sortPriority, table.openFlags),
    index("calls_status").on(table.status),
    index("calls_origin").on(table.origin, table.startedAt),
  ],
);

export type Call = typeof calls.$inferSelect;

/** A foreign key to `calls`. Deleting the call cascades to the referencing row. */
export const defineCallReference = () => integer().references(() => calls.id, { onDelete: "cascade" });

export const callTags = sqliteTable(
  "call_tags",
  { callId: defineCallReference().notNull(), key: text().notNull(), value: text().notNull() },
  (table) => [
    primaryKey({ columns: [table.callId, table.key] }),
    index("call_tags_value").on(table.key, table.value, table.callId),
  ],
);

export const callLogs = sqliteTable("call_logs", {
  callId: defineCallReference().primaryKey(),
  log: defineJsonColumn<CallLog>().notNull(),
});

export const evaluations = sqliteTable("evaluations", {
  callId: defineCallReference().primaryKey(),
  evaluatedAt: integer().notNull(),
  report: defineJsonColumn<Report>().notNull(),
  measurements: defineJsonColumn<Measurements>().notNull(),
});
