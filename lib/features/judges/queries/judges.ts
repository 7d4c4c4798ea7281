import { and, count, eq, gte, isNull, ne, notInArray, or, sql } from "drizzle-orm";
import type { AnswerCache, JudgeBudget } from "@/lib/eval/judges/services";
import type { JudgeMeasurements } from "@/lib/eval/judges/types";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { jobs } from "@/lib/server/db/schema/jobs";
import { runInTransaction } from "@/lib/server/db/transaction";
import { judgeAnswers, judgeResults, judgeSpend } from "../schema";

export const JUDGE_JOB = "judge";

export function createStoredAnswerCache(callId: number): AnswerCache {
  return {
    get: (key) => getDatabase().select().from(judgeAnswers).where(eq(judgeAnswers.key, key)).get()?.cached,
    set: (key, cached) =>
      getDatabase().insert(judgeAnswers).values({ key, callId, cached }).onConflictDoNothing().run(),
  };
}

export function getUtcDayStart(daysAgo = 0): number {
  const today = new Date();
  return Date.UTC(today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate() - daysAgo);
}

export function sumSpendToday(): number {
  const today = gte(judgeSpend.createdAt, getUtcDayStart());
  return (
    getDatabase()
      .select({ usd: sql<number>`total(${judgeSpend.costUsd})` })
      .from(judgeSpend)
      .where(today)
      .get()?.usd ?? 0
  );
}

export function listSpendSince(from: number) {
  const { judge, model, inputTokens, outputTokens, costUsd, createdAt } = judgeSpend;
  return getDatabase()
    .select({
      judge,
      model,
      requests: count(),
      inputTokens: sql<number>`total(${inputTokens})`,
      outputTokens: sql<number>`total(${outputTokens})`,
      costUsd: sql<number>`total(${costUsd})`,
    })
    .from(judgeSpend)
    .where(gte(createdAt, from))
    .groupBy(judge, model)
    .all();
}

/** Reserves `ceilingUsd` per request, then records the actual cost. After a crash, the reservation stays counted. */
export function createDailyBudget(getLimitUsd: () => number): JudgeBudget {
  return {
    reserve: ({ judge, model, ceilingUsd }) =>
      runInTransaction(() => {
        if (ceilingUsd > 0 && sumSpendToday() + ceilingUsd > getLimitUsd()) return null;
        const { id } = getDatabase().insert(judgeSpend).values({ judge, model, costUsd: ceilingUsd }).returning().get();
        return ({ text_in, audio_in, out }, costUsd) => {
          const actualUsage = { inputTokens: text_in + audio_in, outputTokens: out, costUsd };
          getDatabase().update(judgeSpend).set(actualUsage).where(eq(judgeSpend.id, id)).run();
        };
      }),
  };
}

export function saveJudgeResults(callId: number, answers: JudgeMeasurements): void {
  const values = {
    answers,
    judgedAt: Date.now(),
    incomplete: answers.not_judged.some(({ cause }) => cause !== "not-possible"),
  };
  getDatabase()
    .insert(judgeResults)
    .values({ callId, ...values })
    .onConflictDoUpdate({ target: judgeResults.callId, set: values })
    .run();
}

export function findJudgeResults(callId: number): JudgeMeasurements | null {
  return getDatabase().select().from(judgeResults).where(eq(judgeResults.callId, callId)).get()?.answers ?? null;
}

export function findJudgeJob(callId: number) {
  return getDatabase()
    .select({ state: jobs.state, error: jobs.error })
    .from(jobs)
    .where(and(eq(jobs.callId, callId), eq(jobs.kind, JUDGE_JOB)))
    .get();
}

const buildPendingJobFilter = () => and(eq(jobs.kind, JUDGE_JOB), ne(jobs.state, "failed"));

export function countPendingJudgeJobs(): number {
  return getDatabase().select({ total: count() }).from(jobs).where(buildPendingJobFilter()).get()?.total ?? 0;
}

export function deletePendingJudgeJobs(): void {
  getDatabase().delete(jobs).where(buildPendingJobFilter()).run();
}

/** Evaluated calls that are not waiting for the judges; with `unjudged`, only those that lack an answer. */
export function listJudgeableCallIds({ unjudged }: { unjudged: boolean }): number[] {
  const isUnjudged = or(isNull(judgeResults.callId), eq(judgeResults.incomplete, true));
  const queued = getDatabase().select({ id: jobs.callId }).from(jobs).where(buildPendingJobFilter());
  return getDatabase()
    .select({ id: calls.id })
    .from(calls)
    .leftJoin(judgeResults, eq(judgeResults.callId, calls.id))
    .where(and(eq(calls.status, "done"), notInArray(calls.id, queued), unjudged ? isUnjudged : undefined))
    .orderBy(sql`${calls.startedAt} desc`)
    .all()
    .map(({ id }) => id);
}
