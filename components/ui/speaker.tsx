import clsx from "clsx";
import type { Speaker } from "@/lib/eval/span";

export const SPEAKER_NAMES = { caller: "Caller", agent: "Agent" } as const;

export const SPEAKER_TEXT_CLASSES = { caller: "text-caller", agent: "text-agent" } as const;

export function SpeakerName({ speaker, className }: { speaker: Speaker; className?: string }) {
  return (
    <span className={clsx("font-medium text-xs", SPEAKER_TEXT_CLASSES[speaker], className)}>
      {SPEAKER_NAMES[speaker]}
    </span>
  );
}
