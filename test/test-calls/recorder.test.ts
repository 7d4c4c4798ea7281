import type { LiveServerContent, LiveServerMessage } from "@google/genai";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { callLogSchema } from "@/lib/eval/call-log";
import { encodePcmBase64 } from "@/lib/features/test-calls/live/pcm";
import { LiveCallRecorder } from "@/lib/features/test-calls/live/recorder";

const TEN_WORDS = "alpha bravo delta gamma hotel india kappa omega sigma tango";

/** A recorder with a manually advanced clock. */
function createRecorderFixture() {
  const recorder = new LiveCallRecorder([]);
  const pass = (ms: number, speaking = false) => {
    for (let remainingMs = ms; remainingMs > 0; remainingMs -= 20)
      recorder.recordCallerAudio(new Int16Array(320), recorder.recordedMs, speaking);
  };
  const send = (serverContent: LiveServerContent) =>
    recorder.message({ serverContent } as LiveServerMessage, recorder.recordedMs);
  const audio = (ms: number) =>
    send({ modelTurn: { parts: [{ inlineData: { data: encodePcmBase64(new Int16Array(ms * 24).fill(1000)) } }] } });
  const heard = (text: string, finished?: boolean) => send({ inputTranscription: { text, finished } });
  const said = (text: string) => send({ outputTranscription: { text } });
  const audibleMs = () => recorder.audio().agent.filter(Boolean).length / 24;
  return { recorder, pass, send, audio, heard, said, audibleMs };
}

test("excludes from played the text that arrived ahead of its audio", () => {
  const { recorder, pass, send, audio, said } = createRecorderFixture();
  said(TEN_WORDS);
  audio(1000);
  pass(1000);
  send({ interrupted: true });
  expect(recorder.events()).toMatchObject([{ generated: TEN_WORDS, played: "alpha bravo", interrupted: true }]);
});

test("truncates queued audio on an interruption after turnComplete", () => {
  const { recorder, pass, send, audio, said, audibleMs } = createRecorderFixture();
  said(TEN_WORDS);
  audio(4000);
  send({ turnComplete: true });
  pass(2040);
  send({ interrupted: true });
  audio(200);
  pass(3000);
  expect(audibleMs()).toBe(2010);
  expect(recorder.events()).toMatchObject([{ t_ms: 30, end_ms: 2040, played: "alpha bravo delta gamma hotel" }]);
});

test("does not mark a fully played reply as interrupted", () => {
  const { recorder, pass, send, audio, said } = createRecorderFixture();
  said(TEN_WORDS);
  audio(1000);
  send({ generationComplete: true });
  pass(1100);
  send({ interrupted: true });
  expect(recorder.events()).toMatchObject([{ played: TEN_WORDS, interrupted: undefined }]);
});

test("records a playback underrun as silence", () => {
  const { recorder, pass, audio } = createRecorderFixture();
  audio(500);
  pass(1000);
  audio(500);
  pass(1000);
  expect(recorder.audio(530, 1030).agent.some(Boolean)).toBe(false);
  expect(recorder.audio(1030, 1530).agent.every(Boolean)).toBe(true);
});

test("logs text without audio, and text after a hang-up, as unplayed", () => {
  const { recorder, pass, send, audio, said } = createRecorderFixture();
  said("Never spoken.");
  send({ turnComplete: true });
  pass(500, true);
  pass(500);
  said(TEN_WORDS);
  audio(4000);
  send({ generationComplete: true });
  pass(860);
  recorder.handleHangUp();
  expect(recorder.events()).toMatchObject([{ played: "" }, { played: "alpha bravo", interrupted: undefined }]);
});

test("concatenates transcript chunks across a pause until one is marked finished", () => {
  const { recorder, pass, heard } = createRecorderFixture();
  pass(600, true);
  heard(" It's Ma");
  pass(1000);
  pass(600, true);
  heard("y.", true);
  heard("Thanks.");
  expect(recorder.events().map((event) => event.text)).toEqual(["It's May.", "Thanks."]);
});

test("for any event order, retains all text, never modifies recorded audio and logs no event after recordedMs", async () => {
  const step = fc.tuple(
    fc.constantFrom("quiet", "speech", "audio", "heard", "said", "interrupted", "turnComplete", "drop"),
    fc.integer({ min: 1, max: 40 }).map((frames) => frames * 20),
  );
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 25 }), (steps) => {
      const call = createRecorderFixture();
      const { recorder } = call;
      const saved: Int16Array[] = [];
      const texts = { heard: "", said: "" };
      for (const [index, [kind, ms]] of steps.entries()) {
        const beforeMs = recorder.recordedMs;
        if (kind === "quiet" || kind === "speech") call.pass(ms, kind === "speech");
        else if (kind === "audio") call.audio(ms);
        else if (kind === "drop") recorder.handleDisconnect(beforeMs);
        else if (kind === "heard" || kind === "said") {
          call[kind](`w${index}`);
          texts[kind] += `w${index}`;
        } else call.send({ [kind]: true });
        saved.push(recorder.audio(beforeMs).agent);
      }
      recorder.handleHangUp();
      const { events } = callLogSchema.parse({ events: recorder.events() });
      expect(events.map((event) => event.text ?? "").join("")).toBe(texts.heard);
      expect(events.flatMap((event) => event.generated?.match(/w\d+/g) ?? []).sort()).toEqual(
        (texts.said.match(/w\d+/g) ?? []).sort(),
      );
      for (const { t_ms, end_ms, generated = "", played = "" } of events) {
        expect(end_ms ?? t_ms).toBeLessThanOrEqual(recorder.recordedMs);
        expect(generated.startsWith(played)).toBe(true);
      }
      const whole = Buffer.from(recorder.audio().agent.buffer);
      expect(Buffer.concat(saved.map((chunk) => Buffer.from(chunk.buffer))).equals(whole)).toBe(true);
    }),
  );
});

test("plays all of a reply that immediately follows an interrupted one", () => {
  const { recorder, pass, send, audio, said, audibleMs } = createRecorderFixture();
  said("First.");
  audio(1000);
  pass(520, true);
  send({ interrupted: true });
  send({ turnComplete: true });
  audio(1000);
  said("Second.");
  pass(2000);
  expect(audibleMs()).toBe(1490);
  expect(recorder.events()[1]).toMatchObject({ played: "Second." });
});
