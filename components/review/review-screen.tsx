"use client";

import { useQuery } from "@tanstack/react-query";
import { SlidersHorizontal } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { FLAG_KIND_CHOICES, SEVERITY_STYLES } from "@/components/ui/flag-display";
import { ChoiceSelect } from "@/components/ui/form";
import { PageHeader } from "@/components/ui/page";
import { usePlayer } from "@/components/ui/player/use-player";
import { postJson } from "@/components/ui/requests";
import { useUserOptions } from "@/components/ui/shared-queries";
import { TagFilter } from "@/components/ui/tag-filter";
import { useHasRole } from "@/components/ui/user";
import { SEVERITIES } from "@/lib/eval/flags";
import { callFilterParams } from "@/lib/features/calls/filter";
import { ASSIGNEE_ANY, ASSIGNEE_NONE, type QueueFilter } from "@/lib/features/review/filter";
import { ManageQueueDialog } from "./manage-dialog";
import { QueueRun } from "./queue-run";

const { kind, tag } = callFilterParams;
const filterParams = { kind, tag, severity: parseAsStringLiteral(SEVERITIES), assignee: parseAsString };

const SEVERITY_CHOICES = SEVERITIES.map((value) => ({ value, label: SEVERITY_STYLES[value].label }));

export function ReviewScreen() {
  const [filter, setFilter] = useQueryStates(filterParams);
  const [managing, setManaging] = useState(false);
  const [runCount, setRunCount] = useState(0);
  // Created outside `QueueRun`, so that speed and solo persist when the filter changes.
  const player = usePlayer();
  const isManager = useHasRole("manager");
  const assignees = [
    { value: ASSIGNEE_ANY, label: "Everyone's" },
    { value: ASSIGNEE_NONE, label: "Unassigned" },
    ...useUserOptions(),
  ];
  const { data: summary } = useQuery({
    queryKey: ["review-summary", filter],
    queryFn: () => postJson("/api/review/summary", filter),
    refetchInterval: 30_000,
    gcTime: 0,
  });

  function updateFilter(changes: Partial<QueueFilter>): void {
    void setFilter(changes);
    // A focused select would consume the verdict keys as type-ahead.
    if (document.activeElement instanceof HTMLSelectElement) document.activeElement.blur();
  }
  const kinds = FLAG_KIND_CHOICES.map(({ value, label }) => ({
    value,
    label: summary?.muted.includes(value) ? `${label} (muted)` : label,
  }));

  return (
    <>
      <PageHeader
        title="Review"
        actions={
          isManager && (
            <Button icon={SlidersHorizontal} onClick={() => setManaging(true)}>
              Manage
            </Button>
          )
        }
      >
        <span className="w-1" />
        <ChoiceSelect
          label="Flag kind"
          emptyLabel="Any flag"
          choices={kinds}
          value={filter.kind}
          onChange={(kind) => updateFilter({ kind })}
        />
        <ChoiceSelect
          label="Severity"
          emptyLabel="Any severity"
          choices={SEVERITY_CHOICES}
          value={filter.severity}
          onChange={(severity) => updateFilter({ severity })}
        />
        <ChoiceSelect
          label="Assignee"
          emptyLabel="Mine and unassigned"
          choices={assignees}
          value={filter.assignee}
          onChange={(assignee) => updateFilter({ assignee })}
        />
        <TagFilter value={filter.tag} onChange={(tag) => updateFilter({ tag })} />
      </PageHeader>
      <QueueRun
        key={JSON.stringify([filter, runCount])}
        filter={filter}
        player={player}
        open={summary?.open}
        onRestart={() => setRunCount(runCount + 1)}
      />
      {managing && summary && (
        <ManageQueueDialog
          filter={filter}
          summary={summary}
          onClose={() => {
            setManaging(false);
            setRunCount(runCount + 1);
          }}
        />
      )}
    </>
  );
}
