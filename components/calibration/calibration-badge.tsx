"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { getJson } from "@/components/ui/requests";
import { Tooltip } from "@/components/ui/tooltip";
import type { JudgeCalibrationStatus } from "@/lib/features/calibration/service/calibration-statuses";
import { formatPercent, formatPlural } from "@/lib/shared/format";
import { formatInterval } from "@/lib/stats/estimate";
import { CalibrationStatusBadge } from "./status-badge";

/** Whether this version of a judge is calibrated, and how well. `judge` is a target's id, such as "pairwise:pacing". */
export function CalibrationBadge({ judge, version }: { judge: string; version: string }) {
  const { data } = useQuery({
    queryKey: ["calibration", "standings"],
    queryFn: () => getJson("/api/calibration/standings"),
    staleTime: 30_000,
  });
  if (!data) return null;
  const status = data.find((candidate) => candidate.judge === judge && candidate.version === version);
  return (
    <Tooltip text={status ? describeStatus(status) : `Nobody has checked ${version} against people's labels yet.`}>
      <Link
        href={status ? `/calibration/${status.session_id}` : "/calibration"}
        prefetch={false}
        className="inline-flex shrink-0"
      >
        <CalibrationStatusBadge standing={status} />
      </Link>
    </Tooltip>
  );
}

function describeStatus({ agreement, reason }: JudgeCalibrationStatus): string {
  if (agreement.value === null || !agreement.interval) return reason;
  const interval = formatInterval(agreement.interval, "percent");
  return `${formatPercent(agreement.value)} agreement with people on ${formatPlural(agreement.count, "item")} (${interval}). ${reason}`;
}
