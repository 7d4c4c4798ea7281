import type { Report } from "@/lib/eval/report";
import { hasOverlap } from "@/lib/eval/span";
import type { CallFilter } from "@/lib/features/calls/filter";
import { countCalls, findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { findCall, getCallMeasurements, getCallReport } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { judgesSetting } from "@/lib/features/evaluation/eval-settings";
import { runInBatches } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { drawStratifiedSample } from "@/lib/stats/sampling";
import { listCandidates } from "../candidates";
import { computeStratumSizes, type Population } from "../plan";
import { findCallIdsFlaggedBy, listJudgedCalls } from "../queries/sources";
import { buildCalibrationTargets, type CalibrationTarget, isJudgeSubject } from "../targets";
import type { CalibrationCandidate } from "../types";

/** With more calls than this, calls are sampled first, stratified by whether they have the target's flags. */
const MAX_CALLS_READ = 1000;

const DAY_MS = 86_400_000;

export const listCalibrationTargets = () => buildCalibrationTargets(judgesSetting.get().plan.criteria);

export function requireCalibrationTarget(id: string): CalibrationTarget {
  const target = listCalibrationTargets().find((candidate) => candidate.id === id);
  if (!target) throw new InputError(`There is no calibration target "${id}".`);
  const { notes } = judgesSetting.get().plan;
  return target.subject === "text" && notes ? { ...target, question: { ...target.question, notes } } : target;
}

/** If true, pages include samples by default, since they would otherwise be empty. */
export const hasNoRealCalls = () => countCalls({ origin: ["real"] }) === 0;

/** Excludes samples and test calls unless `withSamples` is set. */
export const buildOriginFilter = (withSamples: boolean): CallFilter => (withSamples ? {} : { origin: ["real"] });

/** A call's candidates, without pairs whose reference call has been deleted. */
export function loadCallCandidates(target: CalibrationTarget, callId: number, condition: Population["condition"]) {
  const report = getCallReport(callId);
  if (!report) return [];
  const quality = target.subject === "dnsmos" ? getCallMeasurements(callId)?.quality : undefined;
  const tagKey = condition.slice("tag:".length);
  const tagged =
    condition.startsWith("tag:") && (new Map(Object.entries(getCallTags(callId))).get(tagKey) ?? `no ${tagKey}`);
  return listCandidates(target, report, quality)
    .filter(({ reference }) => !reference || findCall(Number(reference.call_id)))
    .map((candidate, index) => ({
      ...candidate,
      callId,
      key: `${callId} ${index}`,
      condition: condition === "noise" ? classifyNoise(candidate, report) : tagged || "all",
    }));
}

/** Classifies by the lowest SNR of the caller turns in the clip, else by the call's median SNR. */
function classifyNoise({ spans }: CalibrationCandidate, { turns, signal, provenance }: Report): string {
  const callerTurns = turns.filter((turn) => turn.ch === "caller" && spans.some((span) => hasOverlap(span, turn)));
  const levels = callerTurns.flatMap((turn) => turn.snr_db ?? []);
  const snr = levels.length > 0 ? Math.min(...levels) : signal.snr_db.caller?.p50;
  if (snr === undefined) return "noise unknown";
  return snr < provenance.thresholds.noisy_caller_snr_db ? "noisy" : "quiet";
}

/** Loads every candidate that a session could draw, each with its call's inclusion probability. */
export async function loadPopulation(population: Population) {
  const target = requireCalibrationTarget(population.target);
  const judged = isJudgeSubject(target.subject) ? listJudgedCalls(target) : null;
  const versions = [...new Set(judged?.map((call) => call.version))];
  const version = population.version ?? versions[0] ?? null;
  const answered = judged && new Set(judged.filter((call) => call.version === version).map((call) => call.callId));

  const flagged = findCallIdsFlaggedBy(target);
  const from = population.days && Date.now() - population.days * DAY_MS;
  const calls = findMatchingCallIds({
    ...buildOriginFilter(population.with_samples),
    status: "done",
    tag: population.tags,
    from,
  })
    .filter((id) => answered?.has(id) ?? true)
    .map((id) => ({ id, key: String(id), stratum: String(flagged.has(id)) }));

  const items: (ReturnType<typeof loadCallCandidates>[number] & { callProbability: number })[] = [];
  await runInBatches(drawStratifiedSample(calls, MAX_CALLS_READ, `calls ${population.seed}`), ({ id, probability }) => {
    for (const candidate of loadCallCandidates(target, id, population.condition)) {
      if (!judged || candidate.version === version) items.push({ ...candidate, callProbability: probability });
    }
  });
  return { target, version: version ?? items[0]?.version ?? null, versions, calls: calls.length, items };
}

export async function describePopulation(population: Population) {
  const { items, versions, calls } = await loadPopulation(population);
  return { strata: computeStratumSizes(items), versions, calls };
}

export type PopulationSummary = Awaited<ReturnType<typeof describePopulation>>;
