import { InputError } from "@/lib/shared/errors";
import { RELEASE } from "@/lib/shared/release";
import { LEASE_MS, type WorkerIdentity, WRONG_RELEASE_STATUS } from "@/lib/worker/protocol";
import { getAppContext } from "../app-context";

/** A worker remains listed for this long after its last request. */
const WORKER_TTL_MS = 10 * 60_000;

export function registerWorker(worker: WorkerIdentity): void {
  if (worker.release !== RELEASE) {
    throw new InputError(
      `The worker's release ${worker.release} differs from the server's ${RELEASE}.`,
      WRONG_RELEASE_STATUS,
    );
  }
  getAppContext().workers.set(worker.name, { ...worker, seenAt: Date.now() });
  for (const [name, { seenAt }] of getAppContext().workers)
    if (seenAt < Date.now() - WORKER_TTL_MS) getAppContext().workers.delete(name);
}

export function listWorkers() {
  return [...getAppContext().workers.values()].map((worker) => ({
    ...worker,
    online: worker.seenAt > Date.now() - LEASE_MS,
  }));
}
