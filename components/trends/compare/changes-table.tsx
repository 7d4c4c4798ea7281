import { NotMeasured } from "@/components/ui/not-measured";
import { Card } from "@/components/ui/page";
import type { MetricEstimate } from "@/lib/eval/metrics/aggregator";
import type { MetricChange } from "@/lib/eval/metrics/compare";
import {
  formatDifference,
  formatMetricInterval,
  formatMetricValue,
  formatSampleSize,
  UNIT_LABELS,
} from "@/lib/eval/metrics/format";
import { METRICS, type MetricName } from "@/lib/eval/metrics/metrics";
import { formatPlural } from "@/lib/shared/format";
import { ComparisonOutcomeBadge, Difference } from "../comparison-summary";
import { type CallScope, WorstCallsButton } from "../worst-calls";

function EstimateCell({
  metric,
  estimate,
  scope,
}: {
  metric: MetricName;
  estimate: MetricEstimate | null;
  scope: CallScope;
}) {
  return (
    <td className="number" title={estimate ? formatSampleSize(metric, estimate) : undefined}>
      {estimate ? (
        <WorstCallsButton metric={metric} estimate={estimate} scope={scope} className="hover:underline">
          {formatMetricValue(metric, estimate.value)}
        </WorstCallsButton>
      ) : (
        <NotMeasured />
      )}
    </td>
  );
}

export function ChangesTable({
  changes,
  sides: [a, b],
}: {
  changes: MetricChange[];
  sides: readonly [CallScope, CallScope];
}) {
  const isNeverRaised = ({ metric, before, after }: MetricChange) =>
    metric.startsWith("flags.") && !before?.value && !after?.value;
  const visibleChanges = changes.filter((change) => !isNeverRaised(change));
  return (
    <>
      <Card flush>
        <table className="data-table [&_td]:h-8.5">
          <thead>
            <tr>
              <th>Metric</th>
              <th className="number max-w-32 truncate">{a.name}</th>
              <th className="number max-w-32 truncate">{b.name}</th>
              <th className="number">Difference</th>
              <th className="number">Interval</th>
              <th className="w-40 pl-8!">Verdict</th>
            </tr>
          </thead>
          <tbody>
            {visibleChanges.map((change) => {
              const { metric, before, after, interval, verdict } = change;
              const { label, unit } = METRICS[metric];
              return (
                <tr key={metric}>
                  <td>
                    {label}{" "}
                    {unit === "per_100_calls" && <span className="text-muted text-xs">{UNIT_LABELS[unit]}</span>}
                  </td>
                  <EstimateCell metric={metric} estimate={before} scope={a} />
                  <EstimateCell metric={metric} estimate={after} scope={b} />
                  <td className="number">
                    <Difference change={change} />
                  </td>
                  <td className="number text-muted">
                    {interval ? (
                      formatMetricInterval(metric, interval, formatDifference)
                    ) : (
                      <NotMeasured reason="Too few calls for an interval" />
                    )}
                  </td>
                  <td className="pl-8!">
                    {verdict ? (
                      <ComparisonOutcomeBadge verdict={verdict} />
                    ) : (
                      <span className="text-muted text-xs">On one side only</span>
                    )}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </Card>
      {visibleChanges.length < changes.length && (
        <p className="text-muted text-xs">
          Neither side raised {formatPlural(changes.length - visibleChanges.length, "other kind")} of flag.
        </p>
      )}
    </>
  );
}
