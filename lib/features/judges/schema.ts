import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { CachedAnswer } from "@/lib/eval/judges/services";
import type { JudgeMeasurements, JudgeName } from "@/lib/eval/judges/types";
import { defineBooleanColumn, defineCreatedAtColumn, defineIdColumn, defineJsonColumn } from "@/lib/server/db/columns";
import { defineCallReference } from "@/lib/server/db/schema/calls";

/** A copy of each call's provider answers, small enough to read for many calls at once. */
export const judgeResults = sqliteTable("judge_results", {
  callId: defineCallReference().primaryKey(),
  /** Whether judging it again could add anything. */
  incomplete: defineBooleanColumn().notNull(),
  judgedAt: integer().notNull(),
  answers: defineJsonColumn<JudgeMeasurements>().notNull(),
});

/** Cached judge responses. A response quotes its call, so it is deleted with the call. */
export const judgeAnswers = sqliteTable(
  "judge_answers",
  {
    key: text().primaryKey(),
    callId: defineCallReference().notNull(),
    cached: defineJsonColumn<CachedAnswer>().notNull(),
  },
  (table) => [index("judge_answers_call").on(table.callId)],
);

/** One row per request, inserted with its maximum cost before it is sent. It is kept when the call is deleted. */
export const judgeSpend = sqliteTable(
  "judge_spend",
  {
    id: defineIdColumn(),
    createdAt: defineCreatedAtColumn(),
    judge: text().$type<JudgeName>().notNull(),
    model: text().notNull(),
    inputTokens: integer().notNull().default(0),
    outputTokens: integer().notNull().default(0),
    costUsd: real().notNull(),
  },
  (table) => [index("judge_spend_time").on(table.createdAt, table.costUsd)],
);
