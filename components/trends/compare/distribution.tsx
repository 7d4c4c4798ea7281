"use client";

import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { CsvButton } from "@/components/ui/csv-button";
import type { TurnDistribution } from "@/lib/features/trends/comparison";
import { formatCount, formatMs, formatPercent, formatPlural } from "@/lib/shared/format";
import { AXIS, ChartFrame, CURSOR, GRID, getSeriesColor, Legend, Swatch, TooltipBox } from "../chart-style";
import { computeValueAxis, TICK_FORMATS } from "../value-axis";

interface DistributionProps {
  title: string;
  names: string[];
  distribution: TurnDistribution;
  csv: string;
}

const MAX_TICKS = 8;
const TICK_INTERVALS_MS = [50, 100, 200, 250, 500, 1000, 2000, 5000];

export function DistributionChart({ title, names, distribution: { width_ms, turns }, csv }: DistributionProps) {
  const sides = turns.map((counts, index) => ({
    counts,
    name: names[index] ?? "",
    color: getSeriesColor(index),
    total: counts.reduce((sum, count) => sum + count, 0),
  }));
  const binCount = turns[0]?.length ?? 0;
  const toBinIndex = (position: unknown) => Math.min(binCount - 1, Math.floor(Number(position)));
  // A point in the middle of each bin, where the tooltip stops, and one at each end of the axis.
  const data = [0, ...Array.from({ length: binCount }, (_, bin) => bin + 0.5), binCount].map((position) => ({
    position,
    fractions: sides.map(({ counts, total }) => (counts[toBinIndex(position)] ?? 0) / (total || 1)),
  }));
  const formatBinRange = (bin: number) =>
    bin === binCount - 1
      ? `${formatMs(bin * width_ms)} or more`
      : `${formatCount(bin * width_ms)} to ${formatMs((bin + 1) * width_ms)}`;
  const tickStride =
    [1, 2, 4, 5, 10].find(
      (stride) => binCount / stride <= MAX_TICKS && TICK_INTERVALS_MS.includes(stride * width_ms),
    ) ?? 10;
  const ticks = Array.from({ length: Math.floor(binCount / tickStride) + 1 }, (_, tick) => tick * tickStride);

  return (
    <ChartFrame
      title={title}
      about="The share of each side's turns at each length. The last step also holds all that are slower."
      controls={<CsvButton subject={title} href={csv} />}
    >
      {sides.every(({ total }) => total === 0) ? (
        <p className="grid h-40 place-items-center text-muted">Neither side has this measurement.</p>
      ) : (
        <>
          <AreaChart
            responsive
            width="100%"
            height={160}
            data={data}
            margin={{ top: 8, right: 12 }}
            aria-label={`${title}: distribution`}
            className="[&_g]:outline-none"
          >
            <CartesianGrid {...GRID} />
            <XAxis
              {...AXIS}
              dataKey="position"
              type="number"
              domain={[0, binCount]}
              height={20}
              ticks={ticks}
              tickFormatter={(bin: number) => TICK_FORMATS.ms(bin * width_ms)}
            />
            <YAxis
              {...AXIS}
              {...computeValueAxis(
                "share",
                data.flatMap(({ fractions }) => fractions),
              )}
              width={40}
            />
            {sides.map(({ color }, index) => (
              <Area
                key={color}
                type="step"
                dataKey={`fractions.${index}`}
                stroke={color}
                strokeWidth={1.5}
                fill={color}
                fillOpacity={0.18}
                activeDot={false}
                isAnimationActive={false}
              />
            ))}
            <Tooltip
              cursor={CURSOR}
              isAnimationActive={false}
              content={({ active, label }) =>
                active && (
                  <TooltipBox title={formatBinRange(toBinIndex(label))}>
                    {sides.map(({ name, color, counts, total }) => (
                      <p key={color} className="flex items-center gap-1.5 tabular-nums">
                        <Swatch color={color} />
                        <span className="truncate">{name}</span>
                        <span className="font-semibold">
                          {formatPercent((counts[toBinIndex(label)] ?? 0) / (total || 1), 1)}
                        </span>
                        <span className="ml-auto text-muted">
                          {formatPlural(counts[toBinIndex(label)] ?? 0, "turn")}
                        </span>
                      </p>
                    ))}
                  </TooltipBox>
                )
              }
            />
          </AreaChart>
          <Legend
            entries={sides.map(({ name, color, total }) => ({
              name: `${name}, ${formatPlural(total, "turn")}`,
              color,
            }))}
          />
        </>
      )}
    </ChartFrame>
  );
}
