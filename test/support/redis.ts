import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { findFreePort } from "./free-port";
import { stopProcess } from "./processes";

/** Why tests that need Redis are skipped. In CI they fail instead. */
export const NO_REDIS =
  !process.env.CI && spawnSync("redis-server", ["--version"]).error ? "redis-server is not on the PATH" : undefined;

/** A real Redis on a loopback port. It saves nothing, so each restart loses all its data. */
export class TestRedis {
  url = "";
  child?: ChildProcess;

  async start() {
    this.url ||= `redis://127.0.0.1:${await findFreePort()}`;
    const args = ["--port", new URL(this.url).port, "--bind", "127.0.0.1", "--save", "", "--dir", tmpdir()];
    const child = spawn("redis-server", args);
    this.child = child;
    let output = "";
    await new Promise((resolve, reject) => {
      child.stdout.on("data", (chunk) => {
        output += chunk;
        if (output.includes("Ready to accept")) resolve(undefined);
      });
      child.on("error", reject).on("exit", () => reject(new Error(`Redis stopped:\n${output}`)));
    });
    return this;
  }

  kill() {
    return stopProcess(this.child, "SIGKILL");
  }
}
