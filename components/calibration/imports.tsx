"use client";

import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { Field } from "@/components/ui/form";
import { postBody } from "@/components/ui/requests";
import type { CalibrationTarget } from "@/lib/features/calibration/targets";
import { formatPlural } from "@/lib/shared/format";
import { TargetSelect } from "./target-select";
import { LabelImportButton } from "./transfer";

const MAX_LISTED_LINES = 8;

export function ImportAsSession({ targets }: { targets: CalibrationTarget[] }) {
  const router = useRouter();
  return (
    <LabelImportButton
      title="Import labels"
      description="Labels made elsewhere become a closed session, each set against the machine's answer at that moment of the call."
      columns="call_id, start_ms, end_ms, rater, label"
      upload={(file, field) =>
        postBody("/api/calibration/import", {
          search: `?${new URLSearchParams({ target: field("target"), name: file.name.slice(0, 80) })}`,
          body: file,
        })
      }
      onImported={(id) => router.push(`/calibration/${id}`)}
    >
      <Field label="What was labelled">
        <TargetSelect name="target" targets={targets} />
      </Field>
    </LabelImportButton>
  );
}

export function ImportIntoSession({ id }: { id: number }) {
  return (
    <LabelImportButton
      title="Import labels"
      description="The filled-in labels.csv from this session's clips."
      columns="item, rater, label"
      upload={(body) => postBody("/api/calibration/sessions/[id]/labels", { id, body })}
      onImported={(count) => toast.success(`Imported ${formatPlural(count, "label")}`)}
    />
  );
}

export function ImportVerdicts() {
  return (
    <LabelImportButton
      title="Import verdicts"
      description="Each row goes to the flag of its kind that it overlaps. A flag that already has a verdict keeps it."
      columns="call_id, kind, start_ms, end_ms, rater, label (confirmed, rejected or unsure)"
      upload={(body) => postBody("/api/calibration/verdicts", { body })}
      onImported={({ imported, already_judged, unmatched_lines: lines }) => {
        const kept = already_judged > 0 ? `${formatPlural(already_judged, "flag")} already had one. ` : "";
        const named = `${lines.slice(0, MAX_LISTED_LINES).join(", ")}${lines.length > MAX_LISTED_LINES ? "…" : "."}`;
        const unmatched = lines.length > 0 ? `No flag matches ${formatPlural(lines.length, "line")}: ${named}` : "";
        const show = unmatched ? toast.warning : toast.success;
        show(`Imported ${formatPlural(imported, "verdict")}`, { description: kept + unmatched, duration: 15_000 });
      }}
    />
  );
}
