import { ThresholdsForm } from "@/components/evaluation/thresholds-form";
import { listTagValues } from "@/lib/features/calls/queries/tags";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Thresholds" };

export default async function ThresholdsPage() {
  await requireUser("manager");
  return <ThresholdsForm saved={thresholdSetting.get()} agents={listTagValues().agent ?? []} />;
}
