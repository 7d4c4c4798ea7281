import { spawnSync } from "node:child_process";
import { statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWavHeader } from "@/lib/eval/audio/wav";
import { createTemporaryDirectory } from "../../operations/install";
import { HEARSAY } from "../../support/server";

test("an hour at 48 kHz is evaluated in less memory than its file would fill", () => {
  const path = join(createTemporaryDirectory(), "hour.wav");
  const frames = 3600 * 48_000;
  const header = createWavHeader({ channels: 2, sampleRate: 48_000, frames });
  writeFileSync(path, header);
  truncateSync(path, header.length + frames * 4);

  const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const command = ["--import", reportPeak, ...HEARSAY, "eval", path, "--layers", "signal", "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect(JSON.parse(stdout).duration_ms).toBe(3_600_000);
  expect(Number(stderr.trim().split("\n").at(-1)) * 1024).toBeLessThan(statSync(path).size);
});
