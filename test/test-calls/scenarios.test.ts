import { GoogleGenAI } from "@google/genai";
import { describe, it, type TestContext, vi } from "vitest";
import { computePcmRms } from "@/lib/features/test-calls/live/pcm";
import { agentProfileSchema, DEFAULT_AGENT_PROFILE } from "@/lib/features/test-calls/live/profile";
import { runScenario, type ScenarioRun } from "@/lib/features/test-calls/live/run-scenario";
import { createEphemeralToken, TOKEN_API_VERSION } from "@/lib/features/test-calls/live/token";
import { MOCK_LIVE_API_KEY, startGeminiLiveMock } from "../mocks/gemini-live";
import type { LiveScript, ScriptedTurn } from "../mocks/live-agent";

// These calls run in real time, so they run concurrently, and use short tones for speech.
vi.setConfig({ maxConcurrency: 20 });

function generateTone(ms: number, samplesPerMs: number) {
  return Int16Array.from({ length: ms * samplesPerMs }, (_, index) => 6000 * Math.sin(index / 5));
}
const createClip = (text: string, directions = {}) => ({ text, samples: generateTone(800, 16), ...directions });
const createSpeech = (text: string, ms = 600) => ({ text, samples: generateTone(ms, 24) });
const twoClips = [createClip("My name is May."), createClip("That is all.")];
const createTwoTurns = (first: Partial<ScriptedTurn> = {}, second: Partial<ScriptedTurn> = {}) => [
  { heard: "My name is May.", responseSchema: createSpeech("Thank you, May."), ...first },
  { heard: "That is all.", responseSchema: createSpeech("Goodbye."), ...second },
];
const FULL_TRANSCRIPT = ["My name is May.", "Thank you, May.", "That is all.", "Goodbye."];

async function startMock({ onTestFinished }: TestContext, script: LiveScript) {
  const mock = await startGeminiLiveMock({ delayMs: 300, ...script });
  onTestFinished(mock.close);
  const clientWith = (apiKey: string, apiVersion = "v1beta") =>
    new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: mock.url, apiVersion } });
  async function play(run: Partial<ScenarioRun> = {}) {
    const played = await runScenario({
      clips: twoClips,
      profile: DEFAULT_AGENT_PROFILE,
      clientFor: () => clientWith(MOCK_LIVE_API_KEY),
      ...run,
    });
    const of = (src: string) => played.events.filter((event) => event.src === src);
    const said = played.events.flatMap((event) => (event.src === "stt_live" ? event.text : (event.played ?? [])));
    return { ...played, of, said };
  }
  return { standIn: mock, clientWith, play };
}

describe.concurrent("a scenario run against the Gemini Live mock", () => {
  it("sends the default profile's setup, streams continuous audio and logs the reference text", async (context) => {
    const { standIn: mock, play } = await startMock(context, { turns: createTwoTurns() });
    const { said, of, call } = await play();
    const [{ setup, agent }] = mock.connections;
    context.expect(said).toEqual(FULL_TRANSCRIPT);
    context.expect(of("reference").map(({ text, t_ms, end_ms }) => [text, end_ms - t_ms])).toEqual([
      ["My name is May.", 800],
      ["That is all.", 800],
    ]);
    await context.expect.poll(() => agent.audioMs).toBe(call.recorder.recordedMs);
    context.expect(setup).toMatchObject({
      generationConfig: {
        responseModalities: ["AUDIO"],
        speechConfig: { languageCode: "en-US", voiceConfig: { prebuiltVoiceConfig: { voiceName: "Achird" } } },
      },
      realtimeInputConfig: {
        automaticActivityDetection: {
          startOfSpeechSensitivity: "START_SENSITIVITY_LOW",
          endOfSpeechSensitivity: "END_SENSITIVITY_LOW",
          prefixPaddingMs: 20,
          silenceDurationMs: 150,
        },
      },
      inputAudioTranscription: {},
      outputAudioTranscription: {},
      sessionResumption: {},
    });
  });

  for (const prompted of [false, true]) {
    it(`waits for the greeting to end, ${prompted ? "prompted" : "unprompted"}`, async (context) => {
      const { play } = await startMock(context, {
        greeting: { ...createSpeech("Hello.", 2500), prompted },
        turns: createTwoTurns(),
      });
      const { said, of } = await play({
        profile: { ...DEFAULT_AGENT_PROFILE, opening_prompt: prompted ? "Greet the caller." : "" },
      });
      context.expect(said).toEqual(["Hello.", ...FULL_TRANSCRIPT]);
      context.expect(of("reference")[0].t_ms).toBeGreaterThan(of("agent_text")[0].end_ms);
    });
  }

  it("assigns transcripts received after turnComplete to their turns", async (context) => {
    const { play } = await startMock(context, { turns: createTwoTurns(), lateTranscripts: true });
    context.expect((await play()).said).toEqual(FULL_TRANSCRIPT);
  });

  it("continues with the next clip after a reply timeout", async (context) => {
    const { play } = await startMock(context, { turns: createTwoTurns({ responseSchema: undefined }) });
    const { said, unanswered } = await play({ replyTimeoutMs: 3000 });
    context.expect(said).toEqual(["My name is May.", "That is all.", "Goodbye."]);
    context.expect(unanswered).toEqual([0]);
  });

  it("truncates the reply's audio and played text at a barge-in", async (context) => {
    const long = createSpeech("one two three four five six seven eight nine ten eleven twelve", 8000);
    const { play } = await startMock(context, { turns: createTwoTurns({ responseSchema: long }) });
    const { of, call } = await play({ clips: [twoClips[0], createClip("That is all.", { barge_in_ms: 1500 })] });
    const [cut, next] = of("agent_text");
    context.expect(cut).toMatchObject({ generated: long.text, interrupted: true });
    context.expect(cut.played).toMatch(/^one two( three)?( four)?$/);
    context.expect(of("reference")[1].t_ms - cut.t_ms - 1500).toBeLessThan(20);
    context.expect(computePcmRms(call.recorder.audio(cut.end_ms + 1, next.t_ms).agent)).toBe(0);
    context.expect(computePcmRms(call.recorder.audio(next.end_ms + 1).agent)).toBe(0);
  });

  it("adds noise at noise_snr_db", async (context) => {
    const { play } = await startMock(context, { turns: createTwoTurns(), speechLevel: 3000 });
    const { of, call } = await play({ clips: [createClip("My name is May.", { noise_snr_db: 10 })] });
    const noise = computePcmRms(call.recorder.audio(of("reference")[0].end_ms).caller);
    context.expect(20 * Math.log10(computePcmRms(twoClips[0].samples) / noise)).toBeCloseTo(10, 0);
  });

  it("returns the profile's result for a known tool, and an error for an unknown tool", async (context) => {
    const turns = createTwoTurns({ tool: { name: "find", args: { name: "May" } } }, { tool: { name: "other" } });
    const { standIn: mock, play } = await startMock(context, { turns });
    const profile = agentProfileSchema.parse({
      ...DEFAULT_AGENT_PROFILE,
      tools: [{ name: "find", result: { id: 7 }, latency_ms: 900 }],
    });
    const { of, said } = await play({ profile });
    context.expect(said).toEqual(FULL_TRANSCRIPT);
    context.expect(of("tool")).toMatchObject([
      { name: "find", args: { name: "May" }, result: { id: 7 } },
      { name: "other", error: "The profile has no tool called other." },
    ]);
    context.expect(of("tool")[0].latency_ms).toBeGreaterThanOrEqual(900);
    context
      .expect(mock.connections[0].agent.received[0].toolResponse.functionResponses)
      .toEqual([{ id: "call-1", name: "find", response: { output: { id: 7 } } }]);
  });

  for (const fault of ["drop-after-reply", "go-away"] as const) {
    it(`resumes with its handle after ${fault}`, async (context) => {
      const { standIn: mock, play } = await startMock(context, { turns: createTwoTurns({ fault }) });
      context.expect((await play()).said).toEqual(FULL_TRANSCRIPT);
      context.expect(mock.connections.map(({ setup }) => !!setup.sessionResumption.handle)).toEqual([false, true]);
    });
  }

  it("resends the whole turn after a disconnection during it", async (context) => {
    const { standIn: mock, play } = await startMock(context, {
      turns: createTwoTurns({}, { fault: "drop-while-speaking" }),
    });
    context.expect((await play()).said).toEqual(FULL_TRANSCRIPT);
    context.expect(mock.connections[1].agent.heardMs).toEqual([800]);
  });

  it("sends a resumed session the turns that followed its handle", async (context) => {
    const turns = createTwoTurns({ fault: "drop-during-reply", responseSchema: createSpeech("Thank you, May.", 3000) });
    const { standIn: mock, play } = await startMock(context, { turns });
    context.expect((await play()).said).toEqual(FULL_TRANSCRIPT);
    const { setup, agent } = mock.connections[1];
    context.expect(setup.sessionResumption.handle).toBeDefined();
    context.expect(agent.received[0].clientContent.turns[0].parts).toEqual([{ text: "My name is May." }]);
  });

  for (const handles of ["none", "expired"] as const) {
    it(`restores the context from the transcript when handles are ${handles}`, async (context) => {
      const { standIn: mock, play } = await startMock(context, {
        turns: createTwoTurns({ fault: "drop-after-reply" }),
        handles,
      });
      context.expect((await play()).said).toEqual(FULL_TRANSCRIPT);
      context.expect(mock.connections[1].agent.received[0].clientContent).toEqual({
        turns: [
          { role: "user", parts: [{ text: "My name is May." }] },
          { role: "model", parts: [{ text: "Thank you, May." }] },
        ],
        turnComplete: false,
      });
    });
  }

  it("resumes on a single-use token", async (context) => {
    const {
      standIn: mock,
      clientWith,
      play,
    } = await startMock(context, { turns: createTwoTurns({ fault: "drop-after-reply" }) });
    const token = await createEphemeralToken(
      clientWith(MOCK_LIVE_API_KEY, TOKEN_API_VERSION),
      DEFAULT_AGENT_PROFILE.model,
    );
    context
      .expect((await play({ clientFor: () => clientWith(token, TOKEN_API_VERSION) })).said)
      .toEqual(FULL_TRANSCRIPT);
    context.expect(mock.connections.map(({ credential }) => credential)).toEqual([token, token]);
    context.expect(mock.tokens.get(token).fieldMask).toBe("model,generationConfig.responseModalities");
  });

  it("keeps the recording when the quota is exhausted during the call", async (context) => {
    const { standIn: mock, play } = await startMock(context, { turns: createTwoTurns({ fault: "drop-after-reply" }) });
    const { call, said } = await play({ onTurn: () => Object.assign(mock, { quotaUsedUp: true }) });
    context.expect(call.failure).toMatch(/quota for this key is used up/);
    context.expect(said[0]).toBe("My name is May.");
  });

  it("rejects with the cause for an invalid key, an unknown model or an exhausted quota", async (context) => {
    const { standIn: mock, clientWith, play } = await startMock(context, { turns: [] });
    const { expect } = context;
    await expect(play({ clientFor: () => clientWith("wrong") })).rejects.toThrow(/refused the API key/);
    await expect(
      createEphemeralToken(clientWith("wrong", TOKEN_API_VERSION), DEFAULT_AGENT_PROFILE.model),
    ).rejects.toThrow(/refused the API key/);
    await expect(play({ profile: { ...DEFAULT_AGENT_PROFILE, model: "gemini-text" } })).rejects.toThrow(
      /gemini-text is not found/,
    );
    mock.quotaUsedUp = true;
    await expect(play()).rejects.toThrow(/quota for this key is used up/);
  });
});
