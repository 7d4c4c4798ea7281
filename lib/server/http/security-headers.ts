import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { getPublicUrl } from "../public-url";

function buildContentSecurityPolicy(isDevelopment: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${isDevelopment ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "media-src 'self' blob:",
    // A test call connects to Gemini Live from the browser, at a URL that an admin can change while the page is open.
    "connect-src 'self' ws: wss:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export function addSecurityHeaders(request: IncomingMessage, response: ServerResponse, isDevelopment: boolean): void {
  const policy = buildContentSecurityPolicy(isDevelopment);
  // Next.js takes the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("x-frame-options", "DENY");
  response.setHeader("referrer-policy", "same-origin");
  response.setHeader("cross-origin-opener-policy", "same-origin");
  response.setHeader("cross-origin-resource-policy", "same-origin");
  response.setHeader("permissions-policy", "microphone=(self), camera=(), geolocation=()");
  if (getPublicUrl().startsWith("https:")) response.setHeader("strict-transport-security", "max-age=31536000");
}
