"use client";

import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Checkbox, createSubmitHandler, Field, Input, Select } from "@/components/ui/form";
import { useAction } from "@/components/ui/requests";
import { useHasRole } from "@/components/ui/user";
import type { Report } from "@/lib/eval/report";
import { alignCallAction } from "@/lib/features/evaluation/actions";
import type { CallView } from "@/lib/features/review/queries";
import { NO_SOURCE } from "@/lib/importers/import-options";

const SIDES = ["left", "right"];

export function AlignDialog({ call, report, onClose }: { call: CallView; report: Report; onClose: () => void }) {
  const align = useAction(alignCallAction, { onSuccess: onClose });
  const isManager = useHasRole("manager");
  const parseOptionalNumber = (text: string) => (text === "" ? undefined : Number(text));

  return (
    <Dialog
      title="Channels and clock"
      description="The call is evaluated again. Verdicts and notes are kept."
      onClose={onClose}
    >
      <form
        className="contents"
        onSubmit={createSubmitHandler((field) =>
          align.mutate({
            callId: call.id,
            alignment: {
              caller_channel: parseOptionalNumber(field("channel")),
              offset_ms: parseOptionalNumber(field("offset")),
            },
            asSourceDefault: field("default") === "on",
          }),
        )}
      >
        <Field label="The caller is on" hint={`Now taken to be on the ${SIDES[report.caller_channel]}.`}>
          <Select
            name="channel"
            defaultValue={call.alignment.caller_channel ?? ""}
            disabled={report.audio.channels < 2}
          >
            <option value="">Work it out</option>
            {SIDES.map((side, channel) => (
              <option key={side} value={channel}>
                The {side} channel
              </option>
            ))}
          </Select>
        </Field>
        <Field
          label="Log offset in milliseconds"
          hint={`Added to each time in the log; now ${Math.round(report.clock.offset_ms)}. Use a negative number if the log runs late.`}
        >
          <Input
            name="offset"
            type="number"
            step={1}
            placeholder="Work it out"
            defaultValue={call.alignment.offset_ms}
          />
        </Field>
        {isManager && call.source !== NO_SOURCE && (
          <Checkbox name="default" label={`Start from this for calls from “${call.source}”`} />
        )}
        <DialogButtons onCancel={onClose}>
          <Button type="submit" variant="primary" busy={align.isPending}>
            Apply
          </Button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
