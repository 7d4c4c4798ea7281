import { requireCall } from "@/lib/features/calls/queries/calls";
import { MAX_LOG_BYTES } from "@/lib/importers/limits";
import { getAppContext } from "@/lib/server/app-context";
import { runInTransaction } from "@/lib/server/db/transaction";
import { readRequestBytes } from "@/lib/server/http/body";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { getPublicUrl } from "@/lib/server/public-url";
import { stageFile } from "@/lib/server/staging";
import { InputError, isInputError } from "@/lib/shared/errors";
import { logger } from "@/lib/shared/logger";
import { ingestCall } from "../ingest";
import { findSource, insertDelivery } from "../queries/sources";
import type { Source } from "../schema";
import { enqueueRecordingFetch } from "./fetch-recording";
import type { ParsedWebhook } from "./receiver";
import { getApiUrl, RECEIVERS } from "./receivers";

export const getWebhookUrl = (hook: string) => getPublicUrl(`/api/webhooks/${hook}`);

/**
 * Verifies a webhook's signature and stores its content. The call and its fetch job are committed before this returns.
 */
export async function receiveWebhook(hook: string, request: Request): Promise<void> {
  const source = findSource({ hook });
  if (!source) throw new InputError("No source has this webhook URL.", 404);
  const receiver = RECEIVERS[source.platform];
  const body = await readRequestBytes(request, MAX_LOG_BYTES);
  const webhook = { url: getWebhookUrl(hook) + new URL(request.url).search, headers: request.headers, body };
  if (!source.secret || !receiver.isSigned(webhook, source.secret)) {
    getAppContext().webhookRejectionTimes.set(source.id, Date.now());
    logger.warn({ source: source.id }, "webhook refused");
    throw new InputError("The signature is missing, wrong or too old.", 401);
  }
  getAppContext().webhookRejectionTimes.delete(source.id);

  try {
    await storeDelivery(source, receiver.read(body, source.apiKey ? getApiUrl(source) : undefined));
  } catch (error) {
    if (isInputError(error))
      insertDelivery({ sourceId: source.id, event: "unreadable", state: "failed", message: error.message });
    throw error;
  }
}

async function storeDelivery(
  source: Source,
  { event, imported, call, ...parsedWebhook }: ParsedWebhook,
): Promise<void> {
  const delivery = { sourceId: source.id, event: event.slice(0, 100) };
  const skipped = parsedWebhook.skipped ?? imported?.skipped;
  if (skipped || !(imported ?? call)) {
    insertDelivery({ ...delivery, state: skipped ? "skipped" : "ignored", message: skipped });
    return;
  }

  const { id: callId } = await ingestCall({
    ...call,
    name: source.name,
    log: imported?.log,
    audio: imported?.audio && { audio: await stageFile([imported.audio], MAX_LOG_BYTES) },
    defaultCallerChannel: source.callerChannel ?? undefined,
    origin: "real",
    priority: PRIORITY.api,
  });
  runInTransaction(() => {
    const lacksAudio = !requireCall(callId).audioHash;
    const recordingUrls = lacksAudio ? (parsedWebhook.recordingUrls ?? []).flatMap((url) => url || []) : [];
    const message = lacksAudio && recordingUrls.length === 0 ? "It links to no recording." : null;
    const { id } = insertDelivery({ ...delivery, callId, state: "stored", message, recordingUrls });
    if (recordingUrls.length > 0) enqueueRecordingFetch({ id, callId });
  });
}
