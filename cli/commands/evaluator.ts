import { rmSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { Command } from "commander";
import { getErrorMessage, isDiskFull, isInputError } from "@/lib/shared/errors";
import { createWorkerClient, ServerUnavailableError } from "@/lib/worker/client";
import { evaluateAssignment } from "@/lib/worker/evaluate-assignment";
import type { EvaluatorMessage, EvaluatorRequest } from "@/lib/worker/evaluator-process";
import { type EvaluationFailure, LEASE_RENEWAL_INTERVAL_MS } from "@/lib/worker/protocol";
import { STOP_SIGNALS } from "../process-lifetime";

/** Long enough for the server to restart without the work being lost. */
const RETRY_TIMEOUT_MS = 60_000;

/** Against a dashboard on the same core, this leaves the models about a quarter of it. */
const NICENESS = 5;

function toFailure(error: unknown): EvaluationFailure {
  if (isDiskFull(error)) return { type: "interrupted", message: "The worker's disk is full." };
  if (error instanceof ServerUnavailableError) return { type: "interrupted", message: error.message };
  return { type: "failed", message: getErrorMessage(error), retry: !isInputError(error) };
}

export default new Command("evaluator").description("The process that a worker runs models in.").action(() => {
  setPriority(Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW));
  // A message that cannot be sent means that the worker has exited, which the `disconnect` listener handles.
  const sendMessage = (message: EvaluatorMessage) => process.send?.(message, () => {});
  let activeTemporaryDirectory: string | undefined;

  process.on("disconnect", () => {
    if (activeTemporaryDirectory) rmSync(activeTemporaryDirectory, { recursive: true, force: true });
    process.exit();
  });
  // Ctrl-C and service managers signal the whole process group; it is for the worker to stop this process.
  for (const signal of STOP_SIGNALS) process.on(signal, () => {});
  process.on("message", async ({ server, assignment, scratch }: EvaluatorRequest) => {
    activeTemporaryDirectory = scratch;
    const evaluation = evaluateAssignment(createWorkerClient(server, RETRY_TIMEOUT_MS), assignment, scratch);
    sendMessage({ type: "finished", failure: await evaluation.then(() => undefined, toFailure) });
  });
  setInterval(() => sendMessage({ type: "tick" }), LEASE_RENEWAL_INTERVAL_MS).unref();
  sendMessage({ type: "tick" });
});
