import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { compareTexts } from "@/lib/eval/text/compare";
import { formatPercent } from "@/lib/shared/format";
import { getPackagePath } from "@/lib/shared/paths";
import { type BenchCall, writeLongCall } from "./calls";
import { runPeer } from "./python";
import { type EvaluatedBenchCall, evaluateWords, joinEventText } from "./words-accuracy";

/** Hearsay's time includes finding the speech, checking entities and building the report. Neither side's includes loading. */
export async function benchmarkWordsSpeed(calls: BenchCall[], callerText = "reference"): Promise<EvaluatedBenchCall[]> {
  await evaluateWords(calls[0]);
  const before = process.cpuUsage();
  const evaluated: EvaluatedBenchCall[] = [];
  for (const call of calls) evaluated.push(await evaluateWords(call));
  const { user, system } = process.cpuUsage(before);
  const ownSeconds = (user + system) / 1e6;
  const paths = calls.map(({ path }) => path);
  const peer = runPeer<{ cpu_s: number; texts: string[][] }>("words", "words.py", paths);

  const audioSeconds = calls.reduce((sum, { recording }) => sum + recording.duration_ms / 1000, 0);
  const row = (seconds: number, readings: string[][]) => {
    const [caller, agent] = [callerText, "agent_text"].map((src, channel) => {
      const counts = calls.map(
        ({ log }, index) => compareTexts(joinEventText(log.events, src), readings[index][channel]).counts,
      );
      const total = (key: "errors" | "reference_words") => counts.reduce((sum, count) => sum + count[key], 0);
      return `${formatPercent(total("errors") / total("reference_words"), 1)} (${total("errors")} of ${total("reference_words")})`;
    });
    return {
      "CPU time": `${seconds.toFixed(1)} s (${(seconds / ownSeconds).toFixed(1)}x)`,
      "call length / time": (audioSeconds / seconds).toFixed(0),
      [`against the caller's ${callerText}`]: caller,
      "against the agent's text": agent,
    };
  };
  const own = evaluated.map(({ report }) =>
    ["caller", "agent"].map((ch) =>
      joinEventText(
        report.events.filter((event) => "ch" in event && event.ch === ch),
        "stt_indep",
      ),
    ),
  );
  console.log(`Both channels of ${calls.length} calls, ${(audioSeconds / 60).toFixed(1)} minutes, on one core`);
  console.table({ Hearsay: row(ownSeconds, own), "faster-whisper base int8": row(peer.cpu_s, peer.texts) });
  return evaluated;
}

export function benchmarkWordsMemory(calls: BenchCall[], scratch: string): void {
  const path = writeLongCall(calls, join(scratch, "5.wav"), 5, 8000);
  const reportUsage =
    'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))';
  const command = [getPackagePath("cli", "main.ts"), "eval", path, "--log", `${path}.json`, "--layers", "signal,words"];
  const output = execFileSync(process.execPath, ["--import", "tsx", "--import", reportUsage, ...command], {
    encoding: "utf8",
  });
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output.trim().split("\n").at(-1));
  const seconds = (userCPUTime + systemCPUTime) / 1e6;
  console.log(
    `A 5-minute call, with start-up: ${seconds.toFixed(1)} s of CPU, ${Math.round(maxRSS / 1024)} MB at most\n`,
  );
}
