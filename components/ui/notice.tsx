import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_CLASSES, type Tone } from "./badge";

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = "neutral", action, className, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={clsx("flex items-center gap-2 rounded-md px-3 py-2", TONE_CLASSES[tone], className)}
    >
      <div className="flex min-w-0 flex-1 gap-2">
        <Icon size={14} className="mt-0.75 shrink-0" />
        <div className="wrap-anywhere min-w-0 flex-1 text-ink">{children}</div>
      </div>
      {action && <div className="-my-1 flex shrink-0 gap-2 text-ink">{action}</div>}
    </div>
  );
}
