import ipaddr from "ipaddr.js";

export interface AllowedHosts {
  /** The platform's host patterns. These hosts must have public addresses and use HTTPS. */
  platform: string[];
  /** Host patterns added by an admin. An exact host, without a wildcard, may be private and may use HTTP. */
  admin: string[];
}

const isHostMatch = (pattern: string, { host }: URL) =>
  pattern.startsWith("*.") ? host.endsWith(pattern.slice(1)) : host === pattern;

/**
 * Returns why `url` must not be requested, or undefined if it is allowed. Hosts are compared with any non-default
 * port.
 */
export function getUrlViolation(url: URL, { platform, admin }: AllowedHosts): string | undefined {
  if (url.protocol !== "https:" && url.protocol !== "http:") {
    return `The recording's link is not a web address: its protocol is ${url.protocol}, not http: or https:.`;
  }
  if (url.username || url.password) return `The recording's link to ${url.host} contains a username or password.`;
  if (admin.includes(url.host)) return undefined;
  if (![...platform, ...admin].some((pattern) => isHostMatch(pattern, url))) {
    return `${url.host} is not one of this source's allowed hosts.`;
  }
  return url.protocol === "https:" ? undefined : `The link to ${url.host} does not use HTTPS.`;
}

/**
 * Returns why `addresses`, to which `url.host` resolved, must not be connected to, or undefined if they are allowed.
 */
export function getAddressViolation(url: URL, addresses: string[], { admin }: AllowedHosts): string | undefined {
  const allPublic = addresses.every(
    (address) => ipaddr.isValid(address) && ipaddr.process(address).range() === "unicast",
  );
  if (allPublic || admin.includes(url.host)) return undefined;
  return `${url.host} has a private address. To fetch from it, add it by name to this source's allowed hosts.`;
}
