"use client";

import { createContext, type ReactNode, use } from "react";
import { hasRole, type Role, type User } from "@/lib/server/auth/roles";

const UserContext = createContext<User | null>(null);

export function UserProvider({ user, children }: { user: User; children: ReactNode }) {
  return <UserContext value={user}>{children}</UserContext>;
}

export function useUser(): User {
  const user = use(UserContext);
  if (!user) throw new Error("useUser was called outside UserProvider.");
  return user;
}

/** Use it only to hide controls. The server enforces roles independently. */
export function useHasRole(minimumRole: Role): boolean {
  return hasRole(useUser(), minimumRole);
}
