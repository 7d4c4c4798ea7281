import { notFound, redirect } from "next/navigation";
import { LabelingScreen } from "@/components/calibration/labeling/labeling-screen";
import { findCalibrationSession } from "@/lib/features/calibration/queries/sessions";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Label" };

export default async function LabelPage({ params }: { params: Promise<{ id: string }> }) {
  await requireUser();
  const { id, name, target, closedAt } = findCalibrationSession((await params).id) ?? notFound();
  if (closedAt !== null) redirect(`/calibration/${id}`);
  return <LabelingScreen mode="label" session={{ id, name, target }} />;
}
