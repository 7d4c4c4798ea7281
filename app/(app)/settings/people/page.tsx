import { UsersScreen } from "@/components/accounts/users-screen";
import { listOpenInvitations, listUsers } from "@/lib/features/accounts/queries";
import { requireUser } from "@/lib/server/auth/guard-page";

export const metadata = { title: "People" };

export default async function UsersPage() {
  await requireUser("admin");
  return <UsersScreen users={listUsers()} invitations={listOpenInvitations()} />;
}
