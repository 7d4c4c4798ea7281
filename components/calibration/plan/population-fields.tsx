"use client";

import { Checkbox, Field, Input, Select } from "@/components/ui/form";
import { useTagValues } from "@/components/ui/shared-queries";
import { TagFilter } from "@/components/ui/tag-filter";
import type { Population } from "@/lib/features/calibration/plan";

const PERIODS = [7, 30, 90];

interface PopulationFieldsProps {
  value: Population;
  /** The judge's versions, latest first. */
  versions: string[];
  onChange: (value: Population) => void;
}

export function PopulationFields({ value, versions, onChange }: PopulationFieldsProps) {
  const tagKeys = Object.keys(useTagValues());
  const set = (change: Partial<Population>) => onChange({ ...value, ...change });
  return (
    <>
      <div className="grid grid-cols-3 gap-3">
        <Field label="Calls from">
          <Select value={value.days ?? ""} onChange={({ target }) => set({ days: Number(target.value) || null })}>
            <option value="">Any time</option>
            {PERIODS.map((days) => (
              <option key={days} value={days}>
                The last {days} days
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Stratify by">
          <Select value={value.condition} onChange={({ target }) => set({ condition: target.value })}>
            <option value="noise">Quiet or noisy</option>
            {tagKeys.map((key) => (
              <option key={key} value={`tag:${key}`}>
                Tag: {key}
              </option>
            ))}
            <option value="none">No condition</option>
          </Select>
        </Field>
        <Field label="Seed">
          <Input required maxLength={60} value={value.seed} onChange={({ target }) => set({ seed: target.value })} />
        </Field>
        {versions.length > 0 && (
          <Field label="Judge version" className="col-span-2">
            <Select value={value.version ?? versions[0]} onChange={({ target }) => set({ version: target.value })}>
              {versions.map((version) => (
                <option key={version}>{version}</option>
              ))}
            </Select>
          </Field>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-3">
        <TagFilter value={value.tags} onChange={(tags) => set({ tags })} />
        <Checkbox
          label="Include samples and test calls"
          checked={value.with_samples}
          onChange={({ target }) => set({ with_samples: target.checked })}
        />
      </div>
    </>
  );
}
