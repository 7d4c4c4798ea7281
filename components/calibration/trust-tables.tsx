import Link from "next/link";
import { LinkButton } from "@/components/ui/button";
import { NotMeasured } from "@/components/ui/not-measured";
import { FLAG_KINDS } from "@/lib/eval/flags";
import { isDetectorKind } from "@/lib/features/calibration/flag-questions";
import type {
  computeDetectorAccuracy,
  JudgeCalibrationStatus,
} from "@/lib/features/calibration/service/calibration-statuses";
import { type CalibrationTarget, formatTargetTitle } from "@/lib/features/calibration/targets";
import { formatCount } from "@/lib/shared/format";
import { InlineEstimate } from "./estimate";
import { CalibrationStatusBadge } from "./status-badge";
import { CalibrationTable } from "./table";

function CalibrateCell({ target, name, offered }: { target: string; name: string; offered: boolean }) {
  return (
    <td className="w-0">
      {offered && (
        <LinkButton
          variant="ghost"
          size="sm"
          aria-label={`Calibrate ${name}`}
          href={`/calibration/new?${new URLSearchParams({ target })}`}
          prefetch={false}
        >
          Calibrate
        </LinkButton>
      )}
    </td>
  );
}

export function DetectorsTable({
  records,
  canManage,
}: {
  records: ReturnType<typeof computeDetectorAccuracy>;
  canManage: boolean;
}) {
  return (
    <CalibrationTable headings={["Kind", "#Flags", "Precision", "Recall", "#Added by people", ""]}>
      {records
        .toSorted((a, b) => b.raised - a.raised)
        .map(({ kind, raised, added, precision, recall }) => (
          <tr key={kind}>
            <td>
              <Link href={`/calls?kind=${kind}`} prefetch={false} className="font-medium hover:underline">
                {FLAG_KINDS[kind].label}
              </Link>
            </td>
            <td className="number">{formatCount(raised)}</td>
            <td>
              {precision.value === null ? (
                <NotMeasured reason={precision.reason} />
              ) : (
                <InlineEstimate estimate={precision} />
              )}
            </td>
            <td>
              {recall ? (
                <Link href={`/calibration/${recall.session_id}`} prefetch={false} className="hover:opacity-75">
                  <InlineEstimate estimate={recall.estimate} />
                </Link>
              ) : (
                <NotMeasured reason="No session has measured it yet." />
              )}
            </td>
            <td className="number text-muted">{formatCount(added)}</td>
            <CalibrateCell
              target={`flag:${kind}`}
              name={FLAG_KINDS[kind].label}
              offered={canManage && isDetectorKind(kind)}
            />
          </tr>
        ))}
    </CalibrationTable>
  );
}

export function JudgesTable({
  targets,
  standings: statuses,
  canManage,
}: {
  targets: CalibrationTarget[];
  standings: JudgeCalibrationStatus[];
  canManage: boolean;
}) {
  const rows = targets
    .filter(({ subject }) => subject !== "flag" && subject !== "transcription")
    .flatMap((target): { target: CalibrationTarget; standing?: JudgeCalibrationStatus }[] => {
      const targetStatuses = statuses.filter(({ judge }) => judge === target.id);
      return targetStatuses.length > 0 ? targetStatuses.map((status) => ({ target, standing: status })) : [{ target }];
    });
  return (
    <CalibrationTable headings={["Judge", "Standing", "Agreement with people", "Version", ""]}>
      {rows.map(({ target, standing: status }) => (
        <tr key={`${target.id} ${status?.version}`}>
          <td className="font-medium">{formatTargetTitle(target)}</td>
          <td>
            <CalibrationStatusBadge standing={status} />
          </td>
          <td>
            {status ? (
              <InlineEstimate estimate={status.agreement} />
            ) : (
              <NotMeasured reason="No session has measured it yet." />
            )}
          </td>
          <td className="wrap-anywhere">
            {status && (
              <Link href={`/calibration/${status.session_id}`} prefetch={false} className="link text-xs">
                {status.version}
              </Link>
            )}
          </td>
          <CalibrateCell target={target.id} name={formatTargetTitle(target)} offered={canManage} />
        </tr>
      ))}
    </CalibrationTable>
  );
}
