import { createHmac, timingSafeEqual } from "node:crypto";
import type { ImportedLog } from "@/lib/importers/types";
import { hashSecret } from "@/lib/server/auth/tokens";
import type { IncomingCall } from "../incoming-call";

export interface WebhookRequest {
  /** The public URL that the platform requested, with its query string. */
  url: string;
  headers: Headers;
  body: Buffer;
}

/** A parsed webhook body. The event is ignored if it has neither `imported` nor `call`. */
export interface ParsedWebhook {
  event: string;
  imported?: ImportedLog;
  /** For a platform that sends no log. */
  call?: Pick<IncomingCall, "source" | "externalId" | "startedAt" | "tags">;
  skipped?: string;
  /** Candidate URLs in order of preference. Falsy entries are skipped. */
  recordingUrls?: (string | false | undefined)[];
}

export interface SourceCredentials {
  secret: string;
  apiKey: string;
}

export interface WebhookReceiver {
  isSigned(webhook: WebhookRequest, secret: string): boolean;
  /** `apiUrl` is set only if the source has an API key. */
  read(body: Buffer, apiUrl?: string): ParsedWebhook;
  /** Returns the authentication headers for the platform's API. */
  getAuthHeaders?(keys: SourceCredentials, url: URL): Record<string, string>;
}

export function computeHmac(algorithm: string, key: string, ...parts: (string | Buffer)[]): Buffer {
  return parts.reduce((mac, part) => mac.update(part), createHmac(algorithm, key)).digest();
}

/** Compares hashes, so that the time is constant even if the lengths differ. */
export function isEqualInConstantTime(actual: string | null | undefined, expected: string): boolean {
  return timingSafeEqual(Buffer.from(hashSecret(actual ?? "")), Buffer.from(hashSecret(expected)));
}
