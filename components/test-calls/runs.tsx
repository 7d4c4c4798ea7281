import { useQuery } from "@tanstack/react-query";
import { Check, Clock, LoaderCircle, X } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorState, LoadingState } from "@/components/ui/empty-state";
import { LocalTime } from "@/components/ui/local-time";
import { Card, Section } from "@/components/ui/page";
import { getJson, useAction } from "@/components/ui/requests";
import { stopRunAction } from "@/lib/features/test-calls/actions";
import type { ScenarioResult, TestRunView } from "@/lib/features/test-calls/run-results";
import { formatDuration, formatPercent } from "@/lib/shared/format";

const STATES = {
  waiting: { label: "Waiting", icon: Clock, look: "text-muted" },
  calling: { label: "Calling", icon: LoaderCircle, look: "animate-spin text-accent" },
  evaluating: { label: "Evaluating", icon: LoaderCircle, look: "animate-spin text-accent" },
  passed: { label: "Passed", icon: Check, look: "text-good" },
  failed: { label: "Failed", icon: X, look: "text-bad" },
};

const isUnfinished = ({ state }: ScenarioResult) => state !== "passed" && state !== "failed";

export function TestRunList() {
  const { data, error, refetch } = useQuery({
    queryKey: ["test-runs"],
    queryFn: () => getJson("/api/test-calls/runs"),
    refetchInterval: ({ state }) => (state.data?.some(({ results }) => results.some(isUnfinished)) ? 1500 : false),
  });
  return (
    <div className="min-w-0">
      <Section title="Runs" actions={<span className="h-7" />}>
        {error && <ErrorState message={error.message} onRetry={refetch} />}
        {!data && !error && <LoadingState />}
        {data?.length === 0 && (
          <p className="text-muted">A run plays in real time, and goes on if you leave this page.</p>
        )}
        {data?.map((run) => (
          <TestRunCard key={run.id} run={run} />
        ))}
      </Section>
    </div>
  );
}

function TestRunCard({ run: { id, title, release, createdAt, results } }: { run: TestRunView }) {
  const stop = useAction(stopRunAction);
  const countResults = (state: ScenarioResult["state"]) => results.filter((result) => result.state === state).length;
  const unfinishedCount = results.filter(isUnfinished).length;
  return (
    <article aria-label={`${title} on ${release}`}>
      <Card flush className="divide-y">
        <header className="flex h-10 items-center gap-2 bg-canvas px-3">
          <h3 className="truncate font-medium">{title}</h3>
          <Badge className="font-normal">{release}</Badge>
          <span className="mr-auto text-muted text-xs">
            <LocalTime timestamp={createdAt} />
          </span>
          {countResults("waiting") > 0 && (
            <Button size="sm" busy={stop.isPending} onClick={() => stop.mutate(id)}>
              Stop
            </Button>
          )}
          <Badge role="status" tone={unfinishedCount > 0 ? "accent" : countResults("failed") > 0 ? "bad" : "good"}>
            {unfinishedCount > 0
              ? `${results.length - unfinishedCount} of ${results.length} done`
              : `${countResults("passed")} of ${results.length} passed`}
          </Badge>
        </header>
        {results.map((result) => (
          <ScenarioResultRow key={result.id} result={result} />
        ))}
      </Card>
    </article>
  );
}

function ScenarioResultRow({ result }: { result: ScenarioResult }) {
  const { name, callId, faults, wer, gapMs } = result;
  const { label, icon: Icon, look } = STATES[result.state];
  const metrics = [
    wer !== undefined && `WER ${wer ? formatPercent(wer.rate) : "not measured"}`,
    gapMs !== undefined && `gap ${formatDuration(gapMs)}`,
  ].filter(Boolean);
  return (
    <div className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2 gap-y-1 px-3 py-2.5">
      <Icon size={14} role="img" aria-label={label} className={look} />
      <span className="truncate">
        {callId === null ? (
          name
        ) : (
          <Link href={`/calls/${callId}`} prefetch={false} className="link">
            {name}
          </Link>
        )}
      </span>
      <span className="text-muted text-xs tabular-nums">{isUnfinished(result) ? label : metrics.join(" · ")}</span>
      {[...new Set(faults)].map((fault) => (
        <p key={fault} className="wrap-anywhere col-span-2 col-start-2 text-muted text-xs">
          {fault}
        </p>
      ))}
    </div>
  );
}
