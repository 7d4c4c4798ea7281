import clsx from "clsx";
import type { ComponentProps } from "react";

export const TONE_CLASSES = {
  neutral: "bg-hover text-muted",
  accent: "bg-selected text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};

export type Tone = keyof typeof TONE_CLASSES;

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }) {
  const baseClass = "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs";
  return <span className={clsx(baseClass, TONE_CLASSES[tone], className)} {...props} />;
}
