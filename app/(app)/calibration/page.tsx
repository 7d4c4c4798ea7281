import { Plus, Scale } from "lucide-react";
import Link from "next/link";
import { CalibrationHeader } from "@/components/calibration/calibration-header";
import { ImportAsSession } from "@/components/calibration/imports";
import { LabelingProgress } from "@/components/calibration/session-progress";
import { CalibrationStatusBadge } from "@/components/calibration/status-badge";
import { CalibrationTable } from "@/components/calibration/table";
import { Badge } from "@/components/ui/badge";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { LocalTime } from "@/components/ui/local-time";
import { PageBody } from "@/components/ui/page";
import {
  countItemsBySession,
  listCalibrationSessions,
  listRaterProgress,
} from "@/lib/features/calibration/queries/sessions";
import { listCalibrationTargets } from "@/lib/features/calibration/service/population";
import { formatTargetTitle } from "@/lib/features/calibration/targets";
import { requireUser } from "@/lib/server/auth/guard-page";
import { hasRole } from "@/lib/server/auth/roles";
import { formatCount } from "@/lib/shared/format";

export const metadata = { title: "Calibration" };

export default async function SessionsPage() {
  const user = await requireUser();
  const canManage = hasRole(user, "manager");
  const sessions = listCalibrationSessions();
  const items = countItemsBySession();
  const newSession = (
    <LinkButton variant="primary" icon={Plus} href="/calibration/new" prefetch={false}>
      New session
    </LinkButton>
  );

  return (
    <>
      <CalibrationHeader
        tab="Sessions"
        actions={
          canManage && (
            <>
              <ImportAsSession targets={listCalibrationTargets()} />
              {sessions.length > 0 && newSession}
            </>
          )
        }
      />
      {sessions.length === 0 ? (
        <EmptyState icon={Scale} title="No sessions yet" action={canManage && newSession}>
          In a session, people label a random sample of clips without seeing the machine's answers. That shows how far a
          detector, a judge or a transcript can be trusted.
          {!canManage && " A manager can plan one."}
        </EmptyState>
      ) : (
        <PageBody>
          <CalibrationTable headings={["Session", "Calibrates", "#Items", "State", "Started", ""]}>
            {sessions.map(
              ({ id, name, target, version, population, standing: calibrationStatus, createdAt, closedAt }) => {
                const raters = closedAt === null ? listRaterProgress(id) : [];
                const sumProgress = (field: "done" | "given") => raters.reduce((sum, rater) => sum + rater[field], 0);
                const ownProgress = raters.find((rater) => rater.userId === user.id);
                return (
                  <tr key={id}>
                    <td className="wrap-anywhere">
                      <Link href={`/calibration/${id}`} prefetch={false} className="font-medium hover:underline">
                        {name}
                      </Link>
                    </td>
                    <td className="text-muted">{formatTargetTitle(target)}</td>
                    <td className="number">{formatCount(items.get(id) ?? 0)}</td>
                    <td>
                      {closedAt === null ? (
                        <LabelingProgress done={sumProgress("done")} given={sumProgress("given")} />
                      ) : version && calibrationStatus ? (
                        <CalibrationStatusBadge standing={calibrationStatus} />
                      ) : (
                        <Badge>{population ? "Closed" : "Imported"}</Badge>
                      )}
                    </td>
                    <td className="text-muted">
                      <LocalTime timestamp={createdAt} precision="day" />
                    </td>
                    <td className="text-right">
                      {ownProgress && ownProgress.done < ownProgress.given && (
                        <LinkButton size="sm" href={`/calibration/${id}/label`} prefetch={false}>
                          Label {formatCount(ownProgress.given - ownProgress.done)}
                        </LinkButton>
                      )}
                    </td>
                  </tr>
                );
              },
            )}
          </CalibrationTable>
        </PageBody>
      )}
    </>
  );
}
