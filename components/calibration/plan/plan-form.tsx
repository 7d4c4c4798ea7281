"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ErrorState, LoadingState } from "@/components/ui/empty-state";
import { Checkbox, createSubmitHandler, Field, Input, Select } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { postJson, useAction } from "@/components/ui/requests";
import { createSessionAction } from "@/lib/features/calibration/actions";
import type { Population } from "@/lib/features/calibration/plan";
import type { CalibrationTarget } from "@/lib/features/calibration/targets";
import { computeSampleSize } from "@/lib/stats/proportion";
import { TargetSelect } from "../target-select";
import { useDebouncedJson } from "../use-debounced-json";
import { DrawPreview } from "./draw-preview";
import { PopulationFields } from "./population-fields";
import { DEFAULT_GOAL, RareFailureNote, SizePlanner } from "./size-planner";

interface PlanFormProps {
  targets: CalibrationTarget[];
  initial: Pick<Population, "seed" | "with_samples"> & { target: CalibrationTarget };
  users: { id: string; name: string }[];
}

export function PlanForm({ targets, initial, users }: PlanFormProps) {
  const router = useRouter();
  const [population, setPopulation] = useState<Population>({
    ...initial,
    target: initial.target.id,
    version: null,
    condition: "noise",
    days: null,
    tags: [],
  });
  const [goal, setGoal] = useState(DEFAULT_GOAL);
  const [size, setSize] = useState(computeSampleSize(goal.expected, goal.margin));
  const [raters, setRaters] = useState<string[]>([]);
  const [requestedLabelCount, setRequestedLabelCount] = useState(2);

  const target = targets.find(({ id }) => id === population.target) ?? initial.target;
  const labelsPerItem = Math.max(1, Math.min(requestedLabelCount, raters.length));
  const { json, waiting } = useDebouncedJson(population);
  const preview = useQuery({
    queryKey: ["calibration", "population", json],
    queryFn: () => postJson("/api/calibration/population", JSON.parse(json)),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  const stale = waiting || preview.isPlaceholderData;
  const create = useAction(createSessionAction, {
    refresh: false,
    onSuccess: (id) => router.push(`/calibration/${id}`),
  });
  const startSession = (name: string) =>
    create.mutate({ ...population, name, size, raters, labels_per_item: labelsPerItem });
  const activeGoal = target.task === "type" ? undefined : goal;

  return (
    <form
      className="grid grid-cols-[minmax(0,1fr)_23rem] items-start gap-8"
      onSubmit={createSubmitHandler((field) => startSession(field("name").trim() || target.name))}
    >
      <div className="flex flex-col gap-6">
        <Section title="Question">
          <div className="grid grid-cols-2 gap-3">
            <Field label="What to calibrate">
              <TargetSelect
                targets={targets}
                value={target.id}
                onChange={(event) => setPopulation({ ...population, target: event.target.value, version: null })}
              />
            </Field>
            <Field label="Session name">
              <Input name="name" maxLength={80} placeholder={target.name} />
            </Field>
          </div>
          <p className="text-muted">
            Raters are asked: <span className="text-ink">{target.question.text}</span>
          </p>
        </Section>
        <Section title="Sample">
          <PopulationFields value={population} versions={preview.data?.versions ?? []} onChange={setPopulation} />
          <SizePlanner
            goal={activeGoal}
            size={size}
            onChange={(items, nextGoal = goal) => {
              setSize(items);
              setGoal(nextGoal);
            }}
          />
        </Section>
        <Section title="Raters">
          <div className="grid grid-cols-3 gap-3">
            <div className="col-span-2 grid grid-cols-2 content-start gap-2">
              {users.map(({ id, name }) => (
                <Checkbox
                  key={id}
                  label={name}
                  checked={raters.includes(id)}
                  onChange={({ target }) =>
                    setRaters(target.checked ? [...raters, id] : raters.filter((other) => other !== id))
                  }
                />
              ))}
            </div>
            <Field label="Labels per item" hint={labelsPerItem < 2 && "Agreement needs two or more."}>
              <Select value={labelsPerItem} onChange={({ target }) => setRequestedLabelCount(Number(target.value))}>
                {Array.from({ length: Math.max(1, raters.length) }, (_, index) => index + 1).map((count) => (
                  <option key={count}>{count}</option>
                ))}
              </Select>
            </Field>
          </div>
        </Section>
      </div>

      <Section title="What will be drawn">
        <div aria-busy={stale} className={clsx("flex flex-col gap-3", stale && "animate-pulse")}>
          {preview.error ? (
            <ErrorState message={preview.error.message} onRetry={preview.refetch} />
          ) : preview.data ? (
            <DrawPreview
              summary={preview.data}
              target={target}
              size={size}
              expected={activeGoal?.expected}
              withSamples={population.with_samples}
            />
          ) : (
            <LoadingState label="Reading the calls" />
          )}
        </div>
        <Button
          type="submit"
          variant="primary"
          busy={create.isPending || create.isSuccess}
          disabled={!stale && preview.data?.strata.length === 0}
        >
          Start session
        </Button>
        <RareFailureNote />
      </Section>
    </form>
  );
}
