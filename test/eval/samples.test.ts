import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, it } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { readSpan } from "@/lib/eval/audio/read-span";
import { callLogSchema } from "@/lib/eval/call-log";
import { expandSpan, hasOverlap } from "@/lib/eval/span";
import truth from "../fixtures/sample-truth.json";

const SAMPLES_DIRECTORY = join(import.meta.dirname, "../../samples");
const files = readdirSync(SAMPLES_DIRECTORY).filter((file) => file !== "README.md");
const names = Object.keys(truth);
const recordings = files.filter((file) => !file.endsWith(".json"));

const readRawLog = (name: string) => JSON.parse(readFileSync(join(SAMPLES_DIRECTORY, `${name}.json`), "utf8"));

function computeLevelDbfs(samples: Float32Array) {
  return 10 * Math.log10(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

describe("the sample calls", () => {
  it("total less than 6 MB", () => {
    expect(files.reduce((sum, file) => sum + statSync(join(SAMPLES_DIRECTORY, file)).size, 0)).toBeLessThan(6_000_000);
  });

  it("pair one recording with one log", () => {
    const getStems = (list: string[]) => list.map((file) => parse(file).name).sort();
    expect(getStems(recordings)).toEqual(names.toSorted());
    expect(getStems(files.filter((file) => file.endsWith(".json")))).toEqual(names.toSorted());
  });

  it("span several weeks, with both agents on both releases", () => {
    const logs = names.map(readRawLog);
    const times = logs.map((log) => Date.parse(log.t0_utc));
    expect((Math.max(...times) - Math.min(...times)) / 86_400_000).toBeGreaterThan(28);
    expect(new Set(logs.map(({ tags }) => `${tags.agent} ${tags.release}`)).size).toBe(4);
  });
});

describe.each(recordings)("%s", (file) => {
  const { name } = parse(file);
  const { lines, duration_ms } = truth[name as keyof typeof truth];

  it("has a valid log, in time order and inside the recording", () => {
    const log = callLogSchema.parse(readRawLog(name));
    expect(log).toEqual(readRawLog(name));
    expect(log.call_id).toBe(name);
    const times = [0, ...log.events.map((event) => event.t_ms ?? Number.NaN), duration_ms];
    expect(times.every(Number.isInteger)).toBe(true);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });

  it("holds each line on its speaker's channel, and keeps the caller off the agent's", async () => {
    const recording = await decodeRecording({ path: join(SAMPLES_DIRECTORY, file) });
    expect(recording.channels).toHaveLength(2);
    expect(Math.abs(recording.duration_ms - duration_ms)).toBeLessThan(30);
    for (const line of lines) {
      const measureChannelDbfs = (ch: string) => computeLevelDbfs(readSpan(recording, ch === "caller" ? 0 : 1, line));
      expect(Math.abs(measureChannelDbfs(line.ch) + 22), line.text).toBeLessThan(3);
      const agentSpeaks = lines.some((other) => other.ch === "agent" && hasOverlap(expandSpan(other, 50), line));
      if (!agentSpeaks) expect(measureChannelDbfs("agent"), line.text).toBeLessThan(-60);
    }
  });
});
