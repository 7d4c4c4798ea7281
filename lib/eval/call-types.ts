/** `waiting` is a log whose recording has not arrived. */
export const CALL_STATUSES = ["waiting", "queued", "running", "done", "failed"] as const;

export type CallStatus = (typeof CALL_STATUSES)[number];

/** Metrics exclude sample and test calls unless a filter selects them. */
export const CALL_ORIGINS = ["real", "sample", "test"] as const;

export type CallOrigin = (typeof CALL_ORIGINS)[number];

/** `dismissed` closes a flag without judging it, and is excluded from precision estimates. */
export const VERDICTS = ["confirmed", "rejected", "unsure", "dismissed"] as const;

export type Verdict = (typeof VERDICTS)[number];

export type Tags = Record<string, string>;

export function isPending(status: CallStatus): boolean {
  return status === "queued" || status === "running";
}
