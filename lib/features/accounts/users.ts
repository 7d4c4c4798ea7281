import type { User } from "@/lib/server/auth/roles";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { createInvitationLink } from "./invitations";
import {
  deletePasswordResets,
  deleteSessionsAndAssignments,
  deleteUserInvitations,
  findUserByEmail,
  type UserChange,
  updateUser,
} from "./queries";

/** Changes the role or active status of user `id`. Throws if that is `actor`, so that an admin always remains. */
export function changeUser(id: string, change: UserChange, actor: User): void {
  if (id === actor.id) throw new InputError("Ask another admin to change your own account.");
  runInTransaction(() => {
    updateUser(id, change);
    // An invitation created by or for this user could otherwise restore the previous access.
    deleteUserInvitations(id);
    if (change.active === false) deleteSessionsAndAssignments(id);
  });
}

/** Returns a single-use password reset link for `email`, and revokes earlier ones. */
export function createPasswordResetLink(email: string, createdBy: string | null): string {
  const user = findUserByEmail(email.toLowerCase());
  if (!user?.active) throw new InputError(`No active account has the address ${email}.`, 404);
  deletePasswordResets(user.id);
  return createInvitationLink({ role: user.role, userId: user.id, createdBy });
}
