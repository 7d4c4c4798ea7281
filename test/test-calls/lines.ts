// Spoken lines cut from the "spelled-name" sample, for the mock's replies and the caller's clips.
import { readFileSync } from "node:fs";
import { decodeRecording } from "@/lib/eval/audio/decode";

const truth = JSON.parse(readFileSync("test/fixtures/sample-truth.json", "utf8"))["spelled-name"];

export async function loadLines() {
  const { channels } = await decodeRecording({ path: "samples/spelled-name.ogg" });
  const extractLines = (ch: "caller" | "agent") =>
    truth.lines
      .filter((line) => line.ch === ch)
      .map(({ text, start_ms, end_ms }) => {
        const samples = channels[ch === "caller" ? 0 : 1].samples.slice(start_ms * 16, end_ms * 16);
        return { text: text as string, samples: ch === "caller" ? samples : resampleTo24kHz(samples) };
      });
  const [hello, spelling, forYears] = extractLines("caller");
  const [greeting, askToSpell, notFound, transfer] = extractLines("agent");
  return { hello, spelling, forYears, greeting, askToSpell, notFound, transfer };
}

function resampleTo24kHz(samples: Int16Array): Int16Array {
  return Int16Array.from({ length: Math.floor(samples.length * 1.5) }, (_, index) => {
    const sourceIndex = Math.floor(index / 1.5);
    const fraction = index / 1.5 - sourceIndex;
    return samples[sourceIndex] * (1 - fraction) + (samples[sourceIndex + 1] ?? 0) * fraction;
  });
}
