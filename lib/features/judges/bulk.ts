import { z } from "zod";
import { estimateJudgingCost, planRequests } from "@/lib/eval/judges/estimate";
import { findCall, getCallReport } from "@/lib/features/calls/queries/calls";
import { callSelectionSchema, resolveSelectedCallIds } from "@/lib/features/calls/selection";
import { judgesSetting } from "@/lib/features/evaluation/eval-settings";
import { isJudgingEnabled, readProviderSettings } from "@/lib/features/evaluation/provider-settings";
import { findPrice } from "@/lib/providers/prices";
import { runInBatches } from "@/lib/server/db/transaction";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { InputError } from "@/lib/shared/errors";
import { createJudgeModels } from "./models";
import { listJudgeableCallIds, sumSpendToday } from "./queries/judges";
import { queueJudging } from "./task";

const ESTIMATE_SAMPLE_SIZE = 50;

export const judgeScopeSchema = z.union([z.literal("unjudged"), callSelectionSchema]);

export type JudgeScope = z.infer<typeof judgeScopeSchema>;

function listCallIdsToJudge(scope: JudgeScope): number[] {
  if (!isJudgingEnabled()) throw new InputError("No provider is turned on. An admin can turn one on in Settings.");
  if (scope === "unjudged") return listJudgeableCallIds({ unjudged: true });
  const selected = new Set(resolveSelectedCallIds(scope));
  return listJudgeableCallIds({ unjudged: false }).filter((id) => selected.has(id));
}

/** Extrapolates requests and cost from at most `ESTIMATE_SAMPLE_SIZE` evenly spaced calls in `scope`. */
export function estimateJudging(scope: JudgeScope) {
  const ids = listCallIdsToJudge(scope);
  const providers = readProviderSettings();
  const { plan } = judgesSetting.get();
  const { text, audio } = createJudgeModels(providers);
  const step = Math.ceil(ids.length / ESTIMATE_SAMPLE_SIZE);
  const sample = ids.filter((_, index) => index % step === 0);
  const requests = sample.flatMap((id) => {
    const report = getCallReport(id);
    return report ? planRequests(report, plan, String(id)) : [];
  });
  const findModelPrice = (model: typeof text) => (model ? findPrice(model.name, providers.prices) : undefined);
  const estimate = estimateJudgingCost(requests, { text: findModelPrice(text), audio: findModelPrice(audio) });
  const scale = ids.length / Math.max(1, sample.length);
  return {
    calls: ids.length,
    requests: Math.round(estimate.requests * scale),
    costUsd: estimate.costUsd * scale,
    budgetLeftUsd: Math.max(0, providers.daily_budget_usd - sumSpendToday()),
  };
}

export async function judgeCalls(scope: JudgeScope): Promise<number> {
  const ids = listCallIdsToJudge(scope);
  const priority = ids.length === 1 ? PRIORITY.person : PRIORITY.bulk;
  await runInBatches(ids, (id) => findCall(id) && queueJudging(id, priority));
  return ids.length;
}
