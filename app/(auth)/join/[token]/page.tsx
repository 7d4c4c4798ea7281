import Link from "next/link";
import { redirect } from "next/navigation";
import { JoinForm } from "@/components/accounts/join-form";
import { findInvitation } from "@/lib/features/accounts/invitations";
import { getCurrentUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "Join" };

export default async function JoinPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const user = await getCurrentUser();
  const invitation = findInvitation(token);
  if (invitation) return <JoinForm token={token} role={invitation.role} user={invitation.user} />;
  // Joining sets the session cookie, which rerenders this page after the invitation is consumed.
  if (user) redirect("/calls");
  return (
    <>
      <h1 className="font-semibold text-lg tracking-tight">This link no longer works</h1>
      <p className="mt-1 text-muted">
        It has been used or has expired. Ask an admin for a new one, or{" "}
        <Link href="/sign-in" className="link">
          sign in
        </Link>
        .
      </p>
    </>
  );
}
