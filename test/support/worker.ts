import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createToken } from "@/lib/server/auth/tokens";
import { createChildKiller, stopProcess } from "./processes";
import { HEARSAY, type TestServer } from "./server";

/** A real `hearsay worker`. It knows the server's URL and a worker token, and runs in an empty folder. */
export class TestWorker {
  readonly home = mkdtempSync(join(tmpdir(), "hearsay-test-"));
  output = "";
  child?: ChildProcess;

  /** `launcher` is a command to run it under. */
  constructor(
    private server: TestServer,
    private env: Record<string, string> = {},
    private launcher: string[] = [],
  ) {
    this.env = {
      HEARSAY_TOKEN: server.inside(() => createToken({ name: "Worker", scopes: ["worker"] }, null)),
      ...env,
    };
  }

  start() {
    const own = { HEARSAY_DATA: undefined, HEARSAY_URL: this.server.url, HEARSAY_THREADS: "1", TMPDIR: this.home };
    const [command, ...args] = [...this.launcher, process.execPath, resolve(HEARSAY[0]), "worker", "--workers", "1"];
    this.child = spawn(command, args, { cwd: this.home, env: { ...process.env, ...own, ...this.env } });
    this.child.stderr.on("data", (chunk) => {
      this.output += chunk;
    });
    return this;
  }

  stop() {
    return stopProcess(this.child, "SIGTERM");
  }

  /** Kills the worker and its evaluators with no chance to clean up. */
  async kill() {
    const killEvaluator = createChildKiller(this.child);
    const killed = stopProcess(this.child, "SIGKILL");
    killEvaluator();
    await killed;
  }

  async remove() {
    await this.stop();
    rmSync(this.home, { recursive: true, force: true });
  }
}
