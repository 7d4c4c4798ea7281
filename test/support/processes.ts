import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";

export async function stopProcess(child: ChildProcess | undefined, signal: NodeJS.Signals) {
  if (!child?.pid || child.exitCode !== null || child.signalCode) return;
  child.kill(signal);
  await once(child, "exit");
}

export function listChildPids(parent: ChildProcess): number[] {
  const found = spawnSync("pgrep", ["-P", String(parent.pid)], { encoding: "utf8" });
  if (found.error) throw found.error;
  return found.stdout.split("\n").filter(Boolean).map(Number);
}

/** Returns a function that kills this process's current children. */
export function createChildKiller(parent: ChildProcess) {
  const pids = listChildPids(parent).map(String);
  return () => void spawnSync("kill", ["-KILL", ...pids]);
}

/** Polls until the result is truthy, and returns it. */
export async function waitUntil<T>(answer: () => T | Promise<T>, limitMs = 110_000): Promise<T> {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await setTimeout(50)) {
    const value = await answer();
    if (value) return value;
  }
  throw new Error(`This never came true: ${answer}`);
}
