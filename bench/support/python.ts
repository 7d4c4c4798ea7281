import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const PEERS = join(import.meta.dirname, "..", "peers");

/** Every numerical library is held to one thread, so that times are per core. */
const ONE_THREAD = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1", NUMBA_NUM_THREADS: "1" };

/** The interpreter of a virtual environment that holds bench/peers/NAME.txt, set up in the user's cache on first use. */
function ensurePythonEnvironment(name: string): string {
  const directory = join(homedir(), ".cache", "hearsay", "python", name);
  const python = join(directory, "bin", "python");
  const requirements = join(PEERS, `${name}.txt`);
  const installed = join(directory, "installed.txt");
  const wanted = readFileSync(requirements, "utf8");
  if (existsSync(installed) && readFileSync(installed, "utf8") === wanted) return python;

  console.error(`Installing the Python peers in ${directory}`);
  execFileSync("python3", ["-m", "venv", directory]);
  execFileSync(python, ["-m", "pip", "install", "--quiet", "-r", requirements], { stdio: [0, 2, 2] });
  writeFileSync(installed, wanted);
  return python;
}

/** Runs a script of bench/peers/ in the named environment, and parses the JSON on its last line. */
export function runPeer<Result>(environment: string, script: string, args: string[]): Result {
  const output = execFileSync(ensurePythonEnvironment(environment), [join(PEERS, script), ...args], {
    encoding: "utf8",
    env: { ...process.env, ...ONE_THREAD },
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(output.trim().split("\n").at(-1) ?? "");
}
