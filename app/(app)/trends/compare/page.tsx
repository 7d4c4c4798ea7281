import { CompareScreen } from "@/components/trends/compare/compare-screen";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Compare" };

export default async function ComparePage() {
  await requireUser();
  return <CompareScreen />;
}
