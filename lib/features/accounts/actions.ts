"use server";

import { headers } from "next/headers";
import { z } from "zod";
import { defineAction, definePublicAction } from "@/lib/server/auth/guard-action";
import { ROLES, TOKEN_SCOPES } from "@/lib/server/auth/roles";
import { getAuth } from "@/lib/server/auth/session";
import { createToken } from "@/lib/server/auth/tokens";
import { acceptInvitation, createInvitationLink, newAccountSchema } from "./invitations";
import { revokeInvitation, revokeToken } from "./queries";
import { signIn } from "./sign-in";
import { changeUser, createPasswordResetLink } from "./users";

export const signInAction = definePublicAction(
  z.object({ email: z.string().trim().toLowerCase().max(320), password: z.string().max(128) }),
  async ({ email, password }) => signIn(email, password, await headers()),
);

export const joinAction = definePublicAction(
  newAccountSchema.extend({ token: z.string() }),
  async ({ token, ...account }) => signIn(await acceptInvitation(token, account), account.password, await headers()),
);

export const signOutAction = defineAction("reviewer", z.null(), async () => {
  await getAuth().api.signOut({ headers: await headers() });
});

export const inviteAction = defineAction("admin", z.enum(ROLES), (role, user) =>
  createInvitationLink({ role, createdBy: user.id }),
);

export const revokeInvitationAction = defineAction("admin", z.int(), revokeInvitation);

export const resetPasswordAction = defineAction("admin", z.string(), (email, user) =>
  createPasswordResetLink(email, user.id),
);

export const changeUserAction = defineAction(
  "admin",
  z.union([z.object({ id: z.string(), role: z.enum(ROLES) }), z.object({ id: z.string(), active: z.boolean() })]),
  ({ id, ...change }, user) => changeUser(id, change, user),
);

const tokenSchema = z.object({
  name: z.string().trim().min(1, "Give the token a name.").max(100),
  scopes: z.array(z.enum(TOKEN_SCOPES)).min(1, "Choose at least one thing that it may do."),
});

export const createTokenAction = defineAction("admin", tokenSchema, (token, user) => createToken(token, user.id));

export const revokeTokenAction = defineAction("admin", z.int(), revokeToken);
