"use client";

import Link from "next/link";
import { useEffect, useMemo, useRef, useState } from "react";
import { CsvButton } from "@/components/ui/csv-button";
import { Select } from "@/components/ui/form";
import { useHasRole } from "@/components/ui/user";
import { METRICS, type MetricName } from "@/lib/eval/metrics/metrics";
import {
  CHARTS,
  type ChartDefinition,
  type ChartView,
  findSelectedView,
  getViewMetrics,
  listChartViews,
} from "@/lib/features/trends/charts";
import type { TrendsView } from "@/lib/features/trends/params";
import type { Trends } from "@/lib/features/trends/trends";
import type { PlottedLine } from "./chart-marks";
import { ChartFrame, getSeriesColor, Legend } from "./chart-style";
import { FlagKinds } from "./flag-kinds";
import { PointDialog } from "./point-dialog";
import { TimeChart } from "./time-chart";

const SPEAKER_COLORS: Partial<Record<MetricName, string>> = {
  dnsmos_agent: "var(--color-agent)",
  dnsmos_caller: "var(--color-caller)",
};

function buildLines({ series, split }: Trends, metrics: ChartView["lines"]): PlottedLine[] {
  return series.flatMap(({ name: value, points }, seriesIndex) =>
    metrics.map(([metric, name], index) => ({
      metric,
      series: value,
      estimates: points[metric] ?? [],
      name: split ? value || `No ${split}` : name,
      color: split ? getSeriesColor(seriesIndex) : (SPEAKER_COLORS[metric] ?? getSeriesColor(index)),
    })),
  );
}

function sortLinesWorstFirst(lines: PlottedLine[], point: number): PlottedLine[] {
  const getSortKey = ({ metric, estimates }: PlottedLine) =>
    (estimates[point]?.value ?? 0) * (METRICS[metric].higherIsBetter ? -1 : 1);
  return lines.filter(({ estimates }) => estimates[point]).sort((a, b) => getSortKey(b) - getSortKey(a));
}

function NoReferences() {
  return (
    <p className="text-muted text-xs">
      No reference transcripts here, so this is disagreement, not WER.{" "}
      {useHasRole("manager") && (
        <Link href="/calibration/new?target=transcription" prefetch={false} className="link">
          Transcribe a sample
        </Link>
      )}
    </p>
  );
}

interface ChartCardProps {
  chart: ChartDefinition;
  trends: Trends;
  page: TrendsView;
  getCsvUrl: (metrics: MetricName[]) => string;
  onShow: (show: MetricName[]) => void;
}

export function ChartCard({ chart, trends, page: { show, tag }, getCsvUrl, onShow }: ChartCardProps) {
  const [point, setPoint] = useState<number | null>(null);
  const split = Boolean(trends.split);
  const views = useMemo(() => listChartViews(chart, split), [chart, split]);
  const isMeasured = (name: MetricName) => trends.changes.some(({ metric, after }) => metric === name && after);
  const selectedLabel = findSelectedView(chart, split, show)?.label;
  const view =
    views.find((candidate) =>
      selectedLabel ? candidate.label === selectedLabel : chart.fallsBack && getViewMetrics(candidate).some(isMeasured),
    ) ?? views[0];
  const lines = useMemo(() => (view ? buildLines(trends, view.lines) : []), [trends, view]);

  // A URL that names one metric, such as an alert's link, scrolls to that metric's chart.
  const bodyRef = useRef<HTMLDivElement>(null);
  const isLinkTarget = useRef(show.length === 1 && selectedLabel !== undefined);
  useEffect(() => {
    if (isLinkTarget.current) bodyRef.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);
  if (!view) return null;

  const [[firstMetric]] = view.lines;
  const chartMetrics = views.flatMap(getViewMetrics);
  const selectMetric = (metric: MetricName) =>
    onShow([...show.filter((other) => !chartMetrics.includes(other)), metric]);
  const [worst, ...others] = point === null ? [] : sortLinesWorstFirst(lines, point);
  const hasData = lines.some(({ estimates }) => estimates.some(Boolean));
  const isFlagsChart = chart === CHARTS.flags;

  return (
    <ChartFrame
      title={chart.title}
      about={chart.about}
      className={isFlagsChart ? "lg:col-span-2" : ""}
      controls={
        <>
          {views.length > 1 && (
            <Select
              aria-label={`${chart.title}: what to show`}
              className="text-xs [&_select]:h-7 [&_svg]:top-1.75"
              value={firstMetric}
              onChange={({ target }) => selectMetric(target.value as MetricName)}
            >
              {views.map(({ label, lines: [[metric]] }) => (
                <option key={metric} value={metric}>
                  {label}
                </option>
              ))}
            </Select>
          )}
          <CsvButton subject={chart.title} href={getCsvUrl(getViewMetrics(view))} />
        </>
      }
    >
      <div ref={bodyRef} className={isFlagsChart ? "grid gap-x-6 gap-y-2 lg:grid-cols-[3fr_2fr]" : ""}>
        <div className="flex min-w-0 flex-col gap-1.5">
          {hasData ? (
            <TimeChart
              title={chart.title}
              unit={METRICS[firstMetric].unit}
              lines={lines}
              period={trends.period}
              markers={trends.markers}
              onOpen={setPoint}
            />
          ) : (
            <p className="grid h-44 place-items-center text-muted">No call in this period has this measurement.</p>
          )}
          {(split || lines.length > 1) && hasData && <Legend entries={lines} />}
          {firstMetric === "disagreement" && !isMeasured("wer") && <NoReferences />}
        </div>
        {isFlagsChart && <FlagKinds changes={trends.changes} shown={getViewMetrics(view)} onShow={selectMetric} />}
      </div>
      {worst && point !== null && (
        <PointDialog
          trends={trends}
          tags={tag}
          point={point}
          lines={[worst, ...others]}
          onClose={() => setPoint(null)}
        />
      )}
    </ChartFrame>
  );
}
