import { useEffect, useSyncExternalStore } from "react";
import { getErrorMessage } from "@/lib/shared/errors";

export const RETRY_INTERVAL_MS = 5000;
/** A lease that is not renewed for this long belongs to a tab that crashed. */
export const LEASE_TIMEOUT_MS = 30_000;
/** Upper bound on the time for one tab's change to `localStorage` to become visible in another, with a margin. */
const PROPAGATION_MS = 100;
const LEASE_BACKOFF_MS = 300;

export interface OfflineQueueOptions<Write> {
  /** Tabs share a queue when both `name` and `userId` are equal. */
  name: string;
  userId: string;
  /** Resolving removes `write` from the queue. Rejecting keeps it, and every later write, for the next retry. */
  send: (write: Write, queue: OfflineQueue<Write>) => Promise<void>;
  /** Whether `write` makes the unsent `earlier` redundant. */
  supersedes?: (write: Write, earlier: Write) => boolean;
  /** Called when the last pending write has left the queue, whichever tab sent it. */
  onDrained?: () => void;
  /** Where earlier releases kept this queue, as a JSON array. Its writes are moved into the queue. */
  legacy?: { storage: "localStorage" | "sessionStorage"; key: string };
}

export interface OfflineQueueStatus {
  pendingCount: number;
  /** Why this tab's last attempt failed. */
  error?: string;
}

const EMPTY_STATUS: OfflineQueueStatus = { pendingCount: 0 };

// `crypto.randomUUID` is unavailable on plain-HTTP origins.
const createRandomId = () => Math.random().toString(36).slice(2);

function listStorageKeys(prefix: string): string[] {
  return Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? "")
    .filter((key) => key.startsWith(prefix))
    .sort();
}

/**
 * A FIFO queue of writes to the server, persisted in `localStorage` and shared by one user's tabs. Delivery is
 * at least once: a write whose response is lost is sent again.
 *
 * `localStorage` has no transactions, and Web Locks are unavailable on plain-HTTP origins. So each write has its own
 * key, which no other tab overwrites, and a tab sends only while it has the only lease. Without the lease, one tab's
 * duplicate of a write could reach the server after the next write, and revert it.
 */
export class OfflineQueue<Write> {
  readonly #options: OfflineQueueOptions<Write>;
  readonly #writePrefix: string;
  readonly #leasePrefix: string;
  readonly #leaseKey: string;
  readonly #listeners = new Set<() => void>();
  #status: OfflineQueueStatus | undefined;
  #isSending = false;
  #backoffTimer: ReturnType<typeof setTimeout> | undefined;

  /** Does not access storage, so it is safe during server rendering. */
  constructor(options: OfflineQueueOptions<Write>) {
    const prefix = `hearsay:queue:${options.userId}:${options.name}`;
    this.#options = options;
    this.#writePrefix = `${prefix}:write:`;
    this.#leasePrefix = `${prefix}:lease:`;
    this.#leaseKey = this.#leasePrefix + createRandomId();
  }

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  getStatus = (): OfflineQueueStatus => {
    this.#status ??= { pendingCount: this.#readEntries().length };
    return this.#status;
  };

  /** Flushes now and every `RETRY_INTERVAL_MS`, which also sends what closed tabs left. Returns the stop function. */
  start(): () => void {
    void this.flush();
    const timer = setInterval(() => this.flush(), RETRY_INTERVAL_MS);
    return () => clearInterval(timer);
  }

  /** The pending writes of every tab, oldest first. */
  listWrites(): Write[] {
    return this.#readEntries().map(({ write }) => write);
  }

  add(write: Write): void {
    const superseded = this.#readEntries().filter((entry) => this.#options.supersedes?.(write, entry.write));
    this.#storeWrite(write);
    for (const { key } of superseded) localStorage.removeItem(key);
    // User input reaches one tab at a time, and any tab that competes from `flush` waits and sees this lease.
    void this.#drain(0);
  }

  /** Discards every pending write. */
  clear(): void {
    for (const { key } of this.#readEntries()) localStorage.removeItem(key);
    this.#updateStatus(undefined);
  }

  /** Sends the pending writes in order, until one fails. Timers in two tabs can fire together, hence the delay. */
  flush(): Promise<void> {
    return this.#drain(PROPAGATION_MS);
  }

  /** Waits `leaseDelayMs` between writing this tab's lease and checking for another's. */
  async #drain(leaseDelayMs: number): Promise<void> {
    this.#updateStatus(this.getStatus().error);
    if (this.#isSending || this.getStatus().pendingCount === 0) return;
    if (this.#hasCompetingLease()) return this.#scheduleBackoff();

    this.#isSending = true;
    const renewalTimer = setInterval(this.#renewLease, RETRY_INTERVAL_MS);
    window.addEventListener("pagehide", this.#releaseLease);
    try {
      this.#renewLease();
      if (leaseDelayMs > 0) await new Promise((resolve) => setTimeout(resolve, leaseDelayMs));
      for (let [entry] = this.#readEntries(); entry; [entry] = this.#readEntries()) {
        // Checked for each write, since the lease can expire while the tab is suspended.
        this.#renewLease();
        if (this.#hasCompetingLease()) return this.#scheduleBackoff();
        await this.#options.send(entry.write, this);
        localStorage.removeItem(entry.key);
        this.#updateStatus(undefined);
      }
    } catch (error) {
      this.#updateStatus(getErrorMessage(error));
    } finally {
      clearInterval(renewalTimer);
      window.removeEventListener("pagehide", this.#releaseLease);
      this.#releaseLease();
      this.#isSending = false;
    }
  }

  readonly #renewLease = () => localStorage.setItem(this.#leaseKey, String(Date.now()));

  readonly #releaseLease = () => localStorage.removeItem(this.#leaseKey);

  /** Whether another tab has an unexpired lease. Removes expired ones. */
  #hasCompetingLease(): boolean {
    return listStorageKeys(this.#leasePrefix).some((key) => {
      if (key === this.#leaseKey) return false;
      // The absolute value expires a lease from before the clock was set back.
      const isLive = Math.abs(Date.now() - Number(localStorage.getItem(key))) < LEASE_TIMEOUT_MS;
      if (!isLive) localStorage.removeItem(key);
      return isLive;
    });
  }

  /** The jitter separates two tabs that both backed off. */
  #scheduleBackoff(): void {
    clearTimeout(this.#backoffTimer);
    this.#backoffTimer = setTimeout(() => this.flush(), LEASE_BACKOFF_MS * (1 + Math.random()));
  }

  /** Keys sort by a sequence number that exceeds every pending one, even if the clock was set back. */
  #storeWrite(write: Write): void {
    const lastKey = listStorageKeys(this.#writePrefix).at(-1);
    const lastSequence = lastKey ? Number.parseInt(lastKey.slice(this.#writePrefix.length), 10) : 0;
    const sequence = String(Math.max(Date.now(), lastSequence + 1)).padStart(16, "0");
    localStorage.setItem(`${this.#writePrefix}${sequence}:${createRandomId()}`, JSON.stringify(write));
  }

  #readEntries(): { key: string; write: Write }[] {
    this.#migrateLegacyWrites();
    return listStorageKeys(this.#writePrefix).flatMap((key) => {
      const json = localStorage.getItem(key);
      return json === null ? [] : [{ key, write: JSON.parse(json) }];
    });
  }

  #migrateLegacyWrites(): void {
    const { legacy } = this.#options;
    const json = legacy && window[legacy.storage].getItem(legacy.key);
    if (!legacy || !json) return;
    for (const write of JSON.parse(json)) this.#storeWrite(write);
    window[legacy.storage].removeItem(legacy.key);
  }

  #updateStatus(lastError: string | undefined): void {
    const previous = this.getStatus();
    const pendingCount = this.#readEntries().length;
    const error = pendingCount > 0 ? lastError : undefined;
    if (pendingCount === previous.pendingCount && error === previous.error) return;
    this.#status = { pendingCount, error };
    for (const listener of this.#listeners) listener();
    if (pendingCount === 0) this.#options.onDrained?.();
  }
}

/** Retries `queue` while the component is mounted, and returns its status. `queue` must be memoized. */
export function useOfflineQueue<Write>(queue: OfflineQueue<Write>): OfflineQueueStatus {
  useEffect(() => queue.start(), [queue]);
  return useSyncExternalStore(queue.subscribe, queue.getStatus, () => EMPTY_STATUS);
}
