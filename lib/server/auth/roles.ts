/** In ascending order: each role has all permissions of the roles before it. */
export const ROLES = ["reviewer", "manager", "admin"] as const;

export type Role = (typeof ROLES)[number];

export const TOKEN_SCOPES = ["read", "write", "delete", "worker"] as const;

export type TokenScope = (typeof TOKEN_SCOPES)[number];

export interface User {
  id: string;
  name: string;
  email: string;
  role: Role;
}

export function hasRole(user: Pick<User, "role">, minimumRole: Role): boolean {
  return ROLES.indexOf(user.role) >= ROLES.indexOf(minimumRole);
}
