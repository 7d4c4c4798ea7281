// Writes a small data directory in this release's format, which releases.test.ts opens in every later release:
//   npm run -s build && npx tsx test/operations/make-release-fixture.ts
// A published release's fixture never changes. Before publication, rerun this whenever a migration is rewritten.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { encodeWav } from "@/lib/eval/audio/wav";
import { CALLS_DIRECTORY } from "@/lib/features/calls/files";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { getConnection } from "@/lib/server/db/client";
import { DATABASE_FILE } from "@/lib/server/db/file-names";
import { writeDatabaseSnapshot } from "@/lib/server/db/maintenance";
import { RELEASE } from "@/lib/shared/release";
import { callAction, joinAs } from "../support/actions";
import { encodeAudio } from "../support/encode-audio";
import { getSamplePaths, TestServer } from "../support/server";
import { postCall, postLabel } from "../support/short-calls";

/** The caller says "fifteen milligrams", the log has "fifty", and the agent begins its answer. */
const EXCERPT = { fromMs: 15_000, toMs: 19_500 };

async function createSampleExcerpt(scratch: string) {
  const paths = getSamplePaths("refill-dose");
  const { channels, sampleRate } = await decodeRecording({ path: paths.audio });
  const channelSamples = channels.map(({ samples }) =>
    samples.slice((EXCERPT.fromMs * sampleRate) / 1000, (EXCERPT.toMs * sampleRate) / 1000),
  );
  writeFileSync(join(scratch, "cut.wav"), encodeWav(channelSamples, sampleRate));
  const telephoneEncoding = { format: "wav", codec: "pcm_mulaw", rate: 8000, sampleFormat: "s16" };
  const audio = readFileSync(encodeAudio(join(scratch, "cut.wav"), join(scratch, "telephone.wav"), telephoneEncoding));
  const log = JSON.parse(readFileSync(paths.log, "utf8"));
  const events = log.events
    .filter(({ t_ms, src }) => t_ms >= EXCERPT.fromMs && t_ms < EXCERPT.toMs && (src === "stt_live" || src === "tool"))
    .map((event) => ({ ...event, t_ms: event.t_ms - EXCERPT.fromMs }));
  return { audio, log: new File([JSON.stringify({ ...log, tags: { release: "v1" }, events })], "log.json") };
}

async function fillInstall(server: TestServer): Promise<void> {
  await joinAs(server, "admin");
  const cookie = await joinAs(server, "reviewer");
  const runAction = async (name: string, input: unknown) =>
    assert.equal((await callAction(server.url, name, input, { cookie })).ok, true, name);
  thresholdSetting.set({ all: { slow_response_ms: 2500 }, agents: [] }, null);

  const { audio, log } = await createSampleExcerpt(server.data);
  const callId = await postCall(server, "refill-dose", audio, { log });
  await server.settled(callId);
  const flag = listCallFlags(callId).find(({ kind }) => kind === "misheard-entity");
  assert(flag, "The call should raise misheard-entity.");
  assert((await postLabel(server, flag.id, "Through the API")).ok);
  await runAction("labelFlag", { flagId: flag.id, verdict: "confirmed", note: "Fünfzehn", said: "fifteen" });

  const line = { callId, ch: "caller", span: { start_ms: 200, end_ms: 2600 } };
  await runAction("addMissedFailure", { ...line, kind: "noisy-caller", severity: "minor", note: "A hum" });
  const original = "It's fifty milligrams, once a day.";
  await runAction("correctLine", { ...line, original, text: original.replace("fifty", "fifteen") });
}

const server = await new TestServer().start();
try {
  await fillInstall(server);
  await server.stop();
  const directory = join("test/fixtures/releases", RELEASE);
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  getConnection().exec("delete from sessions");
  writeDatabaseSnapshot(join(directory, DATABASE_FILE));
  cpSync(join(server.data, CALLS_DIRECTORY), join(directory, CALLS_DIRECTORY), { recursive: true });
  console.log(`Wrote ${directory}`);
} finally {
  await server.remove();
}
