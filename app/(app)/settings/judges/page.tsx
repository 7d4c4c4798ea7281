import { JudgeActivity } from "@/components/judges/settings/activity";
import { JudgesForm } from "@/components/judges/settings/judges-form";
import { judgesSetting } from "@/lib/features/evaluation/eval-settings";
import { loadProviderView } from "@/lib/features/evaluation/provider-settings";
import { loadJudgeActivityView } from "@/lib/features/judges/views";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Judges" };

export default async function JudgesPage() {
  await requireUser("admin");
  const { form, keyInEnvironment } = loadProviderView();
  return (
    <>
      <JudgeActivity initial={loadJudgeActivityView()} />
      <JudgesForm providers={form} plan={judgesSetting.get().plan} keyInEnvironment={keyInEnvironment} />
    </>
  );
}
