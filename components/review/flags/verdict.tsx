"use client";

import { Check, CircleHelp, EyeOff, X } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import type { Shortcut } from "@/components/ui/shortcuts";
import type { Verdict } from "@/lib/eval/call-types";

const VERDICT_STYLES = {
  confirmed: { label: "Confirmed", icon: Check, tone: "good" },
  rejected: { label: "Rejected", icon: X, tone: "neutral" },
  unsure: { label: "Can't tell", icon: CircleHelp, tone: "warn" },
  dismissed: { label: "Dismissed", icon: EyeOff, tone: "neutral" },
} as const;

const VERDICT_CHOICES = [
  { verdict: "confirmed", label: "Confirm", keys: ["c", "1"] },
  { verdict: "rejected", label: "Reject", keys: ["x", "2"] },
  { verdict: "unsure", label: "Can't tell", keys: ["u", "3"] },
] as const;

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const { label, icon: Icon, tone } = VERDICT_STYLES[verdict];
  return (
    <Badge tone={tone}>
      <Icon size={12} />
      {label}
    </Badge>
  );
}

export function VerdictButtons({ verdict, onJudge }: { verdict: Verdict | null; onJudge: (verdict: Verdict) => void }) {
  return (
    <div className="grid grid-cols-3 gap-1.5">
      {VERDICT_CHOICES.map((choice) => (
        <Button
          key={choice.verdict}
          aria-pressed={choice.verdict === verdict}
          className="px-2!"
          onClick={() => onJudge(choice.verdict)}
        >
          {choice.label}
          <span aria-hidden className="flex text-muted">
            <Kbd>{choice.keys[0].toUpperCase()}</Kbd>
          </span>
        </Button>
      ))}
    </div>
  );
}

export function buildVerdictShortcuts(onJudge: (verdict: Verdict) => void): Shortcut[] {
  return VERDICT_CHOICES.map(({ verdict, label, keys }) => ({
    group: "Flags",
    keys: [...keys],
    label,
    run: () => onJudge(verdict),
  }));
}
