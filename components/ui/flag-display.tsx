import clsx from "clsx";
import { Circle, OctagonAlert, TriangleAlert } from "lucide-react";
import type { Verdict } from "@/lib/eval/call-types";
import { FLAG_KIND_NAMES, FLAG_KINDS, type Severity } from "@/lib/eval/flags";

/** Each severity has its own icon, so that color is never the only indicator. */
export const SEVERITY_STYLES = {
  critical: { label: "Critical", icon: OctagonAlert, text: "text-bad", tone: "bad" },
  major: { label: "Major", icon: TriangleAlert, text: "text-warn", tone: "warn" },
  minor: { label: "Minor", icon: Circle, text: "text-muted", tone: "neutral" },
} as const;

export function SeverityIcon({ severity, size = 14 }: { severity: Severity; size?: number }) {
  const { icon: Icon, text, label } = SEVERITY_STYLES[severity];
  return <Icon role="img" aria-label={label} size={size} className={clsx("shrink-0", text)} />;
}

/** Whether a reviewer rejected or dismissed the flag. */
export function isFlagExcluded({ verdict }: { verdict: Verdict | null }): boolean {
  return verdict === "rejected" || verdict === "dismissed";
}

export const FLAG_KIND_CHOICES = FLAG_KIND_NAMES.map((value) => ({ value, label: FLAG_KINDS[value].label }));
