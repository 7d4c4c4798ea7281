import { FLAG_KIND_NAMES, FLAG_KINDS } from "@/lib/eval/flags";
import type { MetricChange } from "@/lib/eval/metrics/compare";
import { formatMetricValue } from "@/lib/eval/metrics/format";
import type { MetricName } from "@/lib/eval/metrics/metrics";
import { Difference } from "./comparison-summary";

interface FlagKindsProps {
  changes: MetricChange[];
  /** The metrics on the chart. */
  shown: MetricName[];
  onShow: (metric: MetricName) => void;
}

/** The flag kinds raised in this period or the previous one: regressions first, then by rate. A click charts a kind. */
export function FlagKinds({ changes, shown, onShow }: FlagKindsProps) {
  const byName = new Map(changes.map((change) => [change.metric, change]));
  const rows = FLAG_KIND_NAMES.flatMap((kind) => {
    const [raised, confirmed] = [byName.get(`flags.${kind}`), byName.get(`confirmed.${kind}`)?.after];
    if (!raised?.after || !confirmed || !(raised.after.value || raised.before?.value || confirmed.value)) return [];
    return { kind, raised, rate: raised.after.value, confirmed: confirmed.value };
  }).sort((a, b) => Number(b.raised.verdict === "worse") - Number(a.raised.verdict === "worse") || b.rate - a.rate);
  if (rows.length === 0) return <p className="m-auto text-muted">No flags were raised.</p>;
  const compared = rows.some(({ raised }) => raised.before);

  return (
    <div className="max-h-52 overflow-y-auto">
      <table aria-label="Flags by kind" className="data-table text-xs [&_td]:h-7 [&_th]:h-6">
        <thead>
          <tr>
            <th>Kind</th>
            <th className="number">Raised</th>
            {compared && <th className="number">Change</th>}
            <th className="number">Confirmed</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ kind, raised, rate, confirmed }) => {
            const pressed = shown.some((metric) => metric.endsWith(`.${kind}`));
            return (
              <tr key={kind} className={`relative ${pressed ? "bg-selected" : "hover:bg-canvas"}`}>
                <td>
                  <button
                    type="button"
                    aria-pressed={pressed}
                    onClick={() => onShow(pressed ? "flags" : raised.metric)}
                    className="after:absolute after:inset-0"
                  >
                    {FLAG_KINDS[kind].label}
                  </button>
                </td>
                <td className="number font-medium">{formatMetricValue("flags", rate)}</td>
                {compared && (
                  <td className="number">
                    <Difference change={raised} />
                  </td>
                )}
                <td className="number">{formatMetricValue("flags", confirmed)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
