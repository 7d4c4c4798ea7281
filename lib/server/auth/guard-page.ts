import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { hasRole, type Role, type User } from "./roles";
import { findSessionUser } from "./session";

/**
 * The server sets this header on every request, because a page cannot otherwise read its URL for the sign-in redirect.
 */
const PATH_HEADER = "x-hearsay-path";

// Unlike headers(), cookies() includes a session that an action created during the same request.
export const getCurrentUser = cache(async () => findSessionUser(new Headers({ cookie: (await cookies()).toString() })));

/** Every page calls this itself: a layout's check does not run on each navigation. */
export async function requireUser(minimumRole: Role = "reviewer"): Promise<User> {
  const user = await getCurrentUser();
  if (!user) redirect(`/sign-in?${new URLSearchParams({ next: (await headers()).get(PATH_HEADER) ?? "/" })}`);
  if (!hasRole(user, minimumRole)) redirect("/not-allowed");
  return user;
}
