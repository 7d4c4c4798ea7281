import { FLAG_KIND_NAMES, FLAG_KINDS, type FlagKind } from "../flags";
import { type MetricInputs, type ReportCheck, sumTallies, type Tally } from "./call-metrics";

export type MetricUnit = "ms" | "share" | "per_100_calls" | "score" | "flags" | "usd";

/** The keys of a call's turn duration lists, in their order within `MetricTable.times`. */
export const TURN_LISTS = ["gaps_no_tool", "gaps_unknown", "gaps_tool", "stops"] as const;

/** Half-open ranges `[start, end)` of indices into `TURN_LISTS`. */
export const TURN_RANGES = { gaps: [0, 3], gaps_no_tool: [0, 1], gaps_tool: [2, 3], stops: [3, 4] } as const;

export type TurnRange = keyof typeof TURN_RANGES;

interface MetricMetadata {
  label: string;
  unit: MetricUnit;
  /** The singular noun for the items in the sample, such as "turn". */
  counts: string;
  /** The minimum relevant difference. A metric without one does not describe the agent and is not tested. */
  margin?: number;
  higherIsBetter?: boolean;
  /** The check whose `not_measured` entry explains why a report lacks this metric. */
  check?: ReportCheck;
  /** True if a valid call can have nothing to measure, such as a call with no barge-in. */
  occasional?: boolean;
  /** True if the value depends on a provider's judge. */
  judged?: boolean;
  /** The flag kinds that contribute to this metric. */
  kinds?: FlagKind[];
}

export interface PercentileMetric extends MetricMetadata {
  pooling: "percentile";
  turns: TurnRange;
  quantile: number;
}

export interface TallyMetric extends MetricMetadata {
  /** A rate counts events, a mean averages scores, and a total is not divided. */
  pooling: "rate" | "mean" | "total";
  getTally(call: MetricInputs): Tally | undefined;
}

export type Metric = PercentileMetric | TallyMetric;

function definePercentileMetric(name: string, turns: TurnRange, rank: 50 | 95): PercentileMetric {
  return {
    pooling: "percentile",
    label: `${name} p${rank}`,
    unit: "ms",
    counts: "turn",
    turns,
    quantile: rank / 100,
    margin: rank === 50 ? 50 : 100,
    check: { layer: "signal", name: "timing" },
    occasional: turns !== "gaps",
  };
}

function defineFractionMetric(
  label: string,
  counts: string,
  getTally: TallyMetric["getTally"],
  overrides: Partial<MetricMetadata> = {},
): TallyMetric {
  return { pooling: "rate", label, unit: "share", counts, margin: 0.005, getTally, ...overrides };
}

function defineScoreMetric(
  label: string,
  getTally: TallyMetric["getTally"],
  overrides: Partial<MetricMetadata>,
): TallyMetric {
  return {
    pooling: "mean",
    label,
    unit: "score",
    counts: "call",
    margin: 0.1,
    higherIsBetter: true,
    getTally,
    ...overrides,
  };
}

const listJudgeResults = (call: MetricInputs, judgePrefix: string) =>
  call.judged.filter(({ judge }) => judge.startsWith(judgePrefix));

const createJudgeTallyGetter = (judgePrefix: string) => (call: MetricInputs) =>
  sumTallies(listJudgeResults(call, judgePrefix).map(({ tally }) => tally));

const JUDGE_PREFIX_BY_KIND: Partial<Record<FlagKind, string>> = { delivery: "pairwise:", content: "text:" };

/** Counts the flags of `kind` in `call`. Returns undefined if the call was not checked for that kind. */
function countRaisedFlags(call: MetricInputs, kind: FlagKind): number | undefined {
  if (call.unchecked.includes(kind)) return undefined;
  const judgePrefix = JUDGE_PREFIX_BY_KIND[kind];
  if (!judgePrefix) return call.flags[kind] ?? 0;
  const results = listJudgeResults(call, judgePrefix);
  if (results.length === 0 && !(kind === "content" && call.rules)) return undefined;
  return results.reduce((sum, { flags }) => sum + flags, call.flags[kind] ?? 0);
}

const DETECTOR_KINDS = FLAG_KIND_NAMES.filter((kind) => !JUDGE_PREFIX_BY_KIND[kind]);

const PER_100_CALLS = { pooling: "rate", unit: "per_100_calls", counts: "call" } as const;

function defineFlagRateMetrics(
  name: string,
  kinds: FlagKind[],
  requiredKind: FlagKind,
): Record<"flags" | "confirmed", TallyMetric> {
  const metadata = { ...PER_100_CALLS, kinds, check: { layer: FLAG_KINDS[requiredKind].layer, name: requiredKind } };
  const createTallyGetter =
    (countFlags: (call: MetricInputs, kind: FlagKind) => number | undefined) => (call: MetricInputs) =>
      countRaisedFlags(call, requiredKind) === undefined
        ? undefined
        : ([kinds.reduce((sum, kind) => sum + (countFlags(call, kind) ?? 0), 0), 1] satisfies Tally);
  return {
    flags: {
      ...metadata,
      label: `${name} flags`,
      margin: 1,
      judged: requiredKind in JUDGE_PREFIX_BY_KIND,
      getTally: createTallyGetter(countRaisedFlags),
    },
    // No `margin`: the value depends on how many flags were reviewed.
    confirmed: {
      ...metadata,
      label: `${name} flags confirmed`,
      getTally: createTallyGetter((call, kind) => call.confirmed?.[kind]),
    },
  };
}

const FLAG_KIND_METRICS = Object.fromEntries(
  FLAG_KIND_NAMES.flatMap((kind) =>
    Object.entries(defineFlagRateMetrics(FLAG_KINDS[kind].label, [kind], kind)).map(([state, rate]) => [
      `${state}.${kind}`,
      rate,
    ]),
  ),
) as Record<`${"flags" | "confirmed"}.${FlagKind}`, TallyMetric>;

const RECOGNITION_CHECK: ReportCheck = { layer: "words", name: "misheard-entity" };

const DEFINITIONS = {
  gap_p50: definePercentileMetric("Response gap", "gaps", 50),
  gap_p95: definePercentileMetric("Response gap", "gaps", 95),
  gap_no_tool_p50: definePercentileMetric("Gap without a tool call", "gaps_no_tool", 50),
  gap_no_tool_p95: definePercentileMetric("Gap without a tool call", "gaps_no_tool", 95),
  gap_tool_p50: definePercentileMetric("Gap with a tool call", "gaps_tool", 50),
  gap_tool_p95: definePercentileMetric("Gap with a tool call", "gaps_tool", 95),
  stop_p50: definePercentileMetric("Barge-in stop", "stops", 50),
  stop_p95: definePercentileMetric("Barge-in stop", "stops", 95),
  wer: defineFractionMetric("True WER", "word", (call) => call.wer ?? call.transcribed),
  disagreement: defineFractionMetric("Recogniser disagreement", "word", (call) => call.disagreement, {
    check: RECOGNITION_CHECK,
  }),
  entity_mismatch: defineFractionMetric("Entity mismatches", "entity", (call) => call.entities, {
    check: RECOGNITION_CHECK,
    occasional: true,
    kinds: ["misheard-entity"],
  }),
  dnsmos_agent: defineScoreMetric("Agent DNSMOS", (call) => call.dnsmos_agent, { check: { layer: "quality" } }),
  dnsmos_caller: defineScoreMetric("Caller DNSMOS", (call) => call.dnsmos_caller, { check: { layer: "quality" } }),
  rules_failed: defineFractionMetric("Rule checks failed", "check", (call) => call.rules, { kinds: ["content"] }),
  judge_text_failed: defineFractionMetric("Text judge failures", "verdict", createJudgeTallyGetter("text:"), {
    judged: true,
    kinds: ["content"],
  }),
  judge_audio_worse: defineFractionMetric("Clips judged worse", "clip", createJudgeTallyGetter("pairwise:"), {
    judged: true,
    kinds: ["delivery"],
  }),
  voice_audit: defineScoreMetric("Voice audit score", createJudgeTallyGetter("voice-audit"), { judged: true }),
  // Only calls whose timing was checked count: a mono call can raise few kinds and would lower the rate.
  ...defineFlagRateMetrics("Detector", DETECTOR_KINDS, "slow-response"),
  ...FLAG_KIND_METRICS,
  backlog: {
    pooling: "total",
    label: "Review backlog",
    unit: "flags",
    counts: "call",
    kinds: FLAG_KIND_NAMES,
    getTally: ({ open_flags }) => (open_flags === undefined ? undefined : [open_flags, 1]),
  },
  cost: { pooling: "total", label: "Evaluation cost", unit: "usd", counts: "call", getTally: (call) => call.cost },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof DEFINITIONS;

/** Every metric's one definition, for charts, comparisons, alerts, the API and the gate. */
export const METRICS: Record<MetricName, Metric> = DEFINITIONS;

export const METRIC_NAMES = Object.keys(METRICS) as [MetricName, ...MetricName[]];

/** Returns the factor that converts an aggregated ratio to the metric's unit. */
export const getUnitScale = ({ unit }: Metric) => (unit === "per_100_calls" ? 100 : 1);

export function isPastLimit(name: MetricName, value: number, limit: number): boolean {
  // Tallies are float32, so rounding error must not push a value that equals `limit` beyond it.
  const tolerance = Math.abs(limit) * 1e-6;
  return METRICS[name].higherIsBetter ? value < limit - tolerance : value > limit + tolerance;
}

/** Returns an error message if `limit` is invalid for the metric `name`, or could never be exceeded. */
export function getLimitError(name: MetricName, limit: number): string | undefined {
  const { unit } = METRICS[name];
  if (!Number.isFinite(limit) || limit < 0)
    return `The limit for ${name} must be a finite number of 0 or more, not ${limit}.`;
  if (unit === "share" && limit >= 1)
    return `The limit for ${name} must be under 100%, not ${Number((limit * 100).toPrecision(10))}%. Ten percent is 10% or 0.1.`;
  if (unit === "score" && (limit <= 1 || limit > 5))
    return `The limit for ${name} must be above 1 and at most 5, not ${limit}.`;
  return undefined;
}
