import { expect, test } from "vitest";
import { EXPECTED_LINES, formatOffset, getLabel, renderDialog, TURNS } from "./conversation";
import { importEvents, importLines, importLog } from "./read";

const records = TURNS.map(({ ch, text }) => ({ speaker: ch, text }));
const messages = TURNS.map(({ ch, text }) => ({ role: ch === "agent" ? "assistant" : "user", content: text }));
const toJsonLines = (values: unknown[]) => values.map((value) => JSON.stringify(value)).join("\n");

test.each<[string, unknown]>([
  [
    "a chat history",
    [
      { role: "system", content: "Be brief." },
      { role: "assistant", content: null, tool_calls: [{}] },
      { role: "tool", content: "ok" },
      ...messages,
    ],
  ],
  [
    "a nested list",
    { result: { errors: [], data: [{ turns: records }] }, bugs: [{ speaker: "agent", text: "Too slow." }] },
  ],
  [
    "content parts",
    messages.map(({ role, content }) => ({ role, content: [{ type: "text", text: content }, { type: "image" }] })),
  ],
  [
    "Gemini parts",
    messages.map(({ role, content }) => ({ role: role.replace("assistant", "model"), parts: [{ text: content }] })),
  ],
  [
    "pairs",
    {
      turns: [0, 2, 4, 6].map((index) => ({
        turn: index,
        agent_said: TURNS[index].text,
        patientResponse: TURNS[index + 1]?.text,
      })),
    },
  ],
  ["one key per turn", TURNS.map((turn) => ({ [getLabel(turn)]: turn.text }))],
  ["tuples", TURNS.map((turn) => [formatOffset(turn), turn.ch, turn.text])],
  ["labeled strings", renderDialog().split("\n")],
  ["one string", { summary: "Agent: fine\nCaller: fine", transcript: renderDialog("AI", "User") }],
  ["a string of JSON", { transcript: JSON.stringify(records) }],
  [
    "a list per speaker",
    Object.groupBy(
      TURNS.map(({ ch, text, seconds }) => ({ ch, text, start: seconds })),
      ({ ch }) => ch,
    ),
  ],
  ["nested payloads", toJsonLines(records.map((data) => ({ event: "turn", data })))],
  [
    "event types as speakers",
    toJsonLines([
      { type: "connected", text: "Stream is open." },
      ...TURNS.map(({ ch, text }) => ({ type: `${ch}_transcript`, text })),
    ]),
  ],
  [
    "JSON Lines with other events",
    toJsonLines([
      { type: "session.start", model: "m" },
      ...records.flatMap((record) => [
        { type: "speech_started", speaker: record.speaker },
        { type: "transcript", ...record, text: "Th", is_final: false },
        { type: "transcript", ...record, is_final: true },
        { type: "tool_call", speaker: "agent", text: "look_up" },
        { type: "log", message: "Queue is empty." },
      ]),
    ]),
  ],
  [
    "utterances beside words",
    {
      words: TURNS.flatMap(({ ch, text }) => text.split(" ").map((word) => ({ speaker: ch, text: word }))),
      utterances: records,
    },
  ],
  ["unfamiliar keys", { log: TURNS.map(({ ch, text }) => ({ by: ch, heard: text })) }],
  ["numbered channels", { segments: TURNS.map(({ ch, text }) => ({ channel: Number(ch === "agent"), text })) }],
  [
    "one record with another text key",
    records.map(({ speaker, text }, index) => (index === 3 ? { speaker, txt: text } : { speaker, text })),
  ],
  ["Retell's id keys", { call_id: "c1", call_status: "completed", turns: records }],
  ["Vapi's id keys", { id: "c1", ended_reason: "hangup", messages: records }],
  ["ElevenLabs' id keys", { conversation_id: "c1", agent_id: "a", transcript: records }],
  ["LiveKit's key", { chat_history: messages }],
  ["ADK's keys", TURNS.map(({ ch, text, seconds }) => ({ author: ch, timestamp: seconds, text }))],
  ["the call log's key", { events: records }],
])("reads %s", (_, content) => {
  expect(importLines(content)).toEqual(EXPECTED_LINES);
  expect(importLog(content)).toMatchObject({ format: "JSON transcript", log: { speech_only: true } });
});

test("takes the id, start and language from enclosing objects, and no other field", () => {
  const turns = TURNS.map(({ ch, text, seconds }) => ({ speaker: ch, text, ts: 1_800_000_000 + seconds }));
  const imported = importLog({
    callSid: "CA1",
    to: "555-0142",
    metadata: { language: "en_GB", recording_file: "a/b.wav" },
    call: { started_at: "2027-01-15T08:00:00Z", turns },
  });
  expect(imported.log).toMatchObject({ call_id: "CA1", language: "en-GB", t0_utc: "2027-01-15T08:00:00.000Z" });
  expect([imported.log.events[0].t_ms, imported.pairingKeys]).toEqual([2000, ["CA1", "b.wav"]]);
  expect(JSON.stringify(imported)).not.toContain("555");
});

test("requires a mapping when two keys could hold the text", () => {
  const content = TURNS.map(({ ch, text }) => ({ speaker: ch, raw: text.toLowerCase(), edited: text }));
  expect(() => importLog(content)).toThrow(/"raw", "edited".*--field "text=KEY"/);
  expect(importLines(content, { fields: { text: "edited" } })).toEqual(EXPECTED_LINES);
  expect(importLog(content, { fields: { text: "edited" } }).preview).toMatchObject({
    isAmbiguous: false,
    fields: {
      selected: { speaker: "speaker", text: "edited" },
      available: [{ key: "speaker", sample: "agent" }, {}, {}],
    },
  });
});

test.each<[unknown, string]>([
  [[{ turns: records }, { turns: records }], "a list of 2 calls"],
  [records.map((record, index) => ({ ...record, call_id: `c${index % 2}` })), "holds 2 calls"],
  [
    { turns: [...records, { speaker: "caller", wrds: "Bye now." }] },
    'turns[7] has no "text" field. Its fields are "speaker", "wrds"',
  ],
  [{ events: [{ src: "stt_live", wrds: "Hi" }] }, 'events[0] has no "text" field. Its fields are "src", "wrds"'],
  [
    { recording_started_at: 1, messages: [{ role: "user", wrds: "Hi there" }] },
    'expected a "content" field, found "wrds"',
  ],
  [
    {
      scenarios: [
        { name: "Refill", goal: "Ask for a refill." },
        { name: "Hours", goal: "Ask for the hours." },
      ],
    },
    "none of the formats",
  ],
])("refuses %j with the cause", (content, cause) => {
  expect(() => importLog(content)).toThrow(cause);
});

test("a call log reads txt for text, and names an unknown kind of event that has text", () => {
  const events = [
    { src: "stt_live", txt: "Hello" },
    { src: "stt_lvie", text: "Bye" },
  ];
  expect(importEvents({ events })).toEqual([{ src: "stt_live", ch: "caller", text: "Hello" }]);
  expect(importLog({ events }).log.caveats).toEqual([expect.stringContaining('"stt_lvie"')]);
});

test("a Deepgram transcript's agent text is a transcription", () => {
  const channel = { alternatives: [{ words: [{ word: "hello", start: 1, end: 2 }] }] };
  expect(importLog({ results: { channels: [channel, channel] } }).log.agent_text_origin).toBe("transcribed");
});
