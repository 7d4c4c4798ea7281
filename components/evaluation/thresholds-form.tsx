"use client";

import { useState } from "react";
import { ThresholdPreview } from "@/components/calibration/threshold-preview";
import { Button } from "@/components/ui/button";
import { ChoiceSelect, createSubmitHandler, Input } from "@/components/ui/form";
import { Card, Section } from "@/components/ui/page";
import { useAction } from "@/components/ui/requests";
import { FLAG_KINDS } from "@/lib/eval/flags";
import {
  DEFAULT_THRESHOLDS,
  THRESHOLD_NAMES,
  THRESHOLDS,
  type ThresholdName,
  type Thresholds,
} from "@/lib/eval/thresholds";
import { saveThresholdsAction } from "@/lib/features/evaluation/actions";
import type { ThresholdSetting } from "@/lib/features/evaluation/eval-settings";

const GROUPS = [...new Set(THRESHOLD_NAMES.map((name) => THRESHOLDS[name].group))];

type Changes = Partial<Thresholds>;

function getAgentChanges(setting: ThresholdSetting, agent: string | null): Changes {
  return agent === null ? setting.all : (setting.agents.find((entry) => entry.agent === agent)?.changes ?? {});
}

function withValue(
  setting: ThresholdSetting,
  agent: string | null,
  name: ThresholdName,
  value: number | undefined,
): ThresholdSetting {
  const { [name]: _replaced, ...others } = getAgentChanges(setting, agent);
  const changes = value === undefined ? others : { ...others, [name]: value };
  if (agent === null) return { ...setting, all: changes };
  const agents = [...setting.agents.filter((entry) => entry.agent !== agent), { agent, changes }];
  return { ...setting, agents: agents.filter((entry) => Object.keys(entry.changes).length > 0) };
}

export function ThresholdsForm({ saved, agents }: { saved: ThresholdSetting; agents: string[] }) {
  const [edited, setEdited] = useState<ThresholdSetting>();
  const [agent, setAgent] = useState<string | null>(null);
  const [discardCount, setDiscardCount] = useState(0);
  const save = useAction(saveThresholdsAction, { success: "Saved. Stored calls are being flagged again." });
  const draft = edited ?? saved;
  const changes = getAgentChanges(draft, agent);
  const inherited = agent === null ? DEFAULT_THRESHOLDS : { ...DEFAULT_THRESHOLDS, ...draft.all };
  const dirty = [null, ...draft.agents.map((entry) => entry.agent), ...saved.agents.map((entry) => entry.agent)].some(
    (scope) =>
      THRESHOLD_NAMES.some((name) => getAgentChanges(draft, scope)[name] !== getAgentChanges(saved, scope)[name]),
  );
  const overridden = draft.agents.map((entry) => entry.agent);
  const choices = [...new Set([...overridden, ...agents])].map((value) => ({
    value,
    label: overridden.includes(value) ? `${value} (has overrides)` : value,
  }));

  const renderRow = (name: ThresholdName) => {
    const { label, unit, min, max } = THRESHOLDS[name];
    return (
      <label key={name} htmlFor={name} className="flex items-center gap-2">
        <span className="flex-1">{label}</span>
        <Input
          id={name}
          type="number"
          step="any"
          min={min}
          max={max}
          placeholder={String(inherited[name])}
          defaultValue={changes[name]}
          onChange={({ target }) =>
            setEdited(withValue(draft, agent, name, target.value === "" ? undefined : target.valueAsNumber))
          }
          className="w-24 text-right tabular-nums not-placeholder-shown:border-accent"
        />
        <span className="w-16 text-muted text-xs">{unit}</span>
      </label>
    );
  };

  return (
    <form onSubmit={createSubmitHandler(() => save.mutate(draft))}>
      <Section
        title="Thresholds"
        description={`A blank field uses the ${agent === null ? "default" : "value for all agents"}. Saving flags stored calls again, with no model run; verdicts are kept.`}
        actions={
          <ChoiceSelect label="Agent" emptyLabel="All agents" choices={choices} value={agent} onChange={setAgent} />
        }
      >
        <Card flush key={`${agent} ${discardCount}`} className="divide-y">
          {GROUPS.map((group) => {
            const title = group === "turns" ? "Turn-taking" : FLAG_KINDS[group].label;
            return (
              <fieldset key={group} aria-label={title} className="grid grid-cols-[9.5rem_1fr] py-2.5 pr-2 pl-4">
                <h3 className="font-medium leading-8">{title}</h3>
                <div className="flex flex-col gap-1.5">
                  {THRESHOLD_NAMES.filter((name) => THRESHOLDS[name].group === group).map(renderRow)}
                </div>
              </fieldset>
            );
          })}
        </Card>
        {dirty && (
          <div className="sticky bottom-4 flex items-center gap-2 rounded-lg border border-line-strong bg-raised p-3 shadow-lg">
            <div className="min-w-0 flex-1">
              <ThresholdPreview draft={draft} />
            </div>
            <Button
              onClick={() => {
                setEdited(undefined);
                setDiscardCount(discardCount + 1);
              }}
            >
              Discard
            </Button>
            <Button type="submit" variant="primary" busy={save.isPending}>
              Save
            </Button>
          </div>
        )}
      </Section>
    </form>
  );
}
