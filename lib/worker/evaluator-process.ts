import { type ChildProcess, fork } from "node:child_process";
import type { ServerAddress } from "./client";
import type { Assignment, EvaluationFailure } from "./protocol";

export interface EvaluatorRequest {
  server: ServerAddress;
  assignment: Assignment;
  scratch: string;
}

export type EvaluatorMessage = { type: "tick" } | { type: "finished"; failure?: EvaluationFailure };

/** With no "tick" message for this long, native code has hung. Decoding the longest recording takes far less. */
const STALL_TIMEOUT_MS = 10 * 60_000;

function toExitFailure(code: number | null, signal: string | null): EvaluationFailure {
  if (signal === "SIGKILL") return { type: "interrupted", message: "It was killed, perhaps for lack of memory." };
  return { type: "failed", message: `The evaluation crashed on this call (${signal ?? `exit ${code}`}).`, retry: true };
}

/**
 * The child process that holds the models. Inference blocks its event loop and a bad file can crash it;
 * neither reaches the process that renews leases.
 */
export class EvaluatorProcess {
  #child: ChildProcess | undefined;
  #started: Promise<ChildProcess> | undefined;

  constructor(private readonly threads: number) {}

  /** Starts the child unless it is running. Rejects if it cannot start, so that a broken machine claims no job. */
  ensureStarted(): Promise<ChildProcess> {
    if (this.#started && this.#child?.connected) return this.#started;
    const env = { ...process.env, HEARSAY_THREADS: String(this.threads) };
    const child = fork(process.argv[1] ?? "", ["evaluator"], { env });
    this.#child = child;
    this.#started = new Promise((resolve, reject) => {
      child.once("message", () => resolve(child));
      child.once("exit", (code, signal) => reject(new Error(`The evaluator did not start (${signal ?? code}).`)));
      child.on("error", (error) => {
        child.kill("SIGKILL");
        reject(error);
      });
    });
    return this.#started;
  }

  async run(request: EvaluatorRequest): Promise<EvaluationFailure | undefined> {
    const child = await this.ensureStarted();
    return new Promise((resolve) => {
      const stallTimer = setTimeout(() => {
        this.stop();
        finish({ type: "failed", message: "The evaluation hung on this call.", retry: true });
      }, STALL_TIMEOUT_MS);
      const finish = (failure?: EvaluationFailure) => {
        clearTimeout(stallTimer);
        child.off("message", onMessage).off("exit", onExit);
        resolve(failure);
      };
      const onMessage = (message: EvaluatorMessage) =>
        message.type === "tick" ? stallTimer.refresh() : finish(message.failure);
      const onExit = (code: number | null, signal: string | null) => finish(toExitFailure(code, signal));
      child.on("message", onMessage).on("exit", onExit).send(request);
    });
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }
}
