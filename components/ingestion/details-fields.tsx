"use client";

import { Plus, X } from "lucide-react";
import { useId } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/form";
import { useTagValues } from "@/components/ui/shared-queries";
import type { Tags } from "@/lib/eval/call-types";

/** The form's values for a call's time and tags. A blank value leaves the stored one unchanged. */
export interface DetailsDraft {
  /** The value of a `datetime-local` input. */
  time: string;
  rows: { key: string; value: string; removed?: boolean }[];
}

const DEFAULT_TAG_KEYS = ["agent", "release"];

export function createDetailsDraft(tags: Tags = {}): DetailsDraft {
  const keys = new Set([...DEFAULT_TAG_KEYS, ...Object.keys(tags)]);
  return { time: "", rows: [...keys].map((key) => ({ key, value: tags[key] ?? "" })) };
}

/** Converts a draft to a call edit. A removed tag has the value "". */
export function toCallEdit({ time, rows }: DetailsDraft): { tags: Tags; startedAt?: number } {
  const changed = rows.filter(({ key, value, removed }) => key.trim() && (removed || value.trim()));
  return {
    tags: Object.fromEntries(changed.map(({ key, value, removed }) => [key, removed ? "" : value])),
    startedAt: time ? new Date(time).getTime() : undefined,
  };
}

export function DetailsFields({ draft, onChange }: { draft: DetailsDraft; onChange: (draft: DetailsDraft) => void }) {
  const knownValues = useTagValues();
  const id = useId();
  const updateRow = (index: number, row: DetailsDraft["rows"][number]) =>
    onChange({ ...draft, rows: draft.rows.with(index, row) });
  const renderSuggestions = (name: string, options: string[] = []) => (
    <datalist id={`${id}-${name}`}>
      {options.map((option) => (
        <option key={option} value={option} />
      ))}
    </datalist>
  );

  return (
    <>
      <Field label="Time of the call" hint="In your time zone. Leave it blank to keep each call's own.">
        <Input
          type="datetime-local"
          value={draft.time}
          onChange={(event) => onChange({ ...draft, time: event.target.value })}
        />
      </Field>
      <fieldset className="flex min-w-0 flex-col gap-1.5">
        <legend className="mb-1 font-medium text-xs">Tags</legend>
        {renderSuggestions("keys", Object.keys(knownValues))}
        {draft.rows.map((row, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rows are only ever appended.
          <div key={index} className="flex items-center gap-1.5">
            <Input
              aria-label={`Name of tag ${index + 1}`}
              placeholder="name"
              list={`${id}-keys`}
              className="w-32"
              value={row.key}
              onChange={(event) => updateRow(index, { ...row, key: event.target.value })}
            />
            <Input
              aria-label={row.key || `Value of tag ${index + 1}`}
              placeholder={row.removed ? "will be removed" : "unchanged"}
              list={`${id}-${index}`}
              className="flex-1"
              value={row.value}
              onChange={(event) => updateRow(index, { key: row.key, value: event.target.value })}
            />
            {renderSuggestions(String(index), Object.hasOwn(knownValues, row.key) ? knownValues[row.key] : [])}
            <IconButton
              icon={X}
              label={`Remove ${row.key || "this tag"}`}
              aria-pressed={!!row.removed}
              onClick={() => updateRow(index, { key: row.key, value: "", removed: !row.removed })}
            />
          </div>
        ))}
        <Button
          variant="ghost"
          size="sm"
          icon={Plus}
          className="self-start"
          onClick={() => onChange({ ...draft, rows: [...draft.rows, { key: "", value: "" }] })}
        >
          Add a tag
        </Button>
      </fieldset>
    </>
  );
}
