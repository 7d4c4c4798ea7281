import { randomUUID } from "node:crypto";
import { and, desc, eq, gt, isNotNull, isNull, or } from "drizzle-orm";
import { callAssignments, filterAssignments } from "@/lib/features/review/schema";
import type { Role, User } from "@/lib/server/auth/roles";
import { getDatabase } from "@/lib/server/db/client";
import { accounts, apiTokens, invitations, sessions, users } from "@/lib/server/db/schema/users";

export function listUsers() {
  const { id, name, email, role, active } = users;
  return getDatabase().select({ id, name, email, role, active }).from(users).orderBy(desc(active), name).all();
}

export type UserView = ReturnType<typeof listUsers>[number];

export function hasUsers(): boolean {
  return getDatabase().select({ id: users.id }).from(users).limit(1).get() !== undefined;
}

export function findUserByEmail(email: string) {
  return getDatabase().select().from(users).where(eq(users.email, email)).get();
}

/** Inserts a user and the better-auth account that stores `passwordHash`. Call it in a transaction. */
export function insertUser(user: Omit<User, "id">, passwordHash: string): void {
  const userId = randomUUID();
  getDatabase()
    .insert(users)
    .values({ ...user, id: userId })
    .run();
  getDatabase()
    .insert(accounts)
    .values({ id: randomUUID(), userId, accountId: userId, providerId: "credential", password: passwordHash })
    .run();
}

export interface UserChange {
  role?: Role;
  active?: boolean;
}

export function updateUser(userId: string, change: UserChange): void {
  getDatabase().update(users).set(change).where(eq(users.id, userId)).run();
}

/** Stores `passwordHash` and deletes the user's sessions. Call it in a transaction. */
export function replacePassword(userId: string, passwordHash: string): void {
  getDatabase().update(accounts).set({ password: passwordHash }).where(eq(accounts.userId, userId)).run();
  getDatabase().delete(sessions).where(eq(sessions.userId, userId)).run();
}

export function deleteSessionsAndAssignments(userId: string): void {
  for (const table of [sessions, callAssignments, filterAssignments]) {
    getDatabase().delete(table).where(eq(table.userId, userId)).run();
  }
}

export function insertInvitation(invitation: typeof invitations.$inferInsert): void {
  getDatabase().insert(invitations).values(invitation).run();
}

/** `user` is null unless the invitation is a password reset. */
export function findUnexpiredInvitation(tokenHash: string) {
  return getDatabase()
    .select({
      id: invitations.id,
      role: invitations.role,
      user: { id: users.id, name: users.name, email: users.email },
    })
    .from(invitations)
    .leftJoin(users, eq(users.id, invitations.userId))
    .where(and(eq(invitations.tokenHash, tokenHash), gt(invitations.expiresAt, Date.now())))
    .get();
}

/** Lists the unexpired invitations to create an account, except those printed on the console. */
export function listOpenInvitations() {
  const { id, role, expiresAt, userId, createdBy } = invitations;
  const condition = and(isNull(userId), isNotNull(createdBy), gt(expiresAt, Date.now()));
  return getDatabase().select({ id, role, expiresAt }).from(invitations).where(condition).all();
}

export function revokeInvitation(id: number): void {
  getDatabase().delete(invitations).where(eq(invitations.id, id)).run();
}

/** Deletes the invitations that were printed on the server's console, which have no creator. */
export function deleteConsoleInvitations(): void {
  getDatabase().delete(invitations).where(isNull(invitations.createdBy)).run();
}

export function deletePasswordResets(userId: string): void {
  getDatabase().delete(invitations).where(eq(invitations.userId, userId)).run();
}

/** Deletes the invitations created by or for `userId`. */
export function deleteUserInvitations(userId: string): void {
  getDatabase()
    .delete(invitations)
    .where(or(eq(invitations.userId, userId), eq(invitations.createdBy, userId)))
    .run();
}

export function listActiveTokens() {
  const { id, name, scopes, createdAt, lastUsedAt } = apiTokens;
  return getDatabase()
    .select({ id, name, scopes, createdAt, lastUsedAt, createdBy: users.name })
    .from(apiTokens)
    .leftJoin(users, eq(users.id, apiTokens.createdBy))
    .where(isNull(apiTokens.revokedAt))
    .orderBy(desc(id))
    .all();
}

export type TokenView = ReturnType<typeof listActiveTokens>[number];

export function revokeToken(id: number): void {
  getDatabase().update(apiTokens).set({ revokedAt: Date.now() }).where(eq(apiTokens.id, id)).run();
}
