import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { COMPARISON_OUTCOME_LABELS, type ComparisonOutcome, type MetricChange } from "@/lib/eval/metrics/compare";
import { formatDifference, formatMetricInterval } from "@/lib/eval/metrics/format";
import { METRICS } from "@/lib/eval/metrics/metrics";
import { type CallScope, WorstCallsButton } from "./worst-calls";

const TONES: Record<ComparisonOutcome, Tone> = { better: "good", worse: "bad", same: "neutral", unclear: "neutral" };

const MAX_LISTED_METRICS = 2;

const METRIC_LINK_CLASS = "underline decoration-ink/30 underline-offset-2 hover:decoration-ink";

export function ComparisonOutcomeBadge({ verdict }: { verdict: ComparisonOutcome }) {
  if (TONES[verdict] === "neutral")
    return <span className="text-muted text-xs">{COMPARISON_OUTCOME_LABELS[verdict]}</span>;
  return <Badge tone={TONES[verdict]}>{COMPARISON_OUTCOME_LABELS[verdict]}</Badge>;
}

/** A difference, with a color and an arrow only if its outcome is "better" or "worse". */
export function Difference({ change: { metric, difference, interval, verdict } }: { change: MetricChange }) {
  if (difference === null) return null;
  const isSignificant = verdict === "better" || verdict === "worse";
  const Arrow = difference > 0 ? ArrowUp : ArrowDown;
  const range = interval ? ` (${formatMetricInterval(metric, interval, formatDifference)})` : "";
  return (
    <span
      title={verdict ? COMPARISON_OUTCOME_LABELS[verdict] + range : undefined}
      className={clsx(
        "inline-flex items-center gap-0.5 whitespace-nowrap tabular-nums",
        isSignificant ? `font-medium ${verdict === "worse" ? "text-bad" : "text-good"}` : "text-muted",
      )}
    >
      {isSignificant && (
        <Arrow size={12} role="img" aria-hidden={false} aria-label={COMPARISON_OUTCOME_LABELS[verdict]} />
      )}
      {formatDifference(metric, difference)}
    </span>
  );
}

function ChangeList({ changes, scope }: { changes: MetricChange[]; scope: CallScope }) {
  // The six gap metrics are strongly correlated, so list only the first, which is the most general.
  const isGap = ({ metric }: MetricChange) => metric.startsWith("gap_");
  const listedChanges = changes.filter((change) => !isGap(change) || change === changes.find(isGap));
  const itemCount = Math.min(listedChanges.length, MAX_LISTED_METRICS + 1);
  return (
    <>
      {listedChanges.slice(0, MAX_LISTED_METRICS).map(({ metric, after, difference }, index) => (
        <span key={metric}>
          {index > 0 && (index === itemCount - 1 ? " and " : ", ")}
          <span className="whitespace-nowrap">
            <WorstCallsButton metric={metric} estimate={after} scope={scope} className={METRIC_LINK_CLASS}>
              {METRICS[metric].label}
            </WorstCallsButton>{" "}
            ({formatDifference(metric, difference ?? 0)})
          </span>
        </span>
      ))}
      {listedChanges.length > MAX_LISTED_METRICS && ` and ${listedChanges.length - MAX_LISTED_METRICS} more`}
    </>
  );
}

interface ComparisonSummaryProps {
  changes: MetricChange[];
  /** The sentence's subject and verb, such as "v1.5 is". */
  subject: string;
  than: string;
  /** The calls that `subject` refers to. */
  scope: CallScope;
  action?: ReactNode;
}

/** A one-sentence summary of `changes`, in which each metric name opens its calls. */
export function ComparisonSummary({ changes, subject, than, scope, action }: ComparisonSummaryProps) {
  const filterByOutcome = (verdict: ComparisonOutcome) => changes.filter((change) => change.verdict === verdict);
  const [worse, better] = [filterByOutcome("worse"), filterByOutcome("better")];
  if (worse.length + better.length === 0) {
    const hasUnchangedMetric = filterByOutcome("same").some(({ before }) => before?.value);
    return (
      <Notice action={action}>
        {hasUnchangedMetric
          ? `${subject} not clearly better or worse than ${than}.`
          : `Not enough data to tell ${scope.name} from ${than}.`}
      </Notice>
    );
  }
  const [first, rest] = worse.length > 0 ? [worse, better] : [better, []];
  return (
    <Notice tone={worse.length > 0 ? "warn" : "good"} action={action}>
      <strong className="font-semibold">
        {subject} {worse.length > 0 ? "worse" : "better"} than {than}
      </strong>{" "}
      <span className="inline-block">
        on <ChangeList changes={first} scope={scope} />.
      </span>
      {rest.length > 0 && (
        <p>
          Better on <ChangeList changes={rest} scope={scope} />.
        </p>
      )}
    </Notice>
  );
}
