import { Headphones } from "lucide-react";
import { notFound } from "next/navigation";
import { SessionResults } from "@/components/calibration/results/session-results";
import { CloseSessionButton, DeleteSessionButton } from "@/components/calibration/session-controls";
import { SessionProgress } from "@/components/calibration/session-progress";
import { LabelExportMenu } from "@/components/calibration/transfer";
import { Badge } from "@/components/ui/badge";
import { LinkButton } from "@/components/ui/button";
import { PageBody, PageHeader } from "@/components/ui/page";
import type { Population } from "@/lib/features/calibration/plan";
import {
  countItemsBySession,
  findCalibrationSession,
  listRaterProgress,
} from "@/lib/features/calibration/queries/sessions";
import { computeSessionResults } from "@/lib/features/calibration/results";
import { hasUserLabels, loadResolvedItems } from "@/lib/features/calibration/service/sessions";
import { formatTargetTitle } from "@/lib/features/calibration/targets";
import { requireUser } from "@/lib/server/auth/guard-page";
import { hasRole } from "@/lib/server/auth/roles";

export const metadata = { title: "Calibration session" };

export default async function SessionPage({ params }: { params: Promise<{ id: string }> }) {
  const user = await requireUser();
  const session = findCalibrationSession((await params).id) ?? notFound();
  const { id, name, target, version, population } = session;
  const canManage = hasRole(user, "manager");
  const isOpen = session.closedAt === null;
  const raters = listRaterProgress(id);
  const ownProgress = raters.find((rater) => rater.userId === user.id);

  const actions = (
    <>
      {canManage && !hasUserLabels(id) && <DeleteSessionButton id={id} />}
      {canManage && isOpen && (
        <CloseSessionButton
          id={id}
          outstanding={raters.reduce((sum, { given: assignedCount, done }) => sum + assignedCount - done, 0)}
        />
      )}
      {canManage && !isOpen && <LabelExportMenu url={`/api/calibration/sessions/${id}/labels`} />}
      {isOpen && ownProgress && (
        <LinkButton
          variant={ownProgress.done < ownProgress.given ? "primary" : "secondary"}
          icon={Headphones}
          href={`/calibration/${id}/label`}
          prefetch={false}
        >
          {ownProgress.done === 0
            ? "Start labelling"
            : ownProgress.done < ownProgress.given
              ? "Continue labelling"
              : "Your labels"}
        </LinkButton>
      )}
    </>
  );
  // The seed would let a rater reproduce the sample, so it is hidden until the session is closed.
  const details = [
    formatTargetTitle(target),
    version,
    ...(population ? formatPopulationDetails(population) : []),
    !isOpen && population && `seed ${population.seed}`,
  ];

  return (
    <>
      <PageHeader title={name} parent={{ label: "Calibration", href: "/calibration" }} actions={actions}>
        <Badge tone={isOpen ? "accent" : "neutral"}>{isOpen ? "Open" : "Closed"}</Badge>
      </PageHeader>
      <PageBody>
        <div>
          <h2 className="font-semibold text-[17px]">{target.question.text}</h2>
          <p className="wrap-anywhere mt-1 text-muted">{details.filter(Boolean).join(" · ")}</p>
        </div>
        {isOpen ? (
          <SessionProgress id={id} items={countItemsBySession().get(id) ?? 0} raters={raters} canManage={canManage} />
        ) : (
          <SessionResults
            session={session}
            results={computeSessionResults(target.task, loadResolvedItems(session))}
            canAdjudicate={canManage}
          />
        )}
      </PageBody>
    </>
  );
}

function formatPopulationDetails({ condition, days, tags, with_samples }: Population) {
  return [
    condition !== "none" && `stratified by ${condition.replace(/^tag:/, "")}`,
    days && `calls of the ${days} days before`,
    ...tags,
    with_samples && "with samples and test calls",
  ];
}
