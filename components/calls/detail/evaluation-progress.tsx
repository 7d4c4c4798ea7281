import clsx from "clsx";
import { Check, Circle, LoaderCircle } from "lucide-react";
import type { CallProgress } from "@/components/ui/call-status";
import { type Layer, LOCAL_LAYERS } from "@/lib/eval/layers";

export const LAYER_NAMES: Record<Layer, string> = {
  signal: "Signal",
  quality: "Quality",
  words: "Words",
  judges: "Judges",
};

/** The progress of a running evaluation, by layer. */
export function EvaluationProgress({ call: { status, finishedLayer, statusMessage } }: { call: CallProgress }) {
  const finishedCount = finishedLayer ? LOCAL_LAYERS.indexOf(finishedLayer) + 1 : 0;
  return (
    <div role="status" className="flex items-center gap-3 text-muted text-xs">
      <span className="max-w-72 truncate">{statusMessage ?? (status === "queued" && "Waiting for a worker")}</span>
      {LOCAL_LAYERS.map((layer, index) => {
        const running = status === "running" && index === finishedCount;
        const Icon = index < finishedCount ? Check : running ? LoaderCircle : Circle;
        return (
          <span
            key={layer}
            className={clsx("flex items-center gap-1", index < finishedCount && "text-good", running && "text-accent")}
          >
            <Icon size={12} className={clsx(running && "animate-spin")} />
            {LAYER_NAMES[layer]}
            <span className="sr-only">{index < finishedCount ? "done" : running ? "running" : "to come"}</span>
          </span>
        );
      })}
    </div>
  );
}
