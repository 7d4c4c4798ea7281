import { notFound, redirect } from "next/navigation";
import { LabelingScreen } from "@/components/calibration/labeling/labeling-screen";
import { findCalibrationSession } from "@/lib/features/calibration/queries/sessions";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Adjudicate" };

export default async function AdjudicatePage({ params }: { params: Promise<{ id: string }> }) {
  await requireUser("manager");
  const { id, name, target, closedAt } = findCalibrationSession((await params).id) ?? notFound();
  if (closedAt === null) redirect(`/calibration/${id}`);
  return <LabelingScreen mode="adjudicate" session={{ id, name, target }} />;
}
