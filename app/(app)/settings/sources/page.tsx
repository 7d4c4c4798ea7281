import { SourcesScreen } from "@/components/ingestion/sources/sources-screen";
import { listSourceViews } from "@/lib/features/ingestion/webhooks/sources";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Sources" };

export default async function SourcesPage() {
  await requireUser("admin");
  return <SourcesScreen initial={listSourceViews()} />;
}
