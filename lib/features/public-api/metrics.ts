import { z } from "zod";
import { toMetricEstimate } from "@/lib/eval/metrics/aggregator";
import { METRIC_NAMES, METRICS } from "@/lib/eval/metrics/metrics";
import { STEPS } from "@/lib/features/trends/params";
import { createAggregator, loadMetricStore, selectCalls } from "@/lib/features/trends/store";
import { computeTrends } from "@/lib/features/trends/trends";
import { callFilterQueryShape } from "./calls";
import { defineOperation } from "./operation";
import { defineRepeatableParameter, isoTimeSchema, toIsoTime } from "./value-schemas";

const metricNameSchema = z.enum(METRIC_NAMES);

const estimateSchema = z
  .object({
    value: z.number(),
    calls: z.int().describe("The calls in which it was measured."),
    count: z.int().describe("The turns, words or whatever else it was pooled over."),
    interval: z.object({ low: z.number(), high: z.number() }).nullable().describe("At 95%."),
  })
  .nullable()
  .describe("Null where it was not measured.");

export const getMetricsOperation = defineOperation({
  method: "get",
  path: "/metrics",
  scope: "read",
  summary: "Pool metrics over real calls, or over the origins asked for.",
  query: z.strictObject({
    ...callFilterQueryShape,
    metric: defineRepeatableParameter(metricNameSchema).describe("All of them if absent."),
    step: z.enum(STEPS).optional().describe("Also give each metric over time. Past 400 points, a longer step is used."),
    tz: z.string().default("UTC").describe("The time zone whose days and weeks are meant."),
  }),
  responseSchema: z.object({
    calls: z.int(),
    step: z.enum(STEPS).optional(),
    metrics: z.array(
      z.object({
        metric: metricNameSchema,
        unit: z.string(),
        figure: estimateSchema,
        points: z.array(z.object({ from: isoTimeSchema, to: isoTimeSchema, figure: estimateSchema })).optional(),
      }),
    ),
  }),
  async run({ query: { metric: metrics = METRIC_NAMES, origin = ["real" as const], tag = [], step, tz, ...span } }) {
    const selection = { origin, tag, from: span.from ?? null, to: span.to ?? null };
    const trends = step && (await computeTrends({ ...selection, range: "all", split: null, metrics, step, tz }));
    const edges = trends?.period.edges.map(toIsoTime) ?? [];
    const store = await loadMetricStore();
    const aggregator = createAggregator(store, selectCalls(store.calls.values(), selection));
    return {
      calls: aggregator.rows.length,
      step: trends?.period.step,
      metrics: metrics.map((metric) => {
        const aggregate = aggregator.aggregate(metric);
        const points = trends?.series[0]?.points[metric]?.map((estimate, pointIndex) => ({
          from: edges[pointIndex] ?? "",
          to: edges[pointIndex + 1] ?? "",
          figure: estimate,
        }));
        return { metric, unit: METRICS[metric].unit, figure: aggregate && toMetricEstimate(aggregate), points };
      }),
    };
  },
});
