import { NotMeasured } from "@/components/ui/not-measured";
import type { MetricChange } from "@/lib/eval/metrics/compare";
import { formatMetricValue, formatSampleSize } from "@/lib/eval/metrics/format";
import { METRICS, type MetricName } from "@/lib/eval/metrics/metrics";
import { Difference } from "./comparison-summary";
import { type CallScope, WorstCallsButton } from "./worst-calls";

export function Headlines({ changes, scope }: { changes: MetricChange[]; scope: CallScope }) {
  const findChange = (name: MetricName) => changes.find(({ metric }) => metric === name);
  const transcriptionMetric = findChange("wer")?.after ? "wer" : "disagreement";
  const headlineChanges = (["gap_p50", "gap_p95", transcriptionMetric, "entity_mismatch", "flags"] as const).flatMap(
    (name) => findChange(name) ?? [],
  );
  return (
    <dl
      aria-label="Headline figures"
      className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line lg:grid-cols-5"
    >
      {headlineChanges.map((change) => {
        const { metric, after } = change;
        return (
          <div
            key={metric}
            className="relative bg-surface px-4 py-3 has-[button:hover]:bg-canvas last:max-lg:col-span-2"
          >
            <dt className="truncate text-muted text-xs">
              {metric === "flags" ? "Flags per 100 calls" : METRICS[metric].label}
            </dt>
            <dd className="mt-1 flex flex-wrap items-baseline gap-x-2">
              <span className="font-semibold text-[20px] tabular-nums leading-7 tracking-tight">
                {after ? (
                  <WorstCallsButton
                    metric={metric}
                    estimate={after}
                    scope={scope}
                    className="after:absolute after:inset-0"
                  >
                    {formatMetricValue(metric, after.value)}
                  </WorstCallsButton>
                ) : (
                  <NotMeasured />
                )}
              </span>
              <span className="relative text-xs">
                <Difference change={change} />
              </span>
            </dd>
            <dd className="truncate text-[11px] text-muted">
              {after ? formatSampleSize(metric, after) : "Not measured"}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
