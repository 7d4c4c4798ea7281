import { Check, CircleAlert, CircleDashed, Clock, LoaderCircle } from "lucide-react";
import type { CallStatus as Status } from "@/lib/eval/call-types";
import type { Layer } from "@/lib/eval/layers";

export const STATUS_LABELS: Record<Status, string> = {
  waiting: "Needs audio",
  queued: "Queued",
  running: "Evaluating",
  done: "Evaluated",
  failed: "Failed",
};

const ICONS = { waiting: Clock, queued: Clock, running: LoaderCircle, done: Check, failed: CircleAlert };

const NEXT_STAGE_LABELS: Partial<Record<Layer, string>> = { signal: "Scoring quality", quality: "Transcribing" };

export interface CallProgress {
  status: Status;
  finishedLayer: Layer | null;
  statusMessage: string | null;
  partial?: boolean;
  rolesUnconfirmed?: boolean;
}

export function CallStatusLabel({
  call: { status, finishedLayer, statusMessage, partial, rolesUnconfirmed },
}: {
  call: CallProgress;
}) {
  if (status === "done" && partial) {
    return (
      <span
        title={
          rolesUnconfirmed
            ? "It is unclear which channel is the caller's. Flags are withheld until you say."
            : "Some checks could not run. The call's page says why."
        }
        className="inline-flex items-center gap-1.5 whitespace-nowrap text-warn"
      >
        <CircleDashed size={13} /> {rolesUnconfirmed ? "Confirm channels" : "Partly measured"}
      </span>
    );
  }
  const Icon = ICONS[status];
  const stage = finishedLayer ? NEXT_STAGE_LABELS[finishedLayer] : "Measuring";
  return (
    <span
      title={statusMessage ?? undefined}
      className={`inline-flex items-center gap-1.5 whitespace-nowrap ${status === "failed" ? "text-bad" : status === "running" ? "text-accent" : "text-muted"}`}
    >
      <Icon size={13} className={status === "running" ? "animate-spin" : undefined} />
      {status === "running" ? stage : STATUS_LABELS[status]}
    </span>
  );
}
