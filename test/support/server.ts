import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openAsBlob, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { TOKEN_SCOPES } from "@/lib/server/auth/roles";
import { createToken } from "@/lib/server/auth/tokens";
import { getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";

/** The arguments to `node` that run this checkout's command line. */
export const HEARSAY = ["bin/hearsay.mjs"];

export function getSamplePaths(name: string) {
  const audio = readdirSync("samples").find((file) => file.startsWith(`${name}.`) && !file.endsWith(".json"));
  return { audio: join("samples", String(audio)), log: join("samples", `${name}.json`) };
}

/** A real `hearsay serve` on a free loopback port, with its own data directory. */
export class TestServer {
  url = "";
  adminLink = "";
  /** Has every scope. */
  token = "";
  output = "";
  child?: ChildProcess;

  constructor(
    public options: { env?: Record<string, string>; args?: string[]; command?: string[] } = {},
    readonly data = mkdtempSync(join(tmpdir(), "hearsay-test-")),
  ) {}

  /** After a stop, it comes back on the same port. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const args = ["serve", "--port", port, "--data", this.data];
    const env = { ...process.env, HEARSAY_URL: undefined, ...this.options.env };
    const child = spawn(
      process.execPath,
      [...(this.options.command ?? HEARSAY), ...args, ...(this.options.args ?? [])],
      { env },
    );
    this.child = child;
    this.output = "";
    this.url = await new Promise((resolve, reject) => {
      const collect = (chunk) => {
        this.output += chunk;
        const url = /running at (\S+)\/\n/.exec(this.output)?.[1];
        if (url) resolve(url);
      };
      child.stdout.on("data", collect);
      child.stderr.on("data", collect);
      child.on("exit", () => reject(new Error(`The server stopped:\n${this.output}`)));
    });
    this.adminLink = /http\S+\/join\/\S+/.exec(this.output)?.[0] ?? "";
    this.token ||= this.inside(() => createToken({ name: "Tests", scopes: [...TOKEN_SCOPES] }, null));
    return this;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    if (!this.child || this.child.exitCode !== null || this.child.signalCode) return;
    this.child.kill(signal);
    await once(this.child, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.data, { recursive: true, force: true });
  }

  /** Runs lib code in this process against the server's data, to set up or inspect state. */
  inside<T>(work: () => T): T {
    Object.assign(process.env, { HEARSAY_DATA: this.data, HEARSAY_URL: this.url });
    return work();
  }

  idOf(callName: string): number {
    return this.inside(() => getDatabase().select().from(calls).where(eq(calls.name, callName)).get().id);
  }

  api(path: string, init: RequestInit = {}) {
    return fetch(this.url + path, { ...init, headers: { authorization: `Bearer ${this.token}`, ...init.headers } });
  }

  /** Sends a sample by name, or any files, through the API. Gives the call's id. */
  async upload(call: string | { audio: string; log?: string }): Promise<number> {
    const body = new FormData();
    for (const [field, path] of Object.entries(typeof call === "string" ? getSamplePaths(call) : call)) {
      body.set(field, await openAsBlob(path), basename(path));
    }
    const response = await this.api("/api/v1/calls", { method: "POST", body });
    if (!response.ok) throw new Error(`Upload answered ${response.status}: ${await response.text()}`);
    return Number((await response.json()).id);
  }

  /** Waits until the call is done or has failed. */
  async settled(id: number) {
    for (let tries = 0; tries < 3000; tries++) {
      const call = await (await this.api(`/api/v1/calls/${id}`)).json();
      if (call.status === "done" || call.status === "failed") return call;
      await setTimeout(200);
    }
    throw new Error(`Call ${id} was never evaluated:\n${this.output}`);
  }

  async evaluated(call: Parameters<TestServer["upload"]>[0]): Promise<number> {
    const id = await this.upload(call);
    await this.settled(id);
    return id;
  }
}
