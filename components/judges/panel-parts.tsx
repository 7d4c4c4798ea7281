import { ChevronRight, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { JudgeOutcome } from "@/lib/eval/judges/types";
import type { Span } from "@/lib/eval/span";
import { formatClock } from "@/lib/shared/format";

export type OnPlay = (span: Span) => void;

export interface ResultBadge {
  label: string;
  tone: Tone;
}

export const OUTCOME_BADGES: Record<JudgeOutcome, ResultBadge> = {
  pass: { label: "Pass", tone: "good" },
  fail: { label: "Fail", tone: "bad" },
  cant_tell: { label: "Can't tell", tone: "neutral" },
};

export function PanelSection({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div className="flex min-h-5 items-center justify-between gap-2">
        <h3 className="font-semibold">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** A row with `name` and a result badge, which expands to show `children`. */
export function ResultRow({
  name,
  look,
  open,
  children,
}: {
  name: string;
  look: ResultBadge;
  open?: boolean;
  children?: ReactNode;
}) {
  const heading = (
    <>
      <span className="min-w-0 flex-1 truncate">{name}</span>
      <Badge tone={look.tone}>{look.label}</Badge>
    </>
  );
  if (!children) return <div className="flex h-7 items-center gap-1 pl-4.5">{heading}</div>;
  return (
    <details open={open} className="group">
      <summary className="flex h-7 list-none items-center gap-1 rounded">
        <ChevronRight size={14} className="shrink-0 text-muted transition-transform group-open:rotate-90" />
        {heading}
      </summary>
      <div className="flex flex-col gap-2 pt-0.5 pb-2 pl-4.5">{children}</div>
    </details>
  );
}

export function TimestampButton({ span, onPlay }: { span: Span; onPlay: OnPlay }) {
  const clock = formatClock(span.start_ms);
  return (
    <Button
      size="sm"
      icon={Play}
      aria-label={`Play from ${clock}`}
      className="tabular-nums"
      onClick={() => onPlay(span)}
    >
      {clock}
    </Button>
  );
}
