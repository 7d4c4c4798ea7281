import { RetentionForm } from "@/components/operations/retention-form";
import { retentionSetting } from "@/lib/features/operations/retention";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Retention" };

export default async function RetentionPage() {
  await requireUser("admin");
  return <RetentionForm days={retentionSetting.get().days} />;
}
