import { betterAuth } from "better-auth";
import { nextCookies } from "better-auth/next-js";
import { z } from "zod";
import { createAuthAdapter } from "../db/auth-adapter";
import { defineSetting } from "../db/settings";
import { getPublicUrl } from "../public-url";
import type { Role, User } from "./roles";
import { generateSecret } from "./tokens";

const signingSetting = defineSetting("session-signing", z.object({ secret: z.string().optional() }));

function ensureSigningSecret(): string {
  const { secret = generateSecret() } = signingSetting.get();
  if (secret !== signingSetting.get().secret) signingSetting.set({ secret }, null);
  return secret;
}

// Its HTTP endpoints are not mounted: signing in and out are server actions, and accounts come only from invitations.
function createAuth() {
  return betterAuth({
    baseURL: getPublicUrl(),
    secret: ensureSigningSecret(),
    database: createAuthAdapter(),
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { additionalFields: { role: { type: "string", input: false }, active: { type: "boolean", input: false } } },
    session: { expiresIn: 14 * 24 * 3600 },
    advanced: { cookiePrefix: "hearsay" },
    telemetry: { enabled: false },
    logger: { level: "error" },
    plugins: [nextCookies()],
  });
}

let cachedAuth: ReturnType<typeof createAuth> | undefined;

export function getAuth() {
  cachedAuth ??= createAuth();
  return cachedAuth;
}

export async function findSessionUser(headers: Headers): Promise<User | null> {
  const user = (await getAuth().api.getSession({ headers }))?.user;
  return user?.active ? { id: user.id, name: user.name, email: user.email, role: user.role as Role } : null;
}
