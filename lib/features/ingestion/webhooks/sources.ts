import { z } from "zod";
import { resolveApiKey } from "@/lib/features/evaluation/provider-settings";
import { getAppContext } from "@/lib/server/app-context";
import { generateSecret } from "@/lib/server/auth/tokens";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import {
  findSource,
  insertSource,
  listFailedFetches,
  listRecentDeliveries,
  listWebhookSources,
  updateSource,
} from "../queries/sources";
import { enqueueRecordingFetch } from "./fetch-recording";
import { PLATFORM_NAMES } from "./platform-names";
import { getWebhookUrl } from "./receive";

/** Normalizes a host name or a pasted URL to the form of `URL.host`. */
const hostSchema = z.string().transform((input, context) => {
  const parsed = URL.parse(input.includes("://") ? input : `https://${input}`)?.host;
  if (parsed && /^(\*\.[^*.]+\.)?[^*]+$/.test(parsed)) return parsed;
  context.addIssue(`"${input}" is not a host, such as files.example.com or *.example.com.`);
  return z.NEVER;
});

const originSchema = z
  .url({ protocol: /^https?$/, error: "The API's address must start with https:// or http://." })
  .transform((url) => new URL(url).origin);

export const sourceFormSchema = z.object({
  id: z.int().optional(),
  platform: z.enum(PLATFORM_NAMES),
  name: z.string().trim().min(1, "Give the source a name.").max(100),
  /** Null keeps the stored one. */
  secret: z.string().trim().max(500).nullable(),
  apiKey: z.string().trim().max(500).nullable(),
  apiUrl: z.union([z.literal(""), originSchema], "The API's address must start with https:// or http://."),
  hosts: z.array(hostSchema).max(50),
  callerChannel: z.literal([0, 1]).nullable(),
});

export function saveSource({ id, platform, ...form }: z.output<typeof sourceFormSchema>): void {
  const stored = id === undefined ? undefined : findSource({ id });
  if (id !== undefined && !stored) throw new InputError(`Source ${id} has been removed.`, 404);
  const resolveKey = (key: string | null, storedKey = "") =>
    resolveApiKey({ api_key: key, base_url: form.apiUrl }, { api_key: storedKey, base_url: stored?.apiUrl ?? "" });
  const values = {
    ...form,
    secret: resolveKey(form.secret, stored?.secret),
    apiKey: resolveKey(form.apiKey, stored?.apiKey),
  };
  if (stored) updateSource(stored.id, values);
  else insertSource({ ...values, platform, hook: generateSecret() });
}

export function retryFetches(sourceId: number): void {
  runInTransaction(() => listFailedFetches(sourceId).forEach(enqueueRecordingFetch));
}

/** The sources for the settings page, with `hasSecret` and `hasApiKey` instead of the values. */
export function listSourceViews() {
  return listWebhookSources().map(({ secret, apiKey, hook, ...source }) => ({
    ...source,
    url: getWebhookUrl(hook),
    hasSecret: secret !== "",
    hasApiKey: apiKey !== "",
    refusedAt: getAppContext().webhookRejectionTimes.get(source.id),
    missingRecordings: new Set(listFailedFetches(source.id).map(({ callId }) => callId)).size,
    deliveries: listRecentDeliveries(source.id),
  }));
}

export type SourceView = ReturnType<typeof listSourceViews>[number];
