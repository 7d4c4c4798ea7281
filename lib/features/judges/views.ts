import { isJudgingEnabled, readProviderSettings } from "@/lib/features/evaluation/provider-settings";
import type { Call } from "@/lib/server/db/schema/calls";
import {
  countPendingJudgeJobs,
  findJudgeJob,
  findJudgeResults,
  getUtcDayStart,
  listJudgeableCallIds,
  listSpendSince,
  sumSpendToday,
} from "./queries/judges";
import { listMarkedClips, listMarkedClipsOfCall } from "./queries/references";
import { MAX_MARKED_CLIPS } from "./references";

const SPEND_DAYS = 30;

export function loadJudgingView({ id: callId, revision }: Call) {
  const job = findJudgeJob(callId);
  return {
    revision,
    providerOn: isJudgingEnabled(),
    pending: job !== undefined && job.state !== "failed",
    error: job?.state === "failed" ? job.error : null,
    answers: findJudgeResults(callId),
    references: listMarkedClipsOfCall(callId),
  };
}

export type JudgingView = ReturnType<typeof loadJudgingView>;

export function loadJudgeActivityView() {
  return {
    providerOn: isJudgingEnabled(),
    spentTodayUsd: sumSpendToday(),
    budgetUsd: readProviderSettings().daily_budget_usd,
    spendDays: SPEND_DAYS,
    spend: listSpendSince(getUtcDayStart(SPEND_DAYS - 1)),
    waiting: countPendingJudgeJobs(),
    unjudged: listJudgeableCallIds({ unjudged: true }).length,
    references: listMarkedClips(MAX_MARKED_CLIPS),
  };
}

export type JudgeActivityView = ReturnType<typeof loadJudgeActivityView>;
