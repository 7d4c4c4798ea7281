import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import { formatCount } from "@/lib/shared/format";
import { ESTIMATE_FORMATS, type Estimate, type EstimateFormat, formatInterval } from "@/lib/stats/estimate";

interface EstimateProps {
  estimate: Estimate;
  format?: EstimateFormat;
}

const formatIntervalAndCount = (estimate: Estimate & { value: number }, format: EstimateFormat) =>
  `${estimate.interval ? formatInterval(estimate.interval, format) : "no interval yet"} · n = ${formatCount(estimate.count)}`;

export function EstimateGrid({ children }: { children: ReactNode }) {
  return <dl className="grid grid-cols-4 gap-3">{children}</dl>;
}

/** A headline metric with its 95% interval and count, or the reason that it is undefined. */
export function EstimateCard({
  name,
  hint,
  estimate,
  format = "percent",
}: EstimateProps & { name: string; hint?: string }) {
  return (
    <Card className="flex flex-col gap-0.5 p-3!">
      <dt className="font-medium text-xs">{name}</dt>
      <dd className="flex flex-1 flex-col gap-0.5">
        {estimate.value === null ? (
          <>
            <span className="text-[15px] text-muted leading-8">Undefined</span>
            <span className="text-muted text-xs">{estimate.reason}</span>
          </>
        ) : (
          <>
            <span className="font-semibold text-[22px] tabular-nums leading-8">
              {ESTIMATE_FORMATS[format](estimate.value)}
            </span>
            <span className="text-muted text-xs tabular-nums">{formatIntervalAndCount(estimate, format)}</span>
            {hint && <span className="mt-1.5 border-t pt-1.5 text-muted text-xs">{hint}</span>}
          </>
        )}
      </dd>
    </Card>
  );
}

/** The inline form of `EstimateCard`, for a table cell. */
export function InlineEstimate({ estimate, format = "percent" }: EstimateProps) {
  if (estimate.value === null) return <span className="text-muted text-xs">{estimate.reason}</span>;
  return (
    <span className="inline-flex items-baseline gap-2 whitespace-nowrap tabular-nums">
      <span className="w-12 text-right font-medium">{ESTIMATE_FORMATS[format](estimate.value)}</span>
      <span className="text-muted text-xs">{formatIntervalAndCount(estimate, format)}</span>
    </span>
  );
}
