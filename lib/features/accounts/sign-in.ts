import { isAPIError } from "better-auth/api";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { getAppContext } from "@/lib/server/app-context";
import { getAuth } from "@/lib/server/auth/session";
import { InputError } from "@/lib/shared/errors";
import { findUserByEmail } from "./queries";

// Limits are per account and global. Client IP addresses are unusable: behind a proxy they are identical or spoofable.
function getSignInLimiters() {
  const context = getAppContext();
  context.signInLimiters ??= {
    account: new RateLimiterMemory({ points: 10, duration: 5 * 60 }),
    overall: new RateLimiterMemory({ points: 200, duration: 60 }),
  };
  return context.signInLimiters;
}

/** Sets the session cookie. Call it from a server action. */
export async function signIn(email: string, password: string, headers: Headers): Promise<void> {
  const { account, overall } = getSignInLimiters();
  try {
    await account.consume(email);
    await overall.consume("all");
  } catch {
    throw new InputError("Too many attempts. Wait five minutes and try again.", 429);
  }

  try {
    await getAuth().api.signInEmail({ body: { email, password }, headers });
  } catch (error) {
    throw isAPIError(error) ? new InputError("That email address and password do not match.", 401) : error;
  }
  await account.delete(email);
  if (!findUserByEmail(email)?.active) {
    throw new InputError("This account has been deactivated. Ask an admin.", 403);
  }
}
