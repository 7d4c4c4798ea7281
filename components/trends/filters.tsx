"use client";

import { addDays, format, parseISO } from "date-fns";
import { ChoiceSelect, Input, Select } from "@/components/ui/form";
import { Toolbar } from "@/components/ui/page";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { useTagValues } from "@/components/ui/shared-queries";
import { TagFilter } from "@/components/ui/tag-filter";
import { RANGES, type RangeName, STEPS, type TrendsView } from "@/lib/features/trends/params";
import type { Trends } from "@/lib/features/trends/trends";
import { OriginSelect } from "./origin-select";

const STEP_LABELS = { hour: "Hour", day: "Day", week: "Week", month: "Month" };

interface FiltersProps {
  view: TrendsView;
  /** Supplies the resolved defaults for range, step and origin. */
  trends: Trends | undefined;
  onChange: (change: Partial<TrendsView>) => void;
}

function DayInput({ label, at, onChange }: { label: string; at: number | null; onChange: (day: Date) => void }) {
  return (
    <Input
      type="date"
      aria-label={label}
      min="1970-01-02"
      max="2095-12-31"
      defaultValue={at === null ? "" : format(Math.max(0, Math.min(at, 4e12)), "yyyy-MM-dd")}
      onChange={({ target }) => target.value && target.validity.valid && onChange(parseISO(target.value))}
    />
  );
}

export function TrendsFilters({ view, trends, onChange }: FiltersProps) {
  const isCustomRange = view.from !== null || view.to !== null;
  const tagKeys = new Set([...Object.keys(useTagValues()), ...(view.split ? [view.split] : [])]);
  const period = trends?.period;

  function chooseRange(choice: string) {
    if (choice === "custom") return onChange({ range: null, from: period?.from ?? 0, to: period?.to ?? null });
    onChange({ range: choice as RangeName, from: null, to: null, step: null });
  }

  return (
    <Toolbar>
      <Select
        aria-label="Period"
        value={isCustomRange ? "custom" : (view.range ?? trends?.range ?? "30d")}
        onChange={({ target }) => chooseRange(target.value)}
      >
        {Object.entries(RANGES).map(([name, { label }]) => (
          <option key={name} value={name}>
            Last {label}
          </option>
        ))}
        <option value="all">All time</option>
        <option value="custom">Between dates</option>
      </Select>
      {isCustomRange && (
        <>
          <DayInput label="First day" at={view.from} onChange={(day) => onChange({ from: day.getTime() })} />
          <DayInput
            label="Last day"
            at={view.to && view.to - 1}
            onChange={(day) => onChange({ to: addDays(day, 1).getTime() })}
          />
        </>
      )}
      <SegmentedControl
        label="Each point is one"
        value={period?.step ?? view.step ?? "day"}
        options={STEPS.slice(STEPS.indexOf(period?.finest ?? "day")).map((value) => ({
          value,
          label: STEP_LABELS[value],
        }))}
        onChange={(step) => onChange({ step })}
      />
      <ChoiceSelect
        label="Split by"
        emptyLabel="No split"
        choices={[...tagKeys].map((value) => ({ value, label: `Split by ${value}` }))}
        value={view.split}
        onChange={(split) => onChange({ split })}
      />
      <TagFilter value={view.tag} onChange={(tag) => onChange({ tag })} />
      <OriginSelect
        value={view.origin.length > 0 ? view.origin : (trends?.origin ?? ["real"])}
        onChange={(origin) => onChange({ origin })}
      />
    </Toolbar>
  );
}
