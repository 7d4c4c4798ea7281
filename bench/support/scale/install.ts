import { readdirSync, readFileSync } from "node:fs";
import { parse } from "node:path";
import { getConnection } from "@/lib/server/db/client";
import { getSamplePaths, type TestServer } from "@/test/support/server";
import { postCall } from "@/test/support/short-calls";

/** Linux counts CPU time in hundredths of a second. */
const TICKS_PER_SECOND = 100;

export const SAMPLES = readdirSync("samples")
  .filter((file) => file.endsWith(".json"))
  .map((file) => {
    const { name } = parse(file);
    const paths = getSamplePaths(name);
    return { name, paths, audio: readFileSync(paths.audio), log: readFileSync(paths.log) };
  });

export const sampleOf = (callName: string) => SAMPLES.find(({ name }) => callName.startsWith(name));

/** Posts the samples in turn, each under a new id, so that each is a new call and nothing is reused. */
export function postSample(server: TestServer, batch: string, index: number): Promise<number> {
  const { name, audio, log } = SAMPLES[index % SAMPLES.length];
  return postCall(server, name, audio, { call_id: `${name}-${batch}-${index}`, log: new File([log], `${name}.json`) });
}

export const queryScalar = (query: string) => getConnection().prepare(query).pluck().get();

/** The CPU time that these processes have used so far. */
export function readCpuSeconds(...pids: number[]): number {
  const ticks = pids.map((pid) => {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").slice(11, 13);
    return Number(user) + Number(system);
  });
  return ticks.reduce((sum, count) => sum + count, 0) / TICKS_PER_SECOND;
}
