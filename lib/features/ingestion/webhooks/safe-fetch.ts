import { lookup } from "node:dns/promises";
import { get as httpGet, type IncomingMessage } from "node:http";
import { get as httpsGet } from "node:https";
import { InputError } from "@/lib/shared/errors";
import { type AllowedHosts, getAddressViolation, getUrlViolation } from "./address-rule";

const MAX_REDIRECTS = 5;
const IDLE_TIMEOUT_MS = 60_000;

export interface FetchRules {
  hosts: AllowedHosts;
  /** Called for each redirect, so that a credential is sent only to its own origin. */
  getHeaders(url: URL): Record<string, string>;
  signal: AbortSignal;
}

/** Sends a GET request to an untrusted URL. Throws `InputError` if it or any redirect violates `rules.hosts`. */
export async function fetchUntrustedUrl(
  untrustedUrl: string,
  rules: FetchRules,
): Promise<{ url: URL; response: IncomingMessage }> {
  let url = URL.parse(untrustedUrl);
  for (let redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
    if (!url) throw new InputError("The recording's link is not a web address.");
    const response = await sendRequest(url, rules);
    const { location } = response.headers;
    if (!location || Math.floor((response.statusCode ?? 0) / 100) !== 3) return { url, response };
    response.destroy();
    url = URL.parse(location, url.href);
  }
  throw new InputError(`The recording's link redirects more than ${MAX_REDIRECTS} times.`);
}

async function sendRequest(url: URL, { hosts, getHeaders, signal }: FetchRules): Promise<IncomingMessage> {
  throwIfViolation(getUrlViolation(url, hosts));
  const resolved = await lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true });
  throwIfViolation(
    getAddressViolation(
      url,
      resolved.map(({ address }) => address),
      hosts,
    ),
  );

  return new Promise((resolve, reject) => {
    const clientRequest = (url.protocol === "https:" ? httpsGet : httpGet)(url, {
      signal,
      agent: false,
      timeout: IDLE_TIMEOUT_MS,
      headers: { "user-agent": "Hearsay", ...getHeaders(url) },
      // Connects to the addresses that were checked, since a second DNS lookup could return others.
      lookup: (_host, { all }, callback) =>
        callback(null, all ? resolved : (resolved[0]?.address ?? ""), resolved[0]?.family),
    });
    clientRequest.on("response", resolve).on("error", reject);
    clientRequest.on("timeout", () =>
      clientRequest.destroy(new Error(`${url.host} sent no data for ${IDLE_TIMEOUT_MS / 1000} s.`)),
    );
  });
}

function throwIfViolation(violation: string | undefined): void {
  if (violation) throw new InputError(violation);
}
