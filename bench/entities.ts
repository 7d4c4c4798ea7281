import { callLogSchema } from "@/lib/eval/call-log";
import { createSeededRandom } from "@/lib/stats/random";
import { applyFilters, MIX_SAMPLE_RATE } from "@/scripts/samples/media";
import {
  generateRoomNoise,
  getSoundDurationMs,
  mixInto,
  normalizeLevel,
  TELEPHONE_BAND,
  trimSilence,
} from "@/scripts/samples/sound";
import { openVoice, VOICE_RATE } from "@/scripts/samples/voices";
import { createPcmRecording } from "@/test/eval/signal/call-builder";
import { toSamples } from "./support/calls";
import { ENTITY_SENTENCES } from "./support/entity-sentences";
import { evaluateWords } from "./support/words-accuracy";

const MARGIN_MS = 800;

/** Sentences with one entity of every kind, said by synthetic callers, under a right log and then a wrong one. */
export default async function benchmarkEntities(): Promise<void> {
  const rows = {};
  for (const name of ["ljspeech", "john", "cori"] as const) {
    const voice = await openVoice(name);
    const row = { sentences: ENTITY_SENTENCES.length, "right log, flagged": 0, "wrong log, flagged": 0 };
    for (const { said, right, wrong } of ENTITY_SENTENCES) {
      const speech = normalizeLevel(trimSilence(applyFilters(await voice(said), VOICE_RATE, TELEPHONE_BAND)), -22);
      const lane = generateRoomNoise(getSoundDurationMs(speech) + 2 * MARGIN_MS, -55, createSeededRandom(said));
      mixInto(lane, speech, MARGIN_MS);
      const recording = createPcmRecording([toSamples(lane), new Int16Array(lane.length)], MIX_SAMPLE_RATE);
      const call = (text: string) => {
        const events = [{ src: "stt_live", t_ms: Math.round(MARGIN_MS + getSoundDurationMs(speech)), text }];
        return { id: name, path: "", recording, log: callLogSchema.parse({ events }) };
      };
      const rightly = await evaluateWords(call(right));
      const wrongly = await evaluateWords(call(wrong), rightly.measurements);
      const [alarm, caught] = [rightly, wrongly].map(({ report }) =>
        report.flags.some(({ kind }) => kind === "misheard-entity"),
      );
      row["right log, flagged"] += Number(alarm);
      row["wrong log, flagged"] += Number(caught);
    }
    rows[name] = row;
  }
  console.table(rows);
}
