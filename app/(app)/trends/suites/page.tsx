import { SuitesScreen } from "@/components/suites/suites-screen";
import { listSuiteCases } from "@/lib/features/suites/queries";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Regression suites" };

export default async function SuitesPage() {
  await requireUser();
  return <SuitesScreen cases={listSuiteCases()} />;
}
