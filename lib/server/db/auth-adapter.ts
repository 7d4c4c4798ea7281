import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { getDatabase } from "./client";
import { accounts, sessions, users, verifications } from "./schema/users";

/** The database adapter for better-auth. It is a separate module so that other queries do not load that library. */
export function createAuthAdapter() {
  const schema = { user: users, session: sessions, account: accounts, verification: verifications };
  return drizzleAdapter(getDatabase(), { provider: "sqlite", schema });
}
