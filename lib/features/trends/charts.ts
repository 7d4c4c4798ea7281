import { FLAG_KIND_NAMES, FLAG_KINDS } from "@/lib/eval/flags";
import { METRICS, type MetricName } from "@/lib/eval/metrics/metrics";

/** One selectable view of a chart: a line per metric, with its legend name. */
export interface ChartView {
  label: string;
  lines: [ChartLine, ...ChartLine[]];
}

type ChartLine = [metric: MetricName, name: string];

export interface ChartDefinition {
  title: string;
  about: string;
  views: ChartView[];
  /** If true, the default view is the first that has data. */
  fallsBack?: boolean;
}

const createSingleLineView = (metric: MetricName): ChartView => ({
  label: METRICS[metric].label,
  lines: [[metric, METRICS[metric].label]],
});

const createTwoLineView = (label: string, first: ChartLine, second: ChartLine): ChartView => ({
  label,
  lines: [first, second],
});

const createPercentileView = (label: string, prefix: "gap" | "gap_no_tool" | "gap_tool" | "stop") =>
  createTwoLineView(label, [`${prefix}_p50`, "p50"], [`${prefix}_p95`, "p95"]);

export const CHARTS = {
  gap: {
    title: "Response gap",
    about: "From the end of a caller's turn to the agent's reply.",
    views: [
      createPercentileView("All turns", "gap"),
      createPercentileView("Without a tool call", "gap_no_tool"),
      createPercentileView("With a tool call", "gap_tool"),
    ],
  },
  words: {
    title: "Transcription",
    about:
      "True WER is against people's transcripts. Disagreement is between two recognisers, and either may be wrong.",
    views: [createSingleLineView("wer"), createSingleLineView("disagreement")],
    fallsBack: true,
  },
  flags: {
    title: "Flags per 100 calls",
    about: "Each kind is counted over the calls that were checked for it.",
    views: [
      createTwoLineView("All detectors", ["flags", "Raised"], ["confirmed", "Confirmed"]),
      ...FLAG_KIND_NAMES.map((kind) =>
        createTwoLineView(FLAG_KINDS[kind].label, [`flags.${kind}`, "Raised"], [`confirmed.${kind}`, "Confirmed"]),
      ),
    ],
  },
  stop: {
    title: "Barge-in stop latency",
    about: "How long the agent talks on once the caller has taken the floor.",
    views: [createPercentileView("All barge-ins", "stop")],
  },
  entities: {
    title: "Entity mismatches",
    about: "The share of numbers, names and dates in the live transcript that the audio contradicts.",
    views: [createSingleLineView("entity_mismatch")],
  },
  quality: {
    title: "DNSMOS",
    about: "Overall audio quality, from 1 to 5. Higher is better.",
    views: [createTwoLineView("Both speakers", ["dnsmos_agent", "Agent"], ["dnsmos_caller", "Caller"])],
  },
  judges: {
    title: "Judges",
    about: "Every judge is counted here, calibrated or not. Alerts and the gate count only calibrated ones.",
    views: [
      createSingleLineView("judge_text_failed"),
      createSingleLineView("judge_audio_worse"),
      createSingleLineView("voice_audit"),
      createSingleLineView("rules_failed"),
    ],
    fallsBack: true,
  },
  backlog: {
    title: "Review backlog",
    about: "Flags that are still open, by the time of their call.",
    views: [createSingleLineView("backlog")],
  },
  cost: {
    title: "Evaluation cost",
    about: "What providers charged for each call's results, by the time of the call.",
    views: [createSingleLineView("cost")],
  },
} satisfies Record<string, ChartDefinition>;

export const getViewMetrics = ({ lines }: ChartView): MetricName[] => lines.map(([metric]) => metric);

/** With `split`, each tag value has a line, so each metric gets its own view. */
export function listChartViews({ views }: ChartDefinition, split: boolean): ChartView[] {
  return split ? views.flatMap(getViewMetrics).map(createSingleLineView) : views;
}

export function findSelectedView(
  chart: ChartDefinition,
  split: boolean,
  show: readonly MetricName[],
): ChartView | undefined {
  return listChartViews(chart, split).find((view) => getViewMetrics(view).some((metric) => show.includes(metric)));
}

/** Lists the metrics for which the page needs a time series. */
export function listChartedMetrics(split: boolean, show: readonly MetricName[]): MetricName[] {
  return Object.values<ChartDefinition>(CHARTS).flatMap((chart) => {
    const [views, selectedView] = [listChartViews(chart, split), findSelectedView(chart, split, show)];
    return (selectedView ? [selectedView] : chart.fallsBack ? views : views.slice(0, 1)).flatMap(getViewMetrics);
  });
}
