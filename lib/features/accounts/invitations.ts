import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import type { Role } from "@/lib/server/auth/roles";
import { generateSecret, hashSecret } from "@/lib/server/auth/tokens";
import { runInTransaction } from "@/lib/server/db/transaction";
import { getPublicUrl } from "@/lib/server/public-url";
import { InputError } from "@/lib/shared/errors";
import {
  deleteConsoleInvitations,
  findUnexpiredInvitation,
  findUserByEmail,
  hasUsers,
  insertInvitation,
  insertUser,
  replacePassword,
  revokeInvitation,
} from "./queries";

const INVITATION_TTL_MS = 7 * 24 * 3_600_000;

export const newAccountSchema = z.object({
  name: z.string().trim().min(1, "Enter your name.").max(100),
  email: z.string().trim().toLowerCase().pipe(z.email("Enter a valid email address.")),
  password: z.string().min(8, "Use at least 8 characters for the password.").max(128),
});

/** Returns a single-use link that creates an account, or resets the password of `userId`. */
export function createInvitationLink(invitation: { role: Role; userId?: string; createdBy: string | null }): string {
  const token = generateSecret();
  insertInvitation({ ...invitation, tokenHash: hashSecret(token), expiresAt: Date.now() + INVITATION_TTL_MS });
  return getPublicUrl(`/join/${token}`);
}

/** Returns a link that creates the first admin and revokes earlier ones. Returns null if any user exists. */
export function createFirstAdminLink(): string | null {
  if (hasUsers()) return null;
  deleteConsoleInvitations();
  return createInvitationLink({ role: "admin", createdBy: null });
}

export function findInvitation(token: string) {
  return findUnexpiredInvitation(hashSecret(token));
}

function requireInvitation(token: string) {
  const invitation = findInvitation(token);
  if (!invitation) throw new InputError("This link has been used or has expired. Ask an admin for a new one.", 403);
  return invitation;
}

/** Consumes the invitation, creates the account or resets its password, and returns its email address. */
export async function acceptInvitation(token: string, account: z.infer<typeof newAccountSchema>): Promise<string> {
  // Validate the token first, so that an unauthenticated request cannot trigger the expensive password hash.
  requireInvitation(token);
  const passwordHash = await hashPassword(account.password);

  return runInTransaction(() => {
    const { id, role, user } = requireInvitation(token);
    revokeInvitation(id);
    if (user) {
      replacePassword(user.id, passwordHash);
      return user.email;
    }
    const { name, email } = account;
    if (findUserByEmail(email)) throw new InputError("Someone already has an account with this email address.");
    insertUser({ name, email, role }, passwordHash);
    return email;
  });
}
