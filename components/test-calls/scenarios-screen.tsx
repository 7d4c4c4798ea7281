"use client";

import { Download, ListMusic, Play, Plus } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { Button, getButtonClass, IconButton, LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Card, PageBody, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { startRunAction } from "@/lib/features/test-calls/actions";
import { hasReferenceText } from "@/lib/features/test-calls/live/scenario";
import type { AgentRelease } from "@/lib/features/test-calls/queries/releases";
import type { StoredScenario } from "@/lib/features/test-calls/queries/scenarios";
import { formatClock, formatPlural } from "@/lib/shared/format";
import { AgentSelect, ConfigErrorNotice, TestCallsHeader, useAgent } from "./header";
import { TestRunList } from "./runs";

interface ScenariosScreenProps {
  scenarios: StoredScenario[];
  releases: AgentRelease[];
  configError: string | null;
}

export function ScenariosScreen({ scenarios, releases, configError }: ScenariosScreenProps) {
  const release = useAgent(releases);
  const start = useAction(startRunAction);
  const blocked = !release || configError !== null || start.isPending;
  const runScenarios = (title: string, selected: StoredScenario[]) =>
    release && start.mutate({ title, releaseId: release.id, scenarioIds: selected.map(({ id }) => id) });
  const newScenario = (
    <LinkButton icon={Plus} href="/test-calls/scenarios/new">
      New scenario
    </LinkButton>
  );

  if (scenarios.length === 0) {
    return (
      <>
        <TestCallsHeader />
        <EmptyState icon={ListMusic} title="Replay the same caller at every release" action={newScenario}>
          A scenario is a caller's turns with their true text. Record them, upload them, or take them from a confirmed
          failure.
        </EmptyState>
      </>
    );
  }

  return (
    <>
      <TestCallsHeader
        actions={
          <>
            <AgentSelect releases={releases} />
            {newScenario}
          </>
        }
      />
      <PageBody>
        {configError && <ConfigErrorNotice configError={configError} />}
        <div className="grid grid-cols-[5fr_6fr] items-start gap-8">
          <div className="flex min-w-0 flex-col gap-8">
            {[...new Set(scenarios.map(({ suite }) => suite))].map((suite) => {
              const suiteScenarios = scenarios.filter((scenario) => scenario.suite === suite);
              const query = new URLSearchParams({ suite, release: String(release?.id) });
              const actions = (
                <>
                  {release && (
                    <a
                      href={`/api/test-calls/export?${query}`}
                      download
                      className={getButtonClass({ variant: "ghost", size: "sm" })}
                    >
                      <Download size={14} />
                      Export for CI
                    </a>
                  )}
                  <Button
                    variant="primary"
                    size="sm"
                    icon={Play}
                    disabled={blocked}
                    onClick={() => runScenarios(suite, suiteScenarios)}
                  >
                    Run suite
                  </Button>
                </>
              );
              return (
                <Section key={suite} title={suite} actions={actions}>
                  <Card flush className="divide-y">
                    {suiteScenarios.map((scenario) => (
                      <ScenarioRow
                        key={scenario.id}
                        scenario={scenario}
                        blocked={blocked}
                        onRun={() => runScenarios(scenario.name, [scenario])}
                      />
                    ))}
                  </Card>
                </Section>
              );
            })}
          </div>
          <TestRunList />
        </div>
      </PageBody>
    </>
  );
}

function ScenarioRow({ scenario, blocked, onRun }: { scenario: StoredScenario; blocked: boolean; onRun: () => void }) {
  const { id, name, clips } = scenario;
  const directions = clips.map((clip) => clip.directions);
  return (
    <div className="flex h-10 items-center gap-2 pr-1.5 pl-3">
      <Link href={`/test-calls/scenarios/${id}`} className="truncate font-medium hover:underline">
        {name}
      </Link>
      {directions.some((turn) => turn.barge_in_ms !== undefined) && <Badge>Barge-in</Badge>}
      {directions.some((turn) => turn.noise_snr_db !== undefined) && <Badge>Noise</Badge>}
      {!hasReferenceText(directions) && <Badge tone="warn">Needs text</Badge>}
      <span className="ml-auto shrink-0 text-muted text-xs tabular-nums">
        {formatPlural(clips.length, "turn")} · {formatClock(clips.reduce((sum, clip) => sum + clip.durationMs, 0))}
      </span>
      <IconButton icon={Play} label={`Run ${name}`} disabled={blocked || clips.length === 0} onClick={onRun} />
    </div>
  );
}
