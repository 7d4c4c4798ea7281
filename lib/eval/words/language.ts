import type { CallLog } from "../call-log";

export function getCallLanguage(log: CallLog | null): string {
  return log?.language || "en";
}

/** "en" of "en-GB" or "EN_us". */
export function getPrimaryLanguage(tag: string): string {
  return tag.toLowerCase().replace(/[-_].*/, "");
}

/** "Spanish" for "es-MX". An unknown `tag` is returned unchanged. */
export function getLanguageName(tag: string): string {
  const code = getPrimaryLanguage(tag);
  return (/^[a-z]{2,3}$/.test(code) && new Intl.DisplayNames("en", { type: "language" }).of(code)) || tag;
}
