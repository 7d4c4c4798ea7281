"use client";

import { ArrowLeftRight, GitCompareArrows } from "lucide-react";
import { useQueryStates } from "nuqs";
import { IconButton } from "@/components/ui/button";
import { CsvButton } from "@/components/ui/csv-button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/empty-state";
import { Select } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Section, Toolbar } from "@/components/ui/page";
import { useTagValues } from "@/components/ui/shared-queries";
import { TagFilter } from "@/components/ui/tag-filter";
import type { TagComparison } from "@/lib/features/trends/comparison";
import { compareParams } from "@/lib/features/trends/params";
import { formatPlural } from "@/lib/shared/format";
import { ComparisonSummary } from "../comparison-summary";
import { OriginSelect } from "../origin-select";
import { TrendsBody, TrendsHeader } from "../page-layout";
import { ChangesTable } from "./changes-table";
import { getSideScope, serializeCompareQuery, useComparison } from "./comparison";
import { Confusions } from "./confusions";
import { DistributionChart } from "./distribution";

interface ValueSelectProps {
  label: string;
  value: string;
  values: string[];
  onChange: (value: string) => void;
}

function ValueSelect({ label, value, values, onChange }: ValueSelectProps) {
  return (
    <Select aria-label={label} className="max-w-48" value={value} onChange={({ target }) => onChange(target.value)}>
      {[...new Set([...values, value])].map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </Select>
  );
}

function ComparisonResults({
  comparison,
  getCsvUrl,
}: {
  comparison: TagComparison;
  getCsvUrl: (part: string) => string;
}) {
  const { a, b, by, calls, changes, gaps, stops, confusions } = comparison;
  if (a === null || b === null || calls.includes(0)) {
    return (
      <EmptyState icon={GitCompareArrows} title="Nothing to compare yet">
        It takes evaluated calls with two different values of the tag “{by}”. Set tags in the call log, at upload or in
        the calls list.
      </EmptyState>
    );
  }
  const names = [a, b];
  const sides = [getSideScope(comparison, a), getSideScope(comparison, b)] as const;
  return (
    <>
      <div className="flex flex-col gap-3">
        <ComparisonSummary changes={changes} subject={`${b} is`} than={a} scope={sides[1]} />
        {!comparison.same_agents && by !== "agent" && (
          <Notice>
            Different agents took these calls, which may explain a difference. Filter by the tag “agent” to compare like
            with like.
          </Notice>
        )}
        <div className="grid gap-3 lg:grid-cols-2">
          <DistributionChart title="Response gap" names={names} distribution={gaps} csv={getCsvUrl("gaps")} />
          <DistributionChart
            title="Barge-in stop latency"
            names={names}
            distribution={stops}
            csv={getCsvUrl("stops")}
          />
        </div>
      </div>
      <Section
        title="Metrics"
        description={`${formatPlural(calls[0], "call")} of ${a} and ${formatPlural(calls[1], "call")} of ${b}. Intervals are at 95%, widened for the number of metrics.`}
        actions={<CsvButton subject="the metrics" href={getCsvUrl("changes")} />}
      >
        <ChangesTable changes={changes} sides={sides} />
      </Section>
      <Section
        title="Commonest confusions"
        actions={<CsvButton subject="the confusions" href={getCsvUrl("confusions")} />}
      >
        <Confusions confusions={confusions} names={names} />
      </Section>
    </>
  );
}

export function CompareScreen() {
  const [query, setQuery] = useQueryStates(compareParams, { history: "push" });
  const tagKeys = Object.keys(useTagValues());
  const getCsvUrl = (part: string) => serializeCompareQuery(`/api/trends/compare?csv=${part}`, query);
  const { data, error, refetch, isPlaceholderData } = useComparison(query);
  const [a, b] = [query.a ?? data?.a, query.b ?? data?.b];
  const values = data?.values.toReversed() ?? [];

  return (
    <>
      <TrendsHeader />
      <Toolbar>
        <ValueSelect
          label="Compare by"
          value={query.by ?? "release"}
          values={tagKeys}
          onChange={(by) => setQuery({ by, a: null, b: null })}
        />
        {a && b && (
          <>
            <ValueSelect label="Candidate" value={b} values={values} onChange={(b) => setQuery({ a, b })} />
            <span className="text-muted">against</span>
            <ValueSelect label="Baseline" value={a} values={values} onChange={(a) => setQuery({ a, b })} />
            <IconButton icon={ArrowLeftRight} label="Swap" onClick={() => setQuery({ a: b, b: a })} />
          </>
        )}
        <TagFilter value={query.tag} onChange={(tag) => setQuery({ tag })} />
        <OriginSelect
          value={query.origin.length > 0 ? query.origin : (data?.origin ?? ["real"])}
          onChange={(origin) => setQuery({ origin, a: null, b: null })}
        />
      </Toolbar>
      <TrendsBody stale={isPlaceholderData} className="gap-6">
        {data && <ComparisonResults comparison={data} getCsvUrl={getCsvUrl} />}
        {!data && (error ? <ErrorState message={error.message} onRetry={refetch} /> : <LoadingState />)}
      </TrendsBody>
    </>
  );
}
