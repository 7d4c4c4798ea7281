import { randomInt } from "node:crypto";
import { notFound } from "next/navigation";
import { PlanForm } from "@/components/calibration/plan/plan-form";
import { PageBody, PageHeader } from "@/components/ui/page";
import { listRaterAccounts } from "@/lib/features/calibration/queries/sessions";
import { hasNoRealCalls, listCalibrationTargets } from "@/lib/features/calibration/service/population";
import { loadRaterNames } from "@/lib/features/calibration/service/sessions";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "New session" };

export default async function NewSessionPage({ searchParams }: { searchParams: Promise<{ target?: string }> }) {
  await requireUser("manager");
  const requestedTargetId = (await searchParams).target;
  const targets = listCalibrationTargets();
  const target = targets.find(({ id }) => id === requestedTargetId) ?? targets[0] ?? notFound();
  const names = loadRaterNames();
  const active = listRaterAccounts().flatMap(({ id, name, active }) =>
    active ? [{ id, name: names.get(id) ?? name }] : [],
  );
  return (
    <>
      <PageHeader title="New session" parent={{ label: "Calibration", href: "/calibration" }} />
      <PageBody>
        <PlanForm
          targets={targets}
          users={active}
          initial={{ target, seed: String(randomInt(1e6)), with_samples: hasNoRealCalls() }}
        />
      </PageBody>
    </>
  );
}
