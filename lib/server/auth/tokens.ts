import { createHash, randomBytes } from "node:crypto";
import { getAppContext } from "../app-context";
import { findActiveToken, insertToken, recordTokenUse } from "./queries";
import type { TokenScope } from "./roles";

const LAST_USED_UPDATE_INTERVAL_MS = 60_000;

export interface ApiToken {
  name: string;
  scopes: TokenScope[];
}

/** Stores `token` and returns its secret. Only the secret's hash is stored. */
export function createToken(token: ApiToken, createdBy: string | null): string {
  const secret = generateSecret("hs_");
  insertToken({ ...token, createdBy, tokenHash: hashSecret(secret) });
  return secret;
}

/** The bearer token of this server's local workers. It is valid until the process exits. */
export function getLocalWorkerToken(): string {
  const context = getAppContext();
  context.localWorkerToken ??= generateSecret();
  return context.localWorkerToken;
}

export function authenticateToken(secret: string): ApiToken | undefined {
  const hash = hashSecret(secret);
  if (hash === hashSecret(getLocalWorkerToken())) return { name: "local worker", scopes: ["worker"] };
  const token = findActiveToken(hash);
  if (token && (token.lastUsedAt ?? 0) < Date.now() - LAST_USED_UPDATE_INTERVAL_MS) recordTokenUse(token.id);
  return token;
}

export function generateSecret(prefix = ""): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** A secret has 256 random bits, so SHA-256 without a salt or key stretching is sufficient. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
