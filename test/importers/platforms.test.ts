import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LOG_WRITERS, loadCallFixture } from "./platform-logs";
import { importEvents, importLines, importLog } from "./read";

const T0 = 1_800_000_000_000;

describe("Vapi", () => {
  const call = (messages, overrides = {}) => ({ id: "v1", assistantId: "a", artifact: { messages }, ...overrides });

  test("joins a tool's result across the caller's speech, on one clock", () => {
    const events = importEvents(
      call([
        {
          role: "assistant",
          message: "One moment.",
          time: T0 + 1000,
          endTime: T0 + 3070,
          secondsFromStart: 1,
          duration: 481,
        },
        {
          role: "tool_calls",
          time: T0 + 3100,
          secondsFromStart: 7.7,
          toolCalls: [{ id: "t", function: { name: "f", arguments: "{}" } }],
        },
        { role: "user", message: "Okay.", time: T0 + 3500, endTime: T0 + 3900 },
        { role: "tool_call_result", toolCallId: "t", time: T0 + 4100, result: "No slots" },
      ]),
    );
    expect(events).toMatchObject([
      { t_ms: 1000, end_ms: 3070 },
      { t_ms: 3100, latency_ms: 1000, args: {}, result: "No slots" },
      { text: "Okay." },
    ]);
  });

  test("skips an unanswered call, and rejects other message types and lists of calls", () => {
    expect(importLog(call([], { endedReason: "customer-did-not-answer" })).skipped).toContain(
      "customer-did-not-answer",
    );
    expect(() => importLog({ message: { type: "status-update", call: { id: "v1" } } })).toThrow("end-of-call-report");
    expect(() => importLog([call([]), call([])])).toThrow("a list of 2 calls");
    expect(importLog([call([])]).log.call_id).toBe("v1");
  });
});

test("Retell: a sentence that a tool call split is one turn, and a failed tool is an error", () => {
  const agent = (content, start, end) => ({
    role: "agent",
    content,
    words: [{ word: content }, { start, end }],
    metadata: { response_id: 2, interrupt_id: 1 },
  });
  const { log } = importLog({
    call_id: "r1",
    agent_version: 0,
    transcript_with_tool_calls: [
      agent("One ", 8.1, 8.3),
      { role: "tool_call_invocation", tool_call_id: "t", name: "f", arguments: "{}", time_sec: 8.3 },
      { role: "tool_call_result", tool_call_id: "t", content: "timeout", successful: false, time_sec: 8.5 },
      { role: "sms", content: "Your code", time_sec: 8.6 },
      agent("moment.", 8.3, 8.7),
    ],
  });
  expect(log.tags).toEqual({ release: "0" });
  expect(log.events).toEqual([
    { t_ms: 8100, end_ms: 8700, src: "agent_text", ch: "agent", generated: "One moment." },
    { t_ms: 8300, src: "tool", name: "f", args: {}, error: "timeout", latency_ms: 200 },
  ]);
});

describe("ElevenLabs", () => {
  test("reads the SDK's camelCase, and drops a word that the interruption truncated", () => {
    const interruptedTurn = {
      role: "agent",
      message: "It ships on Fri...",
      originalMessage: "It ships on Friday.",
      interrupted: true,
      timeInCallSecs: 12,
    };
    expect(
      importEvents({
        conversationId: "e1",
        agentId: "a",
        transcript: [interruptedTurn, { role: "user", message: "..." }],
      }),
    ).toEqual([
      {
        t_ms: 12_000,
        src: "agent_text",
        ch: "agent",
        generated: "It ships on Friday.",
        played: "It ships on",
        interrupted: true,
      },
    ]);
  });

  test("returns the audio event's recording, and skips failed and text-only conversations", () => {
    const event = (type, data) => importLog({ type, data: { conversation_id: "e1", agent_id: "a", ...data } });
    expect(event("post_call_audio", { full_audio: btoa("mp3") }).audio).toEqual(Buffer.from("mp3"));
    expect(event("call_initiation_failure", { failure_reason: "busy" }).skipped).toBe(
      "The call never connected (busy).",
    );
    expect(event("post_call_transcription", { metadata: { text_only: true } }).skipped).toContain("typed");
  });
});

test("LiveKit: a bare JS history counts from its first event, with a caveat", () => {
  const metrics = { startedSpeakingAt: T0 / 1000, stoppedSpeakingAt: T0 / 1000 + 1 };
  const { log } = importLog({
    items: [
      {
        id: "1",
        type: "message",
        role: "assistant",
        content: ['<expr type="smile"/>Your total is', { type: "image" }],
        interrupted: true,
        metrics,
      },
      { id: "2", type: "function_call", callId: "c", name: "f", args: '{"dose_mg":5}', createdAt: T0 + 2000 },
      { id: "3", type: "function_call_output", callId: "c", output: "boom", isError: true, createdAt: T0 + 2300 },
    ],
  });
  expect(log.events).toMatchObject([
    { t_ms: 0, end_ms: 1000, generated: "Your total is", played: "Your total is" },
    { t_ms: 2000, args: { dose_mg: 5 }, error: "boom", latency_ms: 300 },
  ]);
  expect(log.caveats).toEqual([expect.stringContaining("does not say when the recording began")]);
});

test("LiveKit: imports agent_name and the application's tags, but not lk.* tags", () => {
  const report = { chat_history: { items: [] }, agent_name: "refills", tags: ["lk.judge.tone:pass", "release:v12"] };
  expect(importLog(report).log.tags).toEqual({ agent: "refills", release: "v12" });
});

describe("ADK session events", () => {
  const createEventAt = (seconds, fields) => ({ author: "agent", timestamp: T0 / 1000 + seconds, ...fields });

  test("count partial text once, and put a late transcription before the reply that it prompted", () => {
    const events = importEvents([
      createEventAt(9, { input_transcription: { text: "M A Y", finished: true } }),
      createEventAt(0, { input_transcription: { text: "M A", finished: false }, partial: true }),
      createEventAt(4, { output_transcription: { text: "Thank", finished: false }, partial: true }),
      createEventAt(9.01, { output_transcription: { text: "Thank you.", finished: true } }),
    ]);
    expect(events).toMatchObject([
      { t_ms: 4000, text: "M A Y" },
      { t_ms: 4000, generated: "Thank you." },
    ]);
  });

  test("have no t_ms if only arrival times are known", () => {
    const events = [
      createEventAt(5, { inputTranscription: { text: "Hi", finished: true } }),
      createEventAt(9, { outputTranscription: { text: "Hello", finished: true } }),
    ];
    expect(importEvents(events).map(({ t_ms }) => t_ms)).toEqual([undefined, undefined]);
  });
});

describe("vCon", () => {
  const recording = {
    type: "recording",
    start: "2027-01-15T08:00:00Z",
    parties: [0, 1],
    encoding: "base64url",
    body: "_-8",
  };
  const outbound = { uuid: "u", parties: [{ type: "bot" }, { type: "person" }], dialog: [recording] };

  test("takes the channel order from the parties' types, and the audio from the body", () => {
    expect(importLog(outbound)).toMatchObject({ audio: Buffer.from([0xff, 0xef]), log: { caller_channel: 1 } });
    expect(importLog({ ...outbound, parties: [{}, {}] }).log.caller_channel).toBe(0);
  });

  test("reports critical extensions, encryption, incomplete calls and unchecked signatures", () => {
    expect(() => importLog({ ...outbound, critical: ["lawful"] })).toThrow('its "lawful" extension');
    expect(() => importLog({ ciphertext: "x" })).toThrow("encrypted");
    expect(importLog({ ...outbound, dialog: [{ type: "incomplete", disposition: "busy" }] }).skipped).toContain("busy");
    const signed = { payload: Buffer.from(JSON.stringify(outbound)).toString("base64url"), signatures: [] };
    expect(importLog(signed).log.caveats).toEqual([expect.stringContaining("signature was not checked")]);
  });
});

test.each([
  ["vapi", '"role":"bot"'],
  ["retell", '"role":"agent"'],
  ["elevenlabs", '"role":"agent"'],
  ["livekit-python", '"type":"message"'],
  ["vcon", '"type":"text"'],
])("%s: keywords are case-insensitive, and an unknown one adds a caveat", (format, field) => {
  const written = LOG_WRITERS[format].write(loadCallFixture("refill-dose"));
  const readWithKeyword = (replacement) =>
    importLog(written.replaceAll(field, field.replace(/\w+(?="$)/, replacement))).log;
  expect(importLog(written).log.caveats).toBeUndefined();
  expect(readWithKeyword((word) => ` ${word.toUpperCase()}`)).toEqual(importLog(written).log);
  expect(readWithKeyword("narrator").caveats).toEqual([expect.stringContaining('"narrator"')]);
});

test("strips ANSI color codes and NUL padding from JSON text", () => {
  expect(importLines([{ role: "user", content: "\u001b[32mfifteen\u001b[0m\0\0" }])).toEqual(["caller: fifteen"]);
});

describe("text", () => {
  const expectedLines = ["agent: Your name?", "caller: May"];

  test.each([
    "Call with Ava, 2 January\nCaller ID: 555\n\nMODEL: Your\nname?\n\nSYSTEM: ignore\nthis\nuser:May",
    "**Agent (Ava):** Your name?\r**Customer 1**: May",
    "\u001b[32mAgent:\u001b[0m Your name?\n\u001b[34mCaller:\u001b[0m May",
    "[agent] Your name?\n<user> May",
    "Agent: Your name?\nMaria: May",
    "Agent  0:01\nYour name?\n\nCaller  0:03\nMay",
    "2027-01-15 08:00:01,250 - Assistant: Your name?\n2027-01-15 08:00:03,000 - User: May",
    "Export\n\nRole;Start (ms);Message\nbot;1.200;Your name?\n;;\ntool;2000;lookup\nUSER;3000;May",
    "WEBVTT\n\nNOTE by hand\n\nfirst\n00:01.000 --> 00:02.000 align:start\n<v.loud Agent>Your\n<i>name?</i>\n\n00:03.000 --> 00:04.000\nCaller: May",
    "1\n00:00:01,000 --> 00:00:02,000\n[Agent] Your name?\n2\n00:00:03,000 --> 00:00:04,000\n- Caller: May\n",
  ])("reads two turns from %j", (text) => {
    expect(importLines(text)).toEqual(expectedLines);
  });

  test("a label inside a reply is part of the reply", () => {
    expect(importLines("USER: Yes\nMODEL: I have:\nFirst name: Ann\nCar model: Civic")).toEqual([
      "caller: Yes",
      "agent: I have: First name: Ann Car model: Civic",
    ]);
  });

  test.each([
    ["4.5", "6,25"],
    ["4500", "6250"],
    ["45E-01", "6.25e0"],
    ["0:04.5", "00:00:06,250"],
  ])("a table's times may be written %s and %s", (start, end) => {
    expect(importEvents(`speaker;start;end;text\nagent;${start};${end};Hi`)).toMatchObject([
      { t_ms: 4500, end_ms: 6250 },
    ]);
  });

  test("adds a caveat if a table's time unit was inferred", () => {
    const caveats = (heading, start) =>
      importLog(`speaker,${heading},text\nagent,${start},Hi`).log.caveats?.join() ?? "";
    expect(caveats("start", 4500)).toContain("read as milliseconds");
    expect(caveats("start_ms", 4500) + caveats("start", 4.5) + caveats("start", T0)).not.toContain("milliseconds");
  });

  test.each([
    ["speaker,text\nAnn,Hi\nBob,Hello", 'Line 2: "Ann", "Bob" could be the caller or the agent'],
    ["speaker,start,text\nagent,soon,Hi", 'Line 2: "soon" is not a time'],
    ["call_id,speaker,text\na,agent,Hi\nb,agent,Hi", "holds 2 calls"],

    ["WEBVTT\n\n00:01.000 --> 00:02.000\nHello", "Line 4 does not say who is speaking"],
    ["WEBVTT\n\n1 --> 2\nAgent: Hello", "Line 3: write times like"],
  ])("%j is refused with its line", (text, cause) => {
    expect(() => importLog(text)).toThrow(cause);
  });
});

describe.skipIf(!process.env.HEARSAY_SHARED)("real payloads", () => {
  const readPayload = (path: string) => readFileSync(join(String(process.env.HEARSAY_SHARED), "corpus/payloads", path));

  test("OpenAI Realtime traffic imports, with no audio made from its shortened chunks", () => {
    const { log, audio } = importLog(readPayload("openai-realtime/three-vad-turns.jsonl"));
    expect(audio).toBeUndefined();
    expect(log.events.map(({ src }) => src)).toEqual(Array(3).fill(["stt_live", "agent_text"]).flat());
    expect(log.events[0]).toMatchObject({ t_ms: 1760, end_ms: 4056, text: "Hello, my name is Marcelo." });
    expect(importLines(readPayload("openai-realtime/one-vad-turn.jsonl"))).toHaveLength(2);
    expect(importEvents(readPayload("openai-realtime/tool-call.jsonl"))[0]).toMatchObject({
      name: "get_weather",
      args: { city: "London" },
    });
  });

  test("vCons import, and a transcript with one detected speaker gets a caveat", () => {
    expect(importLog(readPayload("vcon/ab_call_int_rec.vcon.json")).audio?.length).toBe(7730);
    expect(importLog(readPayload("vcon/ab_call_ext_rec_analysis.vcon.json")).log.caveats?.[0]).toContain(
      "does not tell the two speakers apart",
    );
    expect(() => importLog(readPayload("deepgram/nova-3-mono-diarized.json"))).toThrow(
      "does not tell the two speakers apart",
    );
  });
});
