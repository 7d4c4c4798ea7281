import { ScenariosScreen } from "@/components/test-calls/scenarios-screen";
import { findTestCallConfigError } from "@/lib/features/test-calls/gemini";
import { listScenarios } from "@/lib/features/test-calls/queries/scenarios";
import { listCurrentReleases } from "@/lib/features/test-calls/releases";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Scenarios" };

export default async function ScenariosPage() {
  await requireUser("manager");
  return (
    <ScenariosScreen
      scenarios={listScenarios()}
      releases={listCurrentReleases()}
      configError={findTestCallConfigError("script")}
    />
  );
}
