"use client";

import { useRouter } from "next/navigation";
import { useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/dialog";
import { createSubmitHandler, Field, Input } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { PageBody, PageHeader, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import type { ReplayableFailure } from "@/lib/features/suites/queries";
import { deleteScenarioAction, saveScenarioAction } from "@/lib/features/test-calls/actions";
import { hasReferenceText } from "@/lib/features/test-calls/live/scenario";
import type { ScenarioClipView, StoredScenario } from "@/lib/features/test-calls/queries/scenarios";
import { AddTurns } from "./add-turns";
import { TurnCard } from "./turn-card";

const SCENARIO_LIST_PATH = "/test-calls/scenarios";

interface ScenarioEditorProps {
  /** Absent for a new one. */
  scenario?: StoredScenario;
  suites: string[];
  failures: ReplayableFailure[];
}

export function ScenarioEditor({ scenario, suites, failures }: ScenarioEditorProps) {
  const router = useRouter();
  const [formId, suitesId] = [useId(), useId()];
  const [clips, setClips] = useState<ScenarioClipView[]>(scenario?.clips ?? []);
  const [deleting, setDeleting] = useState(false);
  const actionOptions = { onSuccess: () => router.push(SCENARIO_LIST_PATH), refresh: false };
  const save = useAction(saveScenarioAction, actionOptions);
  const remove = useAction(deleteScenarioAction, actionOptions);

  return (
    <>
      <PageHeader
        title={scenario?.name ?? "New scenario"}
        parent={{ label: "Scenarios", href: SCENARIO_LIST_PATH }}
        actions={
          <>
            {scenario && (
              <Button variant="ghost" onClick={() => setDeleting(true)}>
                Delete
              </Button>
            )}
            <Button type="submit" form={formId} variant="primary" busy={save.isPending} disabled={clips.length === 0}>
              Save scenario
            </Button>
          </>
        }
      />
      <PageBody narrow>
        <form
          id={formId}
          className="flex flex-col gap-8"
          onSubmit={createSubmitHandler((field) =>
            save.mutate({ id: scenario?.id, name: field("name"), suite: field("suite"), clips }),
          )}
        >
          <div className="grid grid-cols-2 gap-4">
            <Field label="Name">
              <Input name="name" required maxLength={60} defaultValue={scenario?.name} placeholder="Spelled surname" />
            </Field>
            <Field label="Suite">
              <Input
                name="suite"
                required
                maxLength={60}
                list={suitesId}
                defaultValue={scenario?.suite ?? suites[0] ?? "Main"}
              />
            </Field>
            <datalist id={suitesId}>
              {suites.map((suite) => (
                <option key={suite} value={suite} />
              ))}
            </datalist>
          </div>
          <Section
            title="The caller's turns"
            description="Each plays once the agent has finished its reply, unless it barges in."
          >
            {clips.map((clip, index) => (
              <TurnCard
                key={clip.id}
                clip={clip}
                index={index}
                count={clips.length}
                onChange={(directions) => setClips(clips.with(index, { ...clip, directions }))}
                onMove={(to) => setClips(clips.toSpliced(index, 1).toSpliced(to, 0, clip))}
                onRemove={() => setClips(clips.toSpliced(index, 1))}
              />
            ))}
            <AddTurns failures={failures} onAdd={(clip) => setClips((previous) => [...previous, clip])} />
            {!hasReferenceText(clips.map((clip) => clip.directions)) && (
              <Notice>True WER needs the text of every turn.</Notice>
            )}
          </Section>
        </form>
      </PageBody>
      {deleting && scenario && (
        <ConfirmDialog
          title={`Delete ${scenario.name}?`}
          description="Its clips are deleted too. The calls that it made stay."
          confirmLabel="Delete"
          busy={remove.isPending}
          onConfirm={() => remove.mutate(scenario.id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
