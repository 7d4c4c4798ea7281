import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Span, Speaker } from "@/lib/eval/span";
import { defineBooleanColumn, defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "@/lib/server/db/columns";
import { calls, defineCallReference } from "@/lib/server/db/schema/calls";
import { defineUserReference } from "@/lib/server/db/schema/users";
import type { Estimate } from "@/lib/stats/estimate";
import type { RatingLabel } from "@/lib/stats/rated-items";
import type { CalibrationStatus } from "./calibration-status";
import type { Population } from "./plan";
import type { CalibrationTarget } from "./targets";
import type { DisplayedLogLine, MachineAnswer } from "./types";

export const calibrationSessions = sqliteTable("calibration_sessions", {
  id: defineIdColumn(),
  name: text().notNull(),
  /** A snapshot from when the session was planned, including the question that raters were asked. */
  target: defineJsonColumn<CalibrationTarget>().notNull(),
  /** The judge or model whose answers were drawn. */
  version: text(),
  /** Null for a session of imported labels, which is not a random sample. */
  population: defineJsonColumn<Population>(),
  createdBy: defineUserReference().notNull(),
  createdAt: defineCreatedAtColumn(),
  /** Labeling is blind while this is null. */
  closedAt: integer(),

  // Denormalized for other screens, and refreshed on close and on each adjudication.
  standing: defineJsonColumn<CalibrationStatus>(),
  recall: defineJsonColumn<Estimate>(),
});

export type CalibrationSession = typeof calibrationSessions.$inferSelect;

/** Holds its own copy of the spans and the machine's answer, so re-evaluating the call changes nothing here. */
export const calibrationItems = sqliteTable(
  "calibration_items",
  {
    /** Random, so that it reveals nothing about the clip's call. */
    id: text().primaryKey(),
    sessionId: integer()
      .notNull()
      .references(() => calibrationSessions.id, { onDelete: "cascade" }),
    position: integer().notNull(),
    callId: defineCallReference().notNull(),
    ch: text().$type<Speaker>(),
    spans: defineJsonColumn<Span[]>().notNull(),
    focus: defineJsonColumn<Span>(),
    lines: defineJsonColumn<DisplayedLogLine[]>().notNull(),
    referenceCallId: integer().references(() => calls.id, { onDelete: "set null" }),
    referenceSpans: defineJsonColumn<Span[]>(),
    machine: defineJsonColumn<MachineAnswer>().notNull(),
    condition: text().notNull(),
    stratum: text().notNull(),
    probability: real().notNull(),
    /** The ids of the users assigned to label it. */
    raters: defineJsonColumn<string[]>().notNull(),
  },
  (table) => [
    index("calibration_items_session").on(table.sessionId, table.position),
    index("calibration_items_call").on(table.callId),
    index("calibration_items_reference").on(table.referenceCallId),
  ],
);

export type CalibrationItem = typeof calibrationItems.$inferSelect;

const createItemReference = () => text().references(() => calibrationItems.id, { onDelete: "cascade" });

/** Append-only. The latest row per rater and item applies, as does the item's latest adjudication (`ruling`). */
export const calibrationLabels = sqliteTable(
  "calibration_labels",
  {
    id: defineIdColumn(),
    itemId: createItemReference().notNull(),
    /** Null for an imported label, which names a `rater` instead. */
    userId: defineUserReference(),
    rater: text(),
    ruling: defineBooleanColumn().notNull().default(false),
    /** Null is "can't tell". */
    label: defineJsonColumn<RatingLabel>(),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [index("calibration_labels_item").on(table.itemId)],
);

/** Randomly drawn, blindly transcribed caller turns, scored against both recognizers. They count toward true WER. */
export const transcribedTurns = sqliteTable(
  "transcribed_turns",
  {
    itemId: createItemReference().primaryKey(),
    callId: defineCallReference().notNull(),
    /** Corrects for stratification. Its mean within a session is 1, so a session's total weight is its turn count. */
    weight: real().notNull(),
    referenceWords: integer().notNull(),
    liveErrors: integer().notNull(),
    /** Null when no second transcription had run. */
    independentErrors: integer(),
  },
  (table) => [index("transcribed_turns_call").on(table.callId)],
);
