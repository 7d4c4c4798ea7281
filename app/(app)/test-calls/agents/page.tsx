import { AgentsScreen } from "@/components/test-calls/agents-screen";
import { listAgentReleases } from "@/lib/features/test-calls/queries/releases";
import { listCurrentReleases } from "@/lib/features/test-calls/releases";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Agents" };

export default async function AgentsPage() {
  await requireUser("manager");
  const releases = listCurrentReleases();
  return <AgentsScreen releases={releases} history={releases.flatMap(({ slug }) => listAgentReleases(slug))} />;
}
