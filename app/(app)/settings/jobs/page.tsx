import { JobsScreen } from "@/components/operations/jobs-screen";
import { getJobsOverview } from "@/lib/features/operations/jobs";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Jobs" };

export default async function JobsPage() {
  await requireUser("admin");
  return <JobsScreen initial={getJobsOverview()} />;
}
