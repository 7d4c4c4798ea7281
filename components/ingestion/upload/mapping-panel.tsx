"use client";

import clsx from "clsx";
import { CircleCheck, CircleHelp } from "lucide-react";
import { Field, Select } from "@/components/ui/form";
import { SPEAKER_NAMES, SPEAKER_TEXT_CLASSES } from "@/components/ui/speaker";
import { SPEAKER_ROLES, TURN_FIELDS } from "@/lib/importers/types";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { getBaseName } from "./draft";
import type { StructureMapping } from "./use-mappings";

const ROLE_NAMES = { ...SPEAKER_NAMES, other: "Someone else" };
const FIELD_NAMES = { speaker: "Speaker field", text: "Text field", start: "Start field", end: "End field" };
const MAX_SAMPLE_LENGTH = 40;

/** Shows how the transcripts of one structure will be read, for a user to confirm or change. */
export function MappingPanel({ files, speakers, fields, isComplete, problem, update }: Omit<StructureMapping, "key">) {
  const [firstName] = files.map(getBaseName);
  const fileNames = files.length > 1 ? `${firstName} and ${formatCount(files.length - 1)} more like it` : firstName;
  const StatusIcon = isComplete ? CircleCheck : CircleHelp;
  return (
    <section aria-label={`Speakers in ${firstName}`} className="shrink-0 rounded-lg border">
      <header className="flex h-8 items-center gap-2 border-b px-3 text-xs">
        <StatusIcon size={14} className={clsx("shrink-0", isComplete ? "text-muted" : "text-warn")} />
        <h3 className="shrink-0 font-medium">{isComplete ? "Check who is speaking" : "Choose who is speaking"}</h3>
        <span className="truncate text-muted">{fileNames}</span>
      </header>
      {fields && (
        <div className="grid grid-cols-4 gap-3 border-b px-3 py-2">
          {TURN_FIELDS.map((field) => (
            <Field key={field} label={FIELD_NAMES[field]}>
              <Select
                value={fields.selected[field] ?? ""}
                onChange={({ target }) => update({ fields: { [field]: target.value } })}
              >
                <option value="" disabled>
                  {field === "start" || field === "end" ? "None" : "Choose…"}
                </option>
                {fields.available.map(({ key, sample }) => (
                  <option key={key} value={key}>
                    {key}: {sample.slice(0, MAX_SAMPLE_LENGTH)}
                  </option>
                ))}
              </Select>
            </Field>
          ))}
        </div>
      )}
      {problem && <p className="wrap-anywhere px-3 py-2 text-bad text-xs">{problem}</p>}
      {speakers.length === 0 && !problem && (
        <p className="px-3 py-2 text-muted text-xs">Choose the fields for the speaker and the text.</p>
      )}
      <div className="max-h-44 overflow-y-auto py-1 empty:hidden">
        {speakers.map(({ label, role, lineCount, sample }) => (
          <div key={label} className="grid grid-cols-[7rem_minmax(0,1fr)_auto_8.5rem] items-center gap-3 px-3 py-1">
            <span
              title={label}
              className={clsx("truncate font-medium", role && role !== "other" && SPEAKER_TEXT_CLASSES[role])}
            >
              {label}
            </span>
            <q title={sample} className="truncate text-muted">
              {sample}
            </q>
            <span className="text-muted text-xs tabular-nums">{formatPlural(lineCount, "line")}</span>
            <Select
              aria-label={`Role of ${label}`}
              value={role ?? ""}
              onChange={({ target }) => {
                const chosenRole = SPEAKER_ROLES.find((candidate) => candidate === target.value);
                if (chosenRole) update({ speakers: { [label.toLowerCase()]: chosenRole } });
              }}
            >
              <option value="" disabled>
                Choose…
              </option>
              {SPEAKER_ROLES.map((value) => (
                <option key={value} value={value}>
                  {ROLE_NAMES[value]}
                </option>
              ))}
            </Select>
          </div>
        ))}
      </div>
    </section>
  );
}
