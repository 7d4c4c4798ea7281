"use client";

import { type RefObject, useEffect, useMemo, useRef } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, useActiveTooltipLabel, XAxis, YAxis } from "recharts";
import { formatMetricInterval, formatMetricValue, formatSampleSize } from "@/lib/eval/metrics/format";
import type { MetricUnit } from "@/lib/eval/metrics/metrics";
import type { TrendMarker } from "@/lib/features/trends/markers";
import { findPointIndex, type Period } from "@/lib/features/trends/period";
import { ChangeMarks, type PlottedLine, PointMarks } from "./chart-marks";
import { AXIS, CURSOR, GRID, Swatch, TooltipBox } from "./chart-style";
import { computeAxisTicks, formatPointLabel } from "./point-labels";
import { computeValueAxis } from "./value-axis";

interface TimeChartProps {
  title: string;
  unit: MetricUnit;
  lines: PlottedLine[];
  period: Period;
  markers: TrendMarker[];
  onOpen: (point: number) => void;
}

function PointTooltip({ point, lines, period, markers }: Omit<TimeChartProps, "onOpen"> & { point: number }) {
  const measuredLines = lines.flatMap((line) => {
    const estimate = line.estimates[point];
    return estimate ? { ...line, estimate } : [];
  });
  const changes = markers.filter(({ at }) => findPointIndex(period.edges, at) === point);
  return (
    <TooltipBox title={formatPointLabel(period, point)}>
      {measuredLines.length === 0 && <p className="text-muted">Nothing was measured.</p>}
      {measuredLines.map(({ name, color, metric, estimate }) => (
        <p key={name} className="flex items-center gap-1.5 whitespace-nowrap tabular-nums">
          <Swatch color={color} />
          {lines.length > 1 && <span className="truncate">{name}</span>}
          <span className="font-semibold">{formatMetricValue(metric, estimate.value)}</span>
          <span className="ml-auto text-muted">
            {estimate.interval && `${formatMetricInterval(metric, estimate.interval)} · `}
            {formatSampleSize(metric, estimate)}
          </span>
        </p>
      ))}
      {[...new Set(changes.map(({ of, label }) => (of === "release" ? `First call of ${label}` : label)))].map(
        (change) => (
          <p key={change} className="truncate text-muted">
            {change}
          </p>
        ),
      )}
    </TooltipBox>
  );
}

/** Copies the active point's index to `pointRef`, since Recharts exposes it only to the chart's children. */
function ActivePoint({ pointRef }: { pointRef: RefObject<number | undefined> }) {
  const label = useActiveTooltipLabel();
  useEffect(() => {
    pointRef.current = label === undefined ? undefined : Number(label);
  }, [label, pointRef]);
  return null;
}

/** An interval extends the axis to at most this multiple of its value. A wider one is clipped. */
const MAX_INTERVAL_RATIO = 1.2;

function listAxisValues(lines: PlottedLine[]): number[] {
  const estimates = lines.flatMap((line) => line.estimates.filter((estimate) => estimate !== null));
  return estimates.flatMap(({ value, interval }) => [
    value,
    Math.min(interval?.high ?? value, value * MAX_INTERVAL_RATIO),
  ]);
}

export function TimeChart({ onOpen, ...chart }: TimeChartProps) {
  const { title, unit, lines, period, markers } = chart;
  const active = useRef<number>(undefined);
  const ticks = computeAxisTicks(period);
  const data = useMemo(
    () =>
      period.edges
        .slice(1)
        .map((_, point) => ({ point, values: lines.map(({ estimates }) => estimates[point]?.value ?? null) })),
    [period, lines],
  );
  const openPoint = (point: number | undefined) =>
    point !== undefined && lines.some(({ estimates }) => estimates[point]) && onOpen(point);

  return (
    <div
      className="h-44 [&_g]:outline-none [&_svg]:cursor-pointer"
      onKeyDownCapture={(event) => {
        if (event.key !== "Enter") return;
        // Otherwise the same key press would activate the dialog's first button.
        event.preventDefault();
        event.stopPropagation();
        openPoint(active.current);
      }}
    >
      <LineChart
        responsive
        width="100%"
        height="100%"
        data={data}
        margin={{ top: 16, right: 4, bottom: 0, left: 0 }}
        aria-label={`${title} over time. Arrow keys choose a point, and Enter opens its calls.`}
        onClick={({ activeLabel }) => openPoint(activeLabel === undefined ? active.current : Number(activeLabel))}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="point"
          type="number"
          height={20}
          domain={[-0.5, data.length - 0.5]}
          ticks={[...ticks.keys()]}
          tickFormatter={(point: number) => ticks.get(point) ?? ""}
        />
        <YAxis {...AXIS} {...computeValueAxis(unit, listAxisValues(lines))} width={46} />
        <ChangeMarks markers={markers} edges={period.edges} />
        <PointMarks lines={lines} />
        {lines.map(({ name, color }, index) => (
          <Line
            key={name}
            dataKey={`values.${index}`}
            stroke={color}
            strokeWidth={data.length > 100 ? 1.25 : 1.75}
            strokeLinejoin="round"
            dot={false}
            activeDot={{ r: 4.5, stroke: "var(--color-surface)" }}
            isAnimationActive={false}
          />
        ))}
        <Tooltip
          cursor={CURSOR}
          filterNull={false}
          isAnimationActive={false}
          wrapperStyle={{ zIndex: 10 }}
          content={({ active: isActive, label }) =>
            isActive && label !== undefined && <PointTooltip {...chart} point={Number(label)} />
          }
        />
        <ActivePoint pointRef={active} />
      </LineChart>
    </div>
  );
}
