import { rm } from "node:fs/promises";
import { z } from "zod";
import { MAX_RECORDING_BYTES } from "@/lib/eval/audio/types";
import { findCall, updateCall } from "@/lib/features/calls/queries/calls";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { defineTask } from "@/lib/server/jobs/task";
import { createTooLargeError, type StagedFile, stageFile } from "@/lib/server/staging";
import { getErrorMessage, InputError, isInputError } from "@/lib/shared/errors";
import { ingestCall } from "../ingest";
import { findDelivery, findSource, updateDelivery } from "../queries/sources";
import type { Source } from "../schema";
import { PLATFORMS } from "./platform-names";
import { getApiUrl, RECEIVERS } from "./receivers";
import { type FetchRules, fetchUntrustedUrl } from "./safe-fetch";

/** With the retry delay doubling from 2 s, the last attempt is a little over two hours after the first. */
const MAX_FAILURES = 13;
const DOWNLOAD_TIMEOUT_MS = 3_600_000;
/** HTTP statuses that a retry cannot change. 404 is excluded, since a recording can appear after its webhook. */
const PERMANENT_FAILURE_STATUSES = [400, 401, 403, 410];

export const fetchRecordingTask = defineTask({
  kind: "fetch-recording",
  payload: z.object({ deliveryId: z.int() }),
  concurrency: 3,
  maxFailures: MAX_FAILURES,

  async run({ deliveryId }, { job, signal }) {
    const delivery = findDelivery(deliveryId);
    const source = delivery && findSource({ id: delivery.sourceId });
    const call = delivery?.callId ? findCall(delivery.callId) : undefined;
    if (!delivery || !source || !call) return;
    try {
      if (!call.audioHash) {
        const audio = await downloadRecording(delivery.recordingUrls, createFetchRules(source, signal));
        // Matched by `externalId` instead of `into`, so that a concurrent delivery's copy is dropped without an error.
        const identity = { name: call.name, source: call.source, externalId: call.externalId ?? undefined };
        if (findCall(call.id))
          await ingestCall({ ...identity, audio: { audio }, origin: "real", priority: PRIORITY.api });
        else await rm(audio.path);
      }
      updateDelivery(deliveryId, { state: "stored", message: null, recordingUrls: [] });
    } catch (error) {
      if (signal.aborted) throw error;
      const message = `The recording could not be fetched. ${getErrorMessage(error)}`;
      const isPermanent = isInputError(error) || job.failures + 1 >= MAX_FAILURES;
      updateDelivery(deliveryId, { state: isPermanent ? "failed" : "fetching", message });
      if (findCall(call.id)?.status === "waiting") updateCall(call.id, { statusMessage: message });
      throw error;
    }
  },
});

export function enqueueRecordingFetch({ id, callId }: { id: number; callId: number }): void {
  updateDelivery(id, { state: "fetching", message: null });
  fetchRecordingTask.enqueue({ deliveryId: id }, { key: `fetch-recording:${id}`, callId });
}

function createFetchRules(source: Source, stopSignal: AbortSignal): FetchRules {
  const apiUrl = URL.parse(getApiUrl(source) ?? "");
  return {
    hosts: {
      platform: PLATFORMS[source.platform].hosts,
      admin: source.apiUrl && apiUrl ? [...source.hosts, apiUrl.host] : source.hosts,
    },
    getHeaders: (url) =>
      (url.origin === apiUrl?.origin && RECEIVERS[source.platform].getAuthHeaders?.(source, url)) || {},
    signal: AbortSignal.any([stopSignal, AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS)]),
  };
}

/** Tries `urls` in order, skipping each that fails permanently. Throws any other error, so that the job is retried. */
async function downloadRecording(urls: string[], rules: FetchRules): Promise<StagedFile> {
  const errorMessages = new Set<string>();
  for (const recordingUrl of urls) {
    try {
      return await downloadUrl(recordingUrl, rules);
    } catch (error) {
      if (!isInputError(error) || error.status === 413) throw error;
      errorMessages.add(error.message);
    }
  }
  throw new InputError([...errorMessages].join(" "));
}

async function downloadUrl(recordingUrl: string, rules: FetchRules): Promise<StagedFile> {
  const { url, response } = await fetchUntrustedUrl(recordingUrl, rules);
  try {
    const { statusCode = 0, headers } = response;
    const statusMessage = `${url.host} answered ${statusCode}.`;
    if (statusCode !== 200)
      throw PERMANENT_FAILURE_STATUSES.includes(statusCode) ? new InputError(statusMessage) : new Error(statusMessage);
    if (Number(headers["content-length"]) > MAX_RECORDING_BYTES) throw createTooLargeError(MAX_RECORDING_BYTES);
    return await stageFile(response, MAX_RECORDING_BYTES);
  } finally {
    response.destroy();
  }
}
