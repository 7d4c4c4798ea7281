import { CircleCheck, CircleDashed, TriangleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import type { CalibrationStatus } from "@/lib/features/calibration/calibration-status";
import { formatPercent } from "@/lib/shared/format";

export const CALIBRATION_STATUS_STYLES = {
  calibrated: { name: "Calibrated", tone: "good", icon: CircleCheck },
  unreliable: { name: "Unreliable", tone: "bad", icon: TriangleAlert },
  inconclusive: { name: "Not calibrated", tone: "neutral", icon: CircleDashed },
} as const;

export function CalibrationStatusBadge({ standing: status }: { standing?: CalibrationStatus | null }) {
  const { name, tone, icon: Icon } = CALIBRATION_STATUS_STYLES[status?.state ?? "inconclusive"];
  const agreement = status?.state === "inconclusive" ? null : (status?.agreement.value ?? null);
  return (
    <Badge tone={tone}>
      <Icon size={12} />
      {name}
      {agreement !== null && ` · ${formatPercent(agreement)}`}
    </Badge>
  );
}
