import { RulesForm } from "@/components/judges/settings/rules-form";
import { judgesSetting } from "@/lib/features/evaluation/eval-settings";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Rules" };

export default async function RulesPage() {
  await requireUser("manager");
  return <RulesForm rules={judgesSetting.get().rules} />;
}
