import { Lock } from "lucide-react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Not allowed" };

export default async function NotAllowedPage() {
  const { role } = await requireUser();
  return (
    <EmptyState
      icon={Lock}
      title="Your role cannot open that"
      action={<LinkButton href="/calls">Go to calls</LinkButton>}
    >
      You are signed in as a {role}. An admin can change your role in Settings.
    </EmptyState>
  );
}
