import { RateLimiterMemory } from "rate-limiter-flexible";
import { getAppContext } from "../app-context";
import { insertAuditEntry } from "./queries";
import type { User } from "./roles";
import type { ApiToken } from "./tokens";

export interface RequestIdentity {
  user?: User;
  token?: ApiToken;
}

export function formatActor({ user, token }: RequestIdentity): string {
  return user?.email ?? (token ? `token “${token.name}”` : "nobody signed in");
}

/** One playback makes many range requests, so those for one actor and path within ten minutes are one entry. */
function getAudioAuditLimiter(): RateLimiterMemory {
  const context = getAppContext();
  context.audioAuditLimiter ??= new RateLimiterMemory({ points: 1, duration: 600 });
  return context.audioAuditLimiter;
}

/** Writes an audit entry if the response is a download or audio. It inspects headers, so every route is covered. */
export async function auditResponse(actor: string, path: string, { ok, headers }: Response): Promise<void> {
  const isDownload = headers.get("content-disposition")?.startsWith("attachment");
  if (!ok || !(isDownload || headers.get("content-type")?.startsWith("audio/"))) return;
  const isRepeat = !isDownload && (await getAudioAuditLimiter().penalty(`${actor} ${path}`)).consumedPoints > 1;
  if (isRepeat) return;
  const callId = /\/calls\/(\d+)\//.exec(path)?.[1];
  insertAuditEntry({
    actor,
    act: isDownload ? "export" : "listen",
    callId: callId ? Number(callId) : null,
    detail: path,
  });
}
