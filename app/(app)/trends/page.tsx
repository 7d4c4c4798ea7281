import { TrendsScreen } from "@/components/trends/trends-screen";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Trends" };

export default async function TrendsPage() {
  await requireUser();
  return <TrendsScreen />;
}
