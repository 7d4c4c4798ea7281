import { notFound } from "next/navigation";
import { CallScreen } from "@/components/calls/detail/call-screen";
import { findCall } from "@/lib/features/calls/queries/calls";
import { loadCallView } from "@/lib/features/review/queries";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Call" };

export default async function CallPage({ params }: { params: Promise<{ id: string }> }) {
  await requireUser();
  const call = findCall(Number((await params).id)) ?? notFound();
  return <CallScreen key={call.id} initial={loadCallView(call)} />;
}
