import { z } from "zod";
import { defineSetting } from "@/lib/server/db/settings";
import { defineTask } from "@/lib/server/jobs/task";
import { getPublicUrl } from "@/lib/server/public-url";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { findAlertEvent, updateAlertEvent } from "./queries";

const TIMEOUT_MS = 10_000;
const TOO_MANY_REQUESTS = 429;

export const webhookUrlSchema = z
  .url({ protocol: /^https?$/, error: "The webhook's address must start with https:// or http://." })
  .max(2000)
  .refine((url) => !URL.parse(url)?.username && !URL.parse(url)?.password, "The address cannot hold a password.");

/** The URL is a credential for posting to the channel, so pages receive only its host. */
export const alertWebhookSetting = defineSetting("alert-webhook", z.object({ url: z.string().default("") }));

/** Slack parses `&`, `<` and `>` as markup, so an unescaped tag could mention a whole channel. */
const escapeSlackText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Posts `message` in Slack's incoming webhook format. Throws `InputError` for a failure that is not retryable. */
export async function postToWebhook(message: string, path: string): Promise<void> {
  const { url } = alertWebhookSetting.get();
  if (!url) throw new InputError("No webhook is set.");
  const { host } = new URL(url);
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({
      text: `${escapeSlackText(message)} <${escapeSlackText(getPublicUrl(path))}|Open in Hearsay>`,
    }),
    // A redirect could lead to a host that the admin did not configure.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Error(`${host} could not be reached.`);
  });
  await response.body?.cancel();
  if (response.ok) return;
  const errorMessage = `${host} answered ${response.status}.`;
  throw response.status >= 500 || response.status === TOO_MANY_REQUESTS
    ? new Error(errorMessage)
    : new InputError(errorMessage);
}

export const postAlertTask = defineTask({
  kind: "post-alert",
  payload: z.int(),
  maxFailures: 8,
  firstDelayMs: 5000,
  async run(eventId) {
    const event = findAlertEvent(eventId);
    if (!event || event.delivery === "posted") return;
    try {
      await postToWebhook(event.message, event.path);
      updateAlertEvent(eventId, { delivery: "posted", error: null });
    } catch (error) {
      updateAlertEvent(eventId, { delivery: "failed", error: getErrorMessage(error) });
      throw error;
    }
  },
});
