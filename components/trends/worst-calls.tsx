"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import Link from "next/link";
import { createSerializer } from "nuqs";
import { type ReactNode, useState } from "react";
import { LinkButton } from "@/components/ui/button";
import { ClipButton } from "@/components/ui/clip-button";
import { CsvButton } from "@/components/ui/csv-button";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/empty-state";
import { LocalTime } from "@/components/ui/local-time";
import { getJson } from "@/components/ui/requests";
import type { MetricEstimate } from "@/lib/eval/metrics/aggregator";
import { formatMetricValue, formatSampleSize, formatWithUnit } from "@/lib/eval/metrics/format";
import { METRICS, type MetricName } from "@/lib/eval/metrics/metrics";
import { callFilterParams } from "@/lib/features/calls/filter";
import { splitTag } from "@/lib/features/calls/tags";
import { type PointQuery, pointParams } from "@/lib/features/trends/params";
import type { PointCalls } from "@/lib/features/trends/point";
import { formatPlural } from "@/lib/shared/format";

const serializePointQuery = createSerializer(pointParams);
const serializeCallFilter = createSerializer(callFilterParams);

const LEAD_IN_MS = 1500;

function PointCallRow({ call, metric }: { call: PointCalls["calls"][number]; metric: MetricName }) {
  const { id, name, at, value, excerpt } = call;
  const queryString = excerpt?.flagId
    ? `?flag=${excerpt.flagId}`
    : excerpt
      ? `?t=${Math.max(0, excerpt.start_ms - LEAD_IN_MS)}`
      : "";
  const countsFlags = ["per_100_calls", "flags"].includes(METRICS[metric].unit);
  return (
    <li className="flex min-h-12 items-center gap-3 border-b py-1.5 last:border-b-0">
      {excerpt && <ClipButton callId={id} span={excerpt} name={`the clip from ${name}`} />}
      <div className="min-w-0 flex-1">
        <Link
          href={`/calls/${id}${queryString}`}
          prefetch={false}
          className="block truncate font-medium hover:underline"
        >
          {name}
        </Link>
        {excerpt && <p className="truncate text-muted text-xs">{excerpt.message}</p>}
      </div>
      <span className="text-muted text-xs">
        <LocalTime timestamp={at} />
      </span>
      <span className="w-20 text-right font-medium tabular-nums">
        {countsFlags ? formatPlural(value, "flag") : formatMetricValue(metric, value)}
      </span>
    </li>
  );
}

/** A call filter with its display name, such as a day, a period or a release. */
export interface CallScope {
  name: string;
  filter: Omit<PointQuery, "metric">;
}

interface WorstCallsProps {
  metric: MetricName;
  estimate: MetricEstimate | null | undefined;
  scope: CallScope;
}

export function WorstCallsDialog(props: WorstCallsProps & { onClose: () => void; children?: ReactNode }) {
  const { metric, estimate, scope, onClose, children } = props;
  const { filter } = scope;
  const { label, kinds = [] } = METRICS[metric];
  const search = serializePointQuery({ ...filter, metric });
  const { data, error, refetch } = useQuery({
    queryKey: ["trend-point", search],
    queryFn: () => getJson("/api/trends/calls", { search }),
  });
  // The calls list has no filter for the lack of a tag.
  const listable = filter.tag.every((tag) => splitTag(tag)[1] !== "");

  return (
    <Dialog
      wide
      title={`${label}, ${scope.name}`}
      description={
        estimate &&
        `${formatWithUnit(metric, estimate.value)} over ${formatSampleSize(metric, estimate)}. The worst calls come first.`
      }
      onClose={onClose}
    >
      {children}
      {!data && (error ? <ErrorState message={error.message} onRetry={refetch} /> : <LoadingState />)}
      {data?.calls.length === 0 && <EmptyState icon={CircleCheck} title="No call had any" />}
      {!!data?.calls.length && (
        <ul aria-label="Calls" className="-mx-1 -my-2 min-h-0 overflow-y-auto px-1">
          {data.calls.map((call) => (
            <PointCallRow key={call.id} call={call} metric={metric} />
          ))}
        </ul>
      )}
      <div className="flex items-center justify-end gap-2">
        {data && data.total > data.calls.length && (
          <p className="mr-auto text-muted text-xs">
            The worst {data.calls.length} of {formatPlural(data.total, "call")}
          </p>
        )}
        <CsvButton href={`/api/trends/calls${search}&csv`} />
        {listable && (
          <LinkButton
            href={serializeCallFilter("/calls", {
              ...filter,
              kind: kinds.length === 1 ? kinds[0] : null,
              review: metric === "backlog" ? "open" : null,
            })}
          >
            Open in Calls
          </LinkButton>
        )}
      </div>
    </Dialog>
  );
}

/** A button that opens the calls aggregated in `estimate`. */
export function WorstCallsButton({
  className,
  children,
  ...calls
}: WorstCallsProps & { className: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-haspopup="dialog" className={className} onClick={() => setOpen(true)}>
        {children}
      </button>
      {open && <WorstCallsDialog {...calls} onClose={() => setOpen(false)} />}
    </>
  );
}
