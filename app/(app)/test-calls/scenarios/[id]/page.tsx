import { notFound } from "next/navigation";
import { ScenarioEditor } from "@/components/test-calls/scenario-editor";
import { listReplayableFailures } from "@/lib/features/suites/queries";
import { findScenario, listScenarios } from "@/lib/features/test-calls/queries/scenarios";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Scenario" };

export default async function ScenarioPage({ params }: { params: Promise<{ id: string }> }) {
  await requireUser("manager");
  const { id } = await params;
  const scenario = id === "new" ? undefined : (findScenario(Number(id)) ?? notFound());
  const suites = [...new Set(listScenarios().map(({ suite }) => suite))];
  return <ScenarioEditor key={id} scenario={scenario} suites={suites} failures={listReplayableFailures()} />;
}
