import { CallsScreen } from "@/components/calls/calls-screen";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Calls" };

export default async function CallsPage() {
  await requireUser();
  return <CallsScreen />;
}
