import Link from "next/link";
import { CalibrationHeader } from "@/components/calibration/calibration-header";
import { ImportVerdicts } from "@/components/calibration/imports";
import { LabelExportMenu } from "@/components/calibration/transfer";
import { DetectorsTable, JudgesTable } from "@/components/calibration/trust-tables";
import { PageBody, Section } from "@/components/ui/page";
import { CALIBRATION_MINIMUMS } from "@/lib/features/calibration/calibration-status";
import {
  computeDetectorAccuracy,
  listJudgeCalibrationStatuses,
} from "@/lib/features/calibration/service/calibration-statuses";
import { hasNoRealCalls, listCalibrationTargets } from "@/lib/features/calibration/service/population";
import { requireUser } from "@/lib/server/auth/guard-page";
import { hasRole } from "@/lib/server/auth/roles";
import { formatPercent } from "@/lib/shared/format";

export const metadata = { title: "Detectors and judges" };

export default async function TrustPage({ searchParams }: { searchParams: Promise<{ samples?: string }> }) {
  const canManage = hasRole(await requireUser(), "manager");
  const { samples } = await searchParams;
  const withSamples = samples === undefined ? hasNoRealCalls() : samples === "yes";
  return (
    <>
      <CalibrationHeader
        tab="Detectors and judges"
        actions={
          canManage && (
            <>
              <ImportVerdicts />
              <LabelExportMenu url="/api/calibration/verdicts" label="Export verdicts" />
            </>
          )
        }
      />
      <PageBody>
        <Section
          title="Detectors"
          description={
            <>
              Precision counts the flags that reviewers confirmed or rejected; dismissals and “can't tell” stay out.
              Recall needs unflagged clips, so it comes from the latest session. Samples and test calls are{" "}
              {withSamples ? "included" : "left out"}:{" "}
              <Link href={`?samples=${withSamples ? "no" : "yes"}`} prefetch={false} className="link">
                {withSamples ? "leave them out" : "include them"}
              </Link>
              .
            </>
          }
        >
          <DetectorsTable records={computeDetectorAccuracy(withSamples)} canManage={canManage} />
        </Section>
        <Section
          title="Judges"
          description={`A version is calibrated when ${CALIBRATION_MINIMUMS.items} or more random items put its agreement with people above ${formatPercent(CALIBRATION_MINIMUMS.agreement)} with 95% confidence, and its agreement beyond chance at ${CALIBRATION_MINIMUMS.kappa} or more.`}
        >
          <JudgesTable
            targets={listCalibrationTargets()}
            standings={listJudgeCalibrationStatuses()}
            canManage={canManage}
          />
        </Section>
      </PageBody>
    </>
  );
}
