import { z } from "zod";
import type { CallLog } from "../call-log";
import { FLAG_KIND_NAMES, FLAG_KINDS, type Flag, type FlagKind } from "../flags";
import type { JudgeOutcome, JudgeSummary } from "../judges/types";
import type { Layer } from "../layers";
import { LAYERS } from "../layers";
import type { Report } from "../report";
import type { ErrorRate } from "../words/types";

const durationsMsSchema = z.array(
  z
    .int()
    .min(0)
    .max(2 ** 31),
);

/** `[numerator, denominator]`, such as errors and words. Aggregation sums each separately. */
const tallySchema = z.tuple([z.number().min(0), z.number().min(0)]);

export type Tally = z.infer<typeof tallySchema>;

/**
 * The metric values of one report. A tally is absent if it was not measured. These keys are stored in the database and
 * in gate baselines, so renaming one needs a migration.
 */
export const callMetricsSchema = z.object({
  gaps_no_tool: durationsMsSchema,
  /** Gaps in a call whose log does not show whether a tool was called. */
  gaps_unknown: durationsMsSchema,
  gaps_tool: durationsMsSchema,
  stops: durationsMsSchema,
  wer: tallySchema.optional(),
  disagreement: tallySchema.optional(),
  entities: tallySchema.optional(),
  dnsmos_agent: tallySchema.optional(),
  dnsmos_caller: tallySchema.optional(),
  rules: tallySchema.optional(),
  cost: tallySchema.optional(),
  /** Raised by detectors and rules. A judge's flags are under `judged`. */
  flags: z.partialRecord(z.enum(FLAG_KIND_NAMES), z.int().min(0)),
  unchecked: z.array(z.enum(FLAG_KIND_NAMES)),
  /** One entry per judge and version, since a version can be calibrated long after it answered. */
  judged: z.array(z.object({ judge: z.string(), version: z.string(), tally: tallySchema, flags: z.int().min(0) })),
  models: z.record(z.string(), z.string()),
});

export type CallMetrics = z.infer<typeof callMetricsSchema>;

/** `CallMetrics` plus the values that come from reviewers. */
export interface MetricInputs extends CallMetrics {
  confirmed?: Partial<Record<FlagKind, number>>;
  open_flags?: number;
  /** Weighted error and word counts in the randomly sampled turns that users transcribed. */
  transcribed?: Tally;
}

/** Returns whether results of `version` of `judge` count. `judge` is a calibration id such as "text:policy". */
export type JudgePredicate = (judge: string, version: string) => boolean;

export function withTrustedJudges<Inputs extends CallMetrics>(call: Inputs, isTrusted: JudgePredicate): Inputs {
  return { ...call, judged: call.judged.filter(({ judge, version }) => isTrusted(judge, version)) };
}

/** Returns the judge and version that raised a flag, or undefined if a detector or rule raised it. */
export function getFlagJudge({ kind, subject, evidence }: Pick<Flag, "kind" | "subject" | "evidence">) {
  if (evidence.judge === undefined) return undefined;
  return { judge: `${kind === "delivery" ? "pairwise" : "text"}:${subject}`, version: String(evidence.judge) };
}

function tallyFailures(results: { outcome: JudgeOutcome }[]): Tally {
  const countOutcome = (outcome: JudgeOutcome) => results.filter((result) => result.outcome === outcome).length;
  return [countOutcome("fail"), countOutcome("fail") + countOutcome("pass")];
}

function tallyJudgeResults({ verdicts, comparisons, voice_audit }: JudgeSummary, flags: Flag[]): CallMetrics["judged"] {
  const results: { judge: string; version: string; tally: Tally }[] = [
    ...verdicts.map((verdict) => ({ ...verdict, judge: `text:${verdict.id}`, tally: tallyFailures([verdict]) })),
    ...comparisons.map(({ dimension, version, chosen_by, outcome }) => {
      // A clip selected because of its flag is a biased sample, so only random clips count.
      const isCounted = chosen_by === "random" && outcome !== "order_bias";
      const tally: Tally = [Number(isCounted && outcome === "worse"), Number(isCounted)];
      return { judge: `pairwise:${dimension}`, version, tally };
    }),
    ...(voice_audit ? [{ ...voice_audit, judge: "voice-audit", tally: [voice_audit.mos, 1] satisfies Tally }] : []),
  ];
  const flagJudges = flags.map(getFlagJudge);
  return [...Map.groupBy(results, ({ judge, version }) => `${judge} ${version}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ judge, version }) => ({
      judge,
      version,
      tally: sumTallies(group.map(({ tally }) => tally)),
      flags: flagJudges.filter((flagJudge) => flagJudge?.judge === judge && flagJudge.version === version).length,
    })),
  );
}

export function sumTallies(tallies: Tally[]): Tally {
  return tallies.reduce((sum, [numerator, denominator]) => [sum[0] + numerator, sum[1] + denominator], [0, 0]);
}

/** One of the checks that a report can list as not measured: a kind of flag, "timing" or "voice-audit". */
export interface ReportCheck {
  layer: Layer;
  name?: string;
}

/** Returns the reason why the report lacks the check, or undefined if the check ran. */
export function getUncheckedReason(
  { not_measured, provenance }: Report,
  { layer, name = "" }: ReportCheck,
): string | undefined {
  const skippedEntry = not_measured.find((entry) => entry.checks?.includes(name) ?? entry.layer === layer);
  // A report is stored after each layer, and `not_measured` omits the layers that have not run yet.
  const isLayerPending = layer !== "judges" && !provenance.models[layer];
  return skippedEntry?.reason ?? (isLayerPending ? `The ${layer} layer has not run.` : undefined);
}

function hasToolTimestamps(log: CallLog | null): boolean {
  return log !== null && !log.speech_only && log.events.every(({ src, t_ms }) => src !== "tool" || t_ms !== undefined);
}

export function computeCallMetrics(report: Report, log: CallLog | null): CallMetrics {
  const { turns, words, quality, judges } = report;
  const roundDurations = (times: (number | null)[]) =>
    times.flatMap((ms) => (ms === null ? [] : Math.max(0, Math.round(ms))));
  const listGaps = (hasToolCall: boolean) =>
    roundDurations(turns.map((turn) => (turn.tool_in_gap === hasToolCall ? turn.response_gap_ms : null)));
  const toErrorTally = (rate: ErrorRate | null): Tally | undefined =>
    rate ? [rate.errors, rate.reference_words] : undefined;
  const toSingleTally = (value: number | undefined): Tally | undefined =>
    value === undefined ? undefined : [value, 1];
  const flagsByKind = Map.groupBy(
    report.flags.filter((flag) => !getFlagJudge(flag)),
    ({ kind }) => kind,
  );

  return {
    gaps_no_tool: hasToolTimestamps(log) ? listGaps(false) : [],
    gaps_unknown: hasToolTimestamps(log) ? [] : listGaps(false),
    gaps_tool: listGaps(true),
    stops: roundDurations(turns.map((turn) => turn.stop_latency_ms)),
    wer: toErrorTally(words.live_wer),
    disagreement: toErrorTally(words.disagreement),
    entities: words.entities ? [words.entities.mismatched, words.entities.checked] : undefined,
    dnsmos_agent: toSingleTally(quality.agent?.ovrl),
    dnsmos_caller: toSingleTally(quality.caller?.ovrl),
    rules: judges.rules.length > 0 ? tallyFailures(judges.rules) : undefined,
    cost: toSingleTally(judges.cost_usd === null ? undefined : judges.cost_usd + words.cost_usd),
    flags: Object.fromEntries([...flagsByKind].map(([kind, flags]) => [kind, flags.length])),
    unchecked: FLAG_KIND_NAMES.filter((name) => getUncheckedReason(report, { layer: FLAG_KINDS[name].layer, name })),
    judged: tallyJudgeResults(judges, report.flags),
    models: describeModels(report.provenance),
  };
}

/** Each layer's model with its parameter hash and quantization, so that Trends marks a change of any of them. */
function describeModels({ models, parameters, quantization }: Report["provenance"]): Record<string, string> {
  return Object.fromEntries(
    LAYERS.flatMap((layer) => {
      const model = models[layer];
      const details = [layer !== "judges" && parameters?.[layer], layer === "words" && quantization].filter(Boolean);
      return model ? [[layer, details.length > 0 ? `${model} (${details.join(", ")})` : model]] : [];
    }),
  );
}
