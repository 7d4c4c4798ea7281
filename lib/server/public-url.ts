/** Resolves `path` against HEARSAY_URL, which `hearsay serve` sets if the operator has not. */
export function getPublicUrl(path = "/"): string {
  return new URL(path, process.env.HEARSAY_URL ?? "http://127.0.0.1:3000").href;
}
