import { Info } from "lucide-react";
import type { ReactNode } from "react";
import { Tooltip } from "@/components/ui/tooltip";

export const getSeriesColor = (index: number) => `var(--color-series-${(index % 6) + 1})`;

export const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 11 } } as const;

export const GRID = { vertical: false, stroke: "var(--color-line)" } as const;

export const CURSOR = { stroke: "var(--color-line-strong)" } as const;

export function Swatch({ color }: { color: string }) {
  return <span className="size-2 shrink-0 rounded-full" style={{ background: color }} />;
}

export function Legend({ entries }: { entries: { name: string; color: string }[] }) {
  return (
    <ul className="flex min-h-4 flex-wrap gap-x-3 text-muted text-xs">
      {entries.map(({ name, color }) => (
        <li key={color} className="flex max-w-56 items-center gap-1.5">
          <Swatch color={color} />
          <span className="truncate">{name}</span>
        </li>
      ))}
    </ul>
  );
}

export function TooltipBox({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div
      role="status"
      className="flex max-w-96 flex-col gap-1 rounded-md border bg-raised px-2.5 py-2 text-xs shadow-md"
    >
      <p className="font-medium">{title}</p>
      {children}
    </div>
  );
}

interface ChartFrameProps {
  title: string;
  about: string;
  controls: ReactNode;
  className?: string;
  children: ReactNode;
}

export function ChartFrame({ title, about, controls, className = "", children }: ChartFrameProps) {
  return (
    <section aria-label={title} className={`flex min-w-0 flex-col gap-1 rounded-lg border px-4 pt-2 pb-3 ${className}`}>
      <div className="-mr-2 flex h-8 items-center gap-1">
        <h2 className="whitespace-nowrap font-semibold">{title}</h2>
        <Tooltip text={about}>
          <button type="button" aria-label={about} className="mr-auto rounded p-1 text-muted">
            <Info size={13} />
          </button>
        </Tooltip>
        {controls}
      </div>
      {children}
    </section>
  );
}
