import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Verdict } from "@/lib/eval/call-types";
import type { Evidence, FlagKind, Severity } from "@/lib/eval/flags";
import type { Span, Speaker } from "@/lib/eval/span";
import { defineBooleanColumn, defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "@/lib/server/db/columns";
import { defineCallReference } from "@/lib/server/db/schema/calls";
import { defineUserReference } from "@/lib/server/db/schema/users";

const createAnchorColumns = () => ({
  callId: defineCallReference().notNull(),
  kind: text().$type<FlagKind>().notNull(),
  ch: text().$type<Speaker>().notNull(),
  start_ms: integer().notNull(),
  end_ms: integer().notNull(),
});

const createReviewColumns = () => ({
  verdict: text().$type<Verdict>(),
  note: text().notNull().default(""),
  /** For a disputed entity: the reviewer's corrected text. */
  said: text().notNull().default(""),
});

/** A flag keeps its row, and so its verdict, from one evaluation to the next. */
export const flags = sqliteTable(
  "flags",
  {
    id: defineIdColumn(),
    ...createAnchorColumns(),
    subject: text(),
    severity: text().$type<Severity>().notNull(),
    confidence: real().notNull(),
    message: text().notNull(),
    evidence: defineJsonColumn<Evidence>().notNull(),
    /** Orders the review queue: severity first, then confidence. */
    sortPriority: integer("damage").notNull(),
    /** False if the latest report lacks the flag and the row remains only because a user added or labeled it. */
    raised: defineBooleanColumn().notNull().default(true),
    /** The user who added the flag, if no detector raised it. */
    addedBy: defineUserReference(),
    /** The detector's span. Set only after a user has moved the flag. */
    detected: defineJsonColumn<Span>(),

    // The latest label, copied here so that queues and lists need no join.
    ...createReviewColumns(),
    verdictBy: defineUserReference(),
    verdictAt: integer(),
  },
  (table) => [
    index("flags_call").on(table.callId, table.kind),
    index("flags_queue").on(table.verdict, table.raised, table.sortPriority, table.kind, table.severity, table.callId),
  ],
);

export type StoredFlag = typeof flags.$inferSelect;

/** Append-only. Each row is the full review state of a flag after one edit, with the flag's span at that time. */
export const labels = sqliteTable(
  "labels",
  {
    id: defineIdColumn(),
    flagId: integer()
      .notNull()
      .references(() => flags.id, { onDelete: "cascade" }),
    ...createAnchorColumns(),
    ...createReviewColumns(),
    /** Null when it came through the API or an import, which name a `rater` instead. */
    userId: defineUserReference(),
    rater: text(),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [index("labels_flag").on(table.flagId), index("labels_call").on(table.callId)],
);

/** Agent speech that a reviewer marked as good, for judges to compare other clips with. */
export const referenceClips = sqliteTable(
  "reference_clips",
  {
    id: defineIdColumn(),
    callId: defineCallReference().notNull(),
    start_ms: integer().notNull(),
    end_ms: integer().notNull(),
    note: text().notNull().default(""),
    userId: defineUserReference().notNull(),
    createdAt: defineCreatedAtColumn(),
  },
  (table) => [index("reference_clips_call").on(table.callId)],
);
