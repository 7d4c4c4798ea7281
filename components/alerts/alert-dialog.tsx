"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { createSubmitHandler, Field, Input, Select } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import { TagFilter } from "@/components/ui/tag-filter";
import { UNIT_LABELS } from "@/lib/eval/metrics/format";
import { METRIC_NAMES, METRICS, type MetricName } from "@/lib/eval/metrics/metrics";
import { saveAlertAction } from "@/lib/features/alerts/actions";
import { ALERT_WINDOWS } from "@/lib/features/alerts/rules";
import type { Alert } from "@/lib/features/alerts/schema";

export function AlertDialog({ alert, onClose }: { alert?: Alert; onClose: () => void }) {
  const [metric, setMetric] = useState<MetricName>(alert?.metric ?? "gap_p95");
  const [tags, setTags] = useState(alert?.tags ?? []);
  const save = useAction(saveAlertAction, { onSuccess: onClose });
  const { unit, higherIsBetter, judged } = METRICS[metric];
  const inputScale = unit === "share" ? 100 : 1;
  const sameUnit = alert && METRICS[alert.metric].unit === unit;

  const submit = createSubmitHandler((field) => {
    const numbers = {
      limit: Number(field("limit")) / inputScale,
      windowHours: Number(field("window")),
      minCalls: Number(field("calls")),
    };
    save.mutate({ rule: { metric, tags, ...numbers }, replaces: alert?.id });
  });

  return (
    <Dialog title={alert ? "Edit alert" : "New alert"} onClose={onClose}>
      <form className="contents" onSubmit={submit}>
        <Field label="Metric" hint={judged ? "Only calibrated judges count." : undefined}>
          <Select value={metric} onChange={({ target }) => setMetric(target.value as MetricName)}>
            {METRIC_NAMES.map((name) => (
              <option key={name} value={name}>
                {METRICS[name].label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={`Alert ${higherIsBetter ? "below" : "above"} (${UNIT_LABELS[unit]})`}>
          <Input
            key={unit}
            name="limit"
            type="number"
            min={0}
            step="any"
            required
            defaultValue={sameUnit ? Number((alert.limit * inputScale).toPrecision(10)) : ""}
          />
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <Field label="Over the last">
            <Select name="window" defaultValue={alert?.windowHours ?? 24}>
              {Object.entries(ALERT_WINDOWS).map(([hours, label]) => (
                <option key={hours} value={hours}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Fewest calls to judge by">
            <Input name="calls" type="number" min={1} required defaultValue={alert?.minCalls ?? 20} />
          </Field>
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <TagFilter value={tags} onChange={setTags} />
          {tags.length === 0 && <span className="text-muted">All real calls</span>}
        </div>
        <DialogButtons onCancel={onClose}>
          <Button type="submit" variant="primary" busy={save.isPending}>
            Save
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
