import { createWriteStream, openAsBlob } from "node:fs";
import { pipeline } from "node:stream/promises";
import pRetry from "p-retry";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import {
  type Assignment,
  type DerivedFile,
  LEASE_ENDED_STATUS,
  type OriginalFile,
  type RegistrationResponse,
  type WorkerIdentity,
  type WorkerReport,
  WRONG_RELEASE_STATUS,
} from "./protocol";

export interface ServerAddress {
  url: string;
  token: string;
}

export class LeaseEndedError extends Error {}

/** The server is down, restarting or out of disk space. The call is not at fault. */
export class ServerUnavailableError extends Error {}

const UNAVAILABLE_STATUSES = [502, 503, 504, 507];
const REJECTED_WORKER_STATUSES = [401, 403, WRONG_RELEASE_STATUS];

async function readResponseError(response: Response): Promise<Error> {
  const body: { error?: string } = await response.json().catch(() => ({}));
  const message = body.error ?? `The server answered ${response.status}.`;
  if (response.status === LEASE_ENDED_STATUS) return new LeaseEndedError(message);
  if (REJECTED_WORKER_STATUSES.includes(response.status))
    return new InputError(`The server refused this worker. ${message}`);
  return UNAVAILABLE_STATUSES.includes(response.status) ? new ServerUnavailableError(message) : new Error(message);
}

/**
 * Creates the worker's HTTP client. Each request is retried for up to `retryTimeoutMs` while the server is unavailable.
 */
export function createWorkerClient({ url, token }: ServerAddress, retryTimeoutMs = 0) {
  function sendRequest<T>(
    path: string,
    init: RequestInit,
    readResponse: (response: Response) => Promise<T>,
  ): Promise<T> {
    const headers = { authorization: `Bearer ${token}` };
    async function sendOnce() {
      try {
        const response = await fetch(new URL(`/api/worker/${path}`, url), { ...init, headers, redirect: "error" });
        if (!response.ok) throw await readResponseError(response);
        return await readResponse(response);
      } catch (error) {
        // `fetch` throws TypeError for a refused or dropped connection.
        if (!(error instanceof TypeError)) throw error;
        throw new ServerUnavailableError(`The server cannot be reached (${getErrorMessage(error.cause ?? error)}).`);
      }
    }
    return pRetry(sendOnce, {
      retries: retryTimeoutMs && Number.POSITIVE_INFINITY,
      maxRetryTime: retryTimeoutMs || undefined,
      minTimeout: 250,
      maxTimeout: 2000,
      shouldRetry: ({ error }) => error instanceof ServerUnavailableError,
    });
  }

  const postJson = <T>(path: string, body: unknown, signal?: AbortSignal): Promise<T> =>
    sendRequest(path, { method: "POST", body: JSON.stringify(body), signal }, (response) => response.json());

  return {
    checkIn: (worker: WorkerIdentity, signal: AbortSignal) =>
      postJson<RegistrationResponse>("check-in", worker, signal),
    /** Resolves to null if `job` is no longer queued or, without `job`, if the long poll times out. */
    claim: (worker: WorkerIdentity, job: number | undefined, signal: AbortSignal) =>
      postJson<Assignment | null>("claim", { worker, job }, signal),
    report: (lease: string, report: WorkerReport, signal?: AbortSignal) =>
      postJson<null>(`leases/${lease}`, report, signal),
    download: (lease: string, file: OriginalFile, path: string) =>
      sendRequest(`leases/${lease}/${file}`, {}, ({ body }) => pipeline(body ?? [], createWriteStream(path))),
    upload: async (lease: string, file: DerivedFile, path: string) =>
      sendRequest(`leases/${lease}/${file}`, { method: "PUT", body: await openAsBlob(path) }, (reply) => reply.text()),
  };
}

export type WorkerClient = ReturnType<typeof createWorkerClient>;
