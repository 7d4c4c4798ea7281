"use client";

import { usePlotArea, useXAxisScale, useYAxisScale } from "recharts";
import type { MetricEstimate } from "@/lib/eval/metrics/aggregator";
import type { MetricName } from "@/lib/eval/metrics/metrics";
import type { TrendMarker } from "@/lib/features/trends/markers";
import { findPointIndex } from "@/lib/features/trends/period";

export interface PlottedLine {
  name: string;
  color: string;
  metric: MetricName;
  /** The line's value of the `split` tag. */
  series: string | null;
  estimates: (MetricEstimate | null)[];
}

/** Below this width per point, only points with no neighbor get a dot. */
const MIN_DOT_SPACING_PX = 12;
const INTERVAL_PX = 2.5;
const CHARACTER_WIDTH_PX = 6;
const MAX_LABEL_LENGTH = 14;

/** Each line's dots and confidence intervals. There can be thousands, so each set is one SVG path. */
export function PointMarks({ lines }: { lines: PlottedLine[] }) {
  const [x, y, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!x || !y || !area) return null;
  const toClampedY = (value: number) => Math.min(area.y + area.height, Math.max(area.y, y(value) ?? 0));
  return lines.map(({ name, color, estimates }, lineIndex) => {
    const pointSpacing = area.width / estimates.length;
    // Offset the intervals horizontally, since overlapping ones would blend their colors.
    const width = Math.min(INTERVAL_PX, pointSpacing / lines.length);
    const offsetX = (lineIndex - (lines.length - 1) / 2) * width;
    const dots = estimates.map((estimate, index) =>
      estimate && (pointSpacing >= MIN_DOT_SPACING_PX || !(estimates[index - 1] || estimates[index + 1]))
        ? `M${x(index)} ${y(estimate.value)}h0`
        : "",
    );
    const intervals = estimates.map((estimate, index) =>
      estimate?.interval
        ? `M${(x(index) ?? 0) + offsetX} ${toClampedY(estimate.interval.low)}V${toClampedY(estimate.interval.high)}`
        : "",
    );
    return (
      <g key={name} stroke={color} pointerEvents="none">
        <path d={intervals.join("")} strokeWidth={width} strokeOpacity={0.22} />
        <path d={dots.join("")} strokeWidth={pointSpacing >= MIN_DOT_SPACING_PX ? 6 : 5} strokeLinecap="round" />
      </g>
    );
  });
}

/** A dashed line per marker, labeled if the label fits. The tooltip lists all labels. */
export function ChangeMarks({ markers, edges }: { markers: TrendMarker[]; edges: number[] }) {
  const [x, area] = [useXAxisScale(), usePlotArea()];
  if (!x || !area) return null;
  let previousLabelEnd = 0;
  return markers
    .toSorted((a, b) => a.at - b.at)
    .map(({ at, of, label }) => {
      const left = x(findPointIndex(edges, at)) ?? 0;
      const text = of === "measuring" ? "◆" : label.slice(0, MAX_LABEL_LENGTH);
      const halfWidth = (text.length * CHARACTER_WIDTH_PX) / 2;
      const center = Math.min(left, area.x + area.width - halfWidth);
      const fits = center - halfWidth > previousLabelEnd;
      if (fits) previousLabelEnd = center + halfWidth;
      return (
        <g key={`${at} ${label}`} pointerEvents="none">
          <path
            d={`M${left} ${area.y}v${area.height}`}
            stroke="var(--color-muted)"
            strokeOpacity={0.5}
            strokeDasharray={of === "release" ? "3 3" : "1 3"}
          />
          {fits && (
            <text x={center} y={area.y - 5} textAnchor="middle" fontSize={10} fill="var(--color-muted)">
              {text}
            </text>
          )}
        </g>
      );
    });
}
