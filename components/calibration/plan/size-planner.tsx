"use client";

import { useState } from "react";
import { Field, Input, Select } from "@/components/ui/form";
import { MAX_SESSION_ITEMS } from "@/lib/features/calibration/plan";
import { formatCount } from "@/lib/shared/format";
import { computeDetectionSampleSize, computeSampleSize } from "@/lib/stats/proportion";

export const DEFAULT_GOAL = { expected: 0.8, margin: 0.05 };

export type PrecisionGoal = typeof DEFAULT_GOAL;

const renderPercentOptions = (values: number[], name: (value: number) => string) =>
  values.map((value) => (
    <option key={value} value={value / 100}>
      {name(value)}
    </option>
  ));

interface SizePlannerProps {
  /** Absent for transcription, whose metric is not a proportion of items. */
  goal?: PrecisionGoal;
  size: number;
  onChange: (size: number, goal?: PrecisionGoal) => void;
}

export function SizePlanner({ goal, size, onChange }: SizePlannerProps) {
  const applyGoal = (next: PrecisionGoal) =>
    onChange(Math.min(MAX_SESSION_ITEMS, computeSampleSize(next.expected, next.margin)), next);
  return (
    <div className="grid grid-cols-3 gap-3">
      {goal && (
        <>
          <Field label="Expected agreement">
            <Select
              value={goal.expected}
              onChange={({ target }) => applyGoal({ ...goal, expected: Number(target.value) })}
            >
              {renderPercentOptions([50, 60, 70, 80, 90, 95], (value) => `${value}%`)}
            </Select>
          </Field>
          <Field label="Known to within">
            <Select value={goal.margin} onChange={({ target }) => applyGoal({ ...goal, margin: Number(target.value) })}>
              {renderPercentOptions([3, 5, 7, 10], (value) => `${value} points`)}
            </Select>
          </Field>
        </>
      )}
      <Field
        label="Items"
        hint={goal ? undefined : "Aim for about 200 turns for each condition."}
        className={goal ? undefined : "col-span-2"}
      >
        <Input
          type="number"
          required
          min={1}
          max={MAX_SESSION_ITEMS}
          value={size || ""}
          onChange={({ target }) => onChange(target.valueAsNumber || 0, goal)}
        />
      </Field>
    </div>
  );
}

export function RareFailureNote() {
  const [rate, setRate] = useState(0.01);
  return (
    <p className="text-muted text-xs">
      A failure in{" "}
      <select
        aria-label="Share of calls that fail"
        value={rate}
        onChange={({ target }) => setRate(Number(target.value))}
        className="rounded border bg-raised text-ink"
      >
        {renderPercentOptions([0.1, 0.5, 1, 2, 5, 10], (value) => `${value}%`)}
      </select>{" "}
      of calls takes{" "}
      <span className="font-medium text-ink">{formatCount(computeDetectionSampleSize(rate))} random calls</span> to meet
      once, with a 95% chance.
    </p>
  );
}
