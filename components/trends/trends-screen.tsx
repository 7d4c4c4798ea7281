"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Bell, ChartLine, SearchX } from "lucide-react";
import { createSerializer, useQueryStates } from "nuqs";
import { FiringNotices } from "@/components/alerts/firing";
import { Button, LinkButton } from "@/components/ui/button";
import { CsvButton } from "@/components/ui/csv-button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { getJson } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import type { MetricName } from "@/lib/eval/metrics/metrics";
import { CHARTS, listChartedMetrics } from "@/lib/features/trends/charts";
import { RANGES, trendsPageParams, trendsParams } from "@/lib/features/trends/params";
import { formatPlural } from "@/lib/shared/format";
import { ChartCard } from "./chart-card";
import { ComparisonSummary } from "./comparison-summary";
import { TrendsFilters } from "./filters";
import { Headlines } from "./headlines";
import { TrendsBody, TrendsHeader } from "./page-layout";
import { ReleaseSummary } from "./release-summary";

const serializeTrendsQuery = createSerializer(trendsParams);

const REFRESH_MS = 30_000;

export function TrendsScreen() {
  const [view, setView] = useQueryStates(trendsPageParams, { history: "push" });
  const isManager = useHasRole("manager");
  // Resolve the time zone lazily, so that server rendering does not use the server's zone.
  const buildSearch = (metrics: MetricName[], csv = "") => {
    const tz = Intl.DateTimeFormat().resolvedOptions().timeZone;
    return serializeTrendsQuery(`?csv=${csv}`, { ...view, metrics, tz });
  };
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["trends", view],
    queryFn: ({ signal }) =>
      getJson("/api/trends", { search: buildSearch(listChartedMetrics(Boolean(view.split), view.show)), signal }),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });

  function renderContent() {
    if (!data) return error ? <ErrorState message={error.message} onRetry={refetch} /> : <LoadingState />;
    if (data.empty) {
      return (
        <EmptyState
          icon={ChartLine}
          title="Nothing to chart yet"
          action={<LinkButton href="/calls">Add calls</LinkButton>}
        >
          Latency, transcription errors and flags appear here as calls are evaluated.
        </EmptyState>
      );
    }
    if (data.calls === 0) {
      const showAll = (
        <Button onClick={() => setView({ range: "all", from: null, to: null, tag: null })}>Show all time</Button>
      );
      return (
        <EmptyState icon={SearchX} title="No calls match" action={showAll}>
          Calls are charted by when they took place. Samples and test calls count only when chosen.
        </EmptyState>
      );
    }

    const rangeLabel = view.from === null && view.to === null && data.range !== "all" && RANGES[data.range].label;
    const { origin, period, changes, release } = data;
    const hasPreviousPeriod = changes.some(({ before }) => before);
    const scope = {
      name: rangeLabel ? `the last ${rangeLabel}` : period.previous ? "this period" : "all time",
      filter: { tag: view.tag, origin, from: period.from, to: period.to },
    };
    return (
      <>
        {view.origin.length === 0 && data.origin.includes("sample") && (
          <Notice tone="accent">
            These are the sample calls. They leave the figures when your first real call arrives.
          </Notice>
        )}
        <div className="grid auto-cols-fr gap-3 empty:hidden lg:grid-flow-col [&>*]:items-start">
          {hasPreviousPeriod && (
            <ComparisonSummary
              changes={changes}
              subject={rangeLabel ? `The last ${rangeLabel} were` : "This period was"}
              than={`the ${rangeLabel || "one"} before`}
              scope={scope}
            />
          )}
          {release && <ReleaseSummary release={release} tag={view.tag} origin={origin} />}
          {!hasPreviousPeriod && !release && (
            <Notice>There is no earlier period or release to compare these calls with.</Notice>
          )}
        </div>
        <Headlines changes={changes} scope={scope} />
        {data.left_out > 0 && (
          <Notice>
            The charts show the {data.series.length} commonest values of {data.split}, and leave out{" "}
            {formatPlural(data.left_out, "other")}. Filter by tag to see those.
          </Notice>
        )}
        <div className="grid gap-3 lg:grid-cols-2">
          {Object.entries(CHARTS).map(([name, chart]) => (
            <ChartCard
              key={name}
              chart={chart}
              trends={data}
              page={view}
              getCsvUrl={(metrics) => `/api/trends${buildSearch(metrics, "series")}`}
              onShow={(show) => setView({ show }, { history: "replace" })}
            />
          ))}
        </div>
      </>
    );
  }

  return (
    <>
      <TrendsHeader
        actions={
          <>
            {isManager && (
              <LinkButton href="/settings/alerts" prefetch={false} icon={Bell}>
                Alerts
              </LinkButton>
            )}
            {!!data?.calls && <CsvButton href={`/api/trends${buildSearch([], "totals")}`} />}
          </>
        }
      />
      {!data?.empty && <TrendsFilters view={view} trends={data} onChange={setView} />}
      <TrendsBody stale={isPlaceholderData} className="gap-3">
        <FiringNotices />
        {renderContent()}
      </TrendsBody>
    </>
  );
}
