import { globSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  EXPECTED_LINES,
  formatOffset,
  formatTimeOfDay,
  getLabel,
  renderDialog,
  renderLines,
  TURNS,
  type Turn,
} from "./conversation";
import { importEvents, importLines, importLog } from "./read";

const START_SECONDS = 1_800_000_000;
const formatIso = ({ seconds }: Turn) => new Date((START_SECONDS + seconds) * 1000).toISOString();

const TIMESTAMP_FORMS: Record<string, (turn: Turn) => string> = {
  "mm:ss": formatOffset,
  "h:mm:ss.fff": ({ seconds }) => `${formatTimeOfDay(seconds).slice(1)}.000`,
  seconds: ({ seconds }) => `${seconds}.0`,
  "seconds with a unit": ({ seconds }) => `${seconds}s`,
  "signed seconds": ({ seconds }) => `+${seconds}.00s`,
  milliseconds: ({ seconds }) => `${seconds * 1000} ms`,
  "minutes and seconds": ({ seconds }) => `${Math.floor(seconds / 60)}m${seconds % 60}s`,
  range: (turn) => `${formatOffset(turn)} - ${formatOffset({ ...turn, seconds: turn.seconds + 3 })}`,
  "range of seconds": ({ seconds }) => `${seconds}.00s -> ${seconds + 3}.00s`,
  ISO: formatIso,
  epoch: ({ seconds }) => `${START_SECONDS + seconds}.25`,
  "across midnight": ({ seconds }) => formatTimeOfDay(86_380 + seconds),
  "12-hour clock across noon": ({ seconds }) =>
    new Date((43_180 + seconds) * 1000).toLocaleTimeString("en-US", { timeZone: "UTC" }),
  "US date and time": (turn) => new Date(formatIso(turn)).toLocaleString("en-US", { timeZone: "UTC" }),
};

type Layout = (label: string, text: string, time: string, index: number) => string;

const TIMED_LAYOUTS: Record<string, Layout> = {
  "time first": (label, text, time) => `[${time}] ${label}: ${text}`,
  "bare time": (label, text, time) => `${time} ${label}: ${text}`,
  "time after the label": (label, text, time) => `${label} (${time}): ${text}`,
  "time after the colon": (label, text, time) => `${label}: [${time}] ${text}`,
  "time last": (label, text, time) => `${label}: ${text} [${time}]`,
  "time above": (label, text, time) => `${time}\n${label}: ${text}\n`,
  "time below the label": (label, text, time) => `${label}:\n${time}\n${text}\n`,
  "label above": (label, text, time) => `[${time}] ${label}:\n${text}\n`,
  "bracketed label": (label, text, time) => `[${time}] [${label}] ${text}`,
  "one bracket": (label, text, time) => `> \`[${label} ${time}]\` ${text}`,
  columns: (label, text, time) => `[${time}] ${label.padEnd(24)}${text}`,
  pipes: (label, text, time) => `${time} | ${label} | ${text}`,
  bold: (label, text, time) => `**[${time}] ${label}:** ${text}\n`,
  heading: (label, text, time) => `### ${label} (${time})\n\n${text}\n`,
  "numbered turn": (label, text, time, index) => `[Turn ${index + 1}] [${time}] ${label}: ${text}`,
  "time in code": (label, text, time) => `**${label}** \`${time}\`\n${text}\n`,
  logger: (label, text, time) => `${time} - app.call - INFO - ${label}: ${text}`,
};

const UNTIMED_LAYOUTS: Record<string, Layout> = {
  "turn number": (label, text, _, index) => `Turn ${index + 1} - ${label}: ${text}`,
  "turn number after the label": (label, text, _, index) => `${label} (turn ${index + 1}): ${text}`,
  "turn heading": (label, text, _, index) => `--- Turn ${index + 1} ---\n${label}: ${text}\n`,
  "numbered list": (label, text, _, index) => `${index + 1}. ${label}: ${text}`,
  "bracketed number": (label, text, _, index) => `[${index + 1}] ${label}: ${text}`,
  bullets: (label, text) => `- **${label}**: ${text}`,
  emoji: (label, text) => `🧑‍⚕️ ${label}: ${text}`,
  "block quote": (label, text) => `**${label}**\n> ${text}\n`,
  "bracket above": (label, text) => `[${label}]\n${text}\n`,
  dash: (label, text) => `${label} - ${text}`,
  tab: (label, text) => `${label}\t${text}`,
  rules: (label, text) => `${label}: ${text}\n-----`,
  "default logger": (label, text) => `INFO:agent:${label}: ${text}\nDEBUG:agent:sent 160 bytes`,
  fields: (label, text) => `Speaker: ${label}\nText: ${text}\n`,
  annotated: (label, text) => `${label}: ${text}\nLatency: 420 ms\n  ↳ response time: 1.2s`,
};

const LABEL_PAIRS = [
  ["Agent", "Caller"],
  ["ASSISTANT", "USER"],
  ["Clinic AI", "Patient (bot)"],
  ["Ava (Agent)", "Noor Haddad"],
  ["receptionist", "patient_bot"],
  ["AGENT", "BOT"],
  ["Clinic Agent", "Patient Agent"],
  ["Speaker 2", "Speaker 1"],
  ["User", "Assistant"],
];

const HEADERS = [
  "",
  "Bug Focus: hours\nCaller: Noor Haddad\n\n",
  "Scenario: moving a cleaning\nGoal: get a Friday slot\n==========\n",
  "CALL LOG\nPatient: Noor Haddad\nModel: gpt-4o\nPersona: in a hurry, polite\n----------\n\n",
  "# Test 4\n\n**Caller:** +1 555 0142\n**Status:** done\n\n## Transcript\n\n",
];

const FOOTERS = [
  "",
  "\n==========\nDuration: 1:15\nTotal turns: 7",
  '\n\n## Bug report\n\nThe agent never said which dentist.\n\n- Agent: "You\'re all set."',
  "\n\nSUMMARY\nThe caller moved an appointment.",
  "\n\n[Call ended]",
  "\n\nBUGS FOUND:\n1. Agent: did not name the dentist",
];

const renderTranscript = (layout: Layout, formatTime = formatOffset, [agentLabel, callerLabel] = LABEL_PAIRS[0]) =>
  renderLines((turn, index) =>
    layout(turn.ch === "agent" ? agentLabel : callerLabel, turn.text, formatTime(turn), index),
  );

function expectAgentTimes(text: string) {
  const times = importEvents(text).flatMap(({ src, t_ms }) => (src === "agent_text" ? [t_ms] : []));
  expect(times.map((t_ms) => t_ms - times[0])).toEqual([0, 15_000, 46_000, 69_000]);
}

test.each(Object.entries(TIMESTAMP_FORMS))("reads timestamps written as %s", (_, formatTime) => {
  const text = renderTranscript(TIMED_LAYOUTS["time first"], formatTime);
  expect(importLines(text)).toEqual(EXPECTED_LINES);
  expectAgentTimes(text);
});

test.each(Object.entries(TIMED_LAYOUTS))("reads the timed layout: %s", (_, layout) => {
  expect(importLines(renderTranscript(layout))).toEqual(EXPECTED_LINES);
  expectAgentTimes(renderTranscript(layout));
});

test.each(Object.entries(UNTIMED_LAYOUTS))("reads the untimed layout: %s", (_, layout) => {
  expect(importLines(renderTranscript(layout))).toEqual(EXPECTED_LINES);
  expect(importEvents(renderTranscript(layout)).filter(({ t_ms }) => t_ms !== undefined)).toEqual([]);
});

test("reads back a conversation in any combination of layout, timestamps, labels, header and footer", async () => {
  const pick = <Value>(values: Record<string, Value>) => fc.constantFrom(...Object.keys(values));
  const layouts = { ...TIMED_LAYOUTS, ...UNTIMED_LAYOUTS };
  await fc.assert(
    fc.property(
      pick(layouts),
      pick(TIMESTAMP_FORMS),
      fc.constantFrom(...LABEL_PAIRS),
      fc.constantFrom(...HEADERS),
      fc.constantFrom(...FOOTERS),
      fc.constantFrom("\n", "\r\n"),
      (layout, timestampForm, labels, header, footer, newline) => {
        const dialog = renderTranscript(layouts[layout], TIMESTAMP_FORMS[timestampForm], labels);
        const text = (header + dialog + footer).replaceAll("\n", newline);
        expect(importLines(text)).toEqual(EXPECTED_LINES);
        if (layout in TIMED_LAYOUTS) expectAgentTimes(text);
      },
    ),
    { numRuns: 1500 },
  );
});

test.each([
  [
    "a Markdown table",
    `# Call\n\n| Time | Speaker | Text |\n| --- | :-: | --- |\n${renderLines((turn) => `| ${formatOffset(turn)} | **${getLabel(turn)}** | ${turn.text} |`)}\n\nNo bugs, "so far.`,
  ],
  [
    "tags before the label",
    renderLines((turn, index) => `[T${index} | ${formatOffset(turn)}] [CA12ab] ${getLabel(turn)}: ${turn.text}`),
  ],
  ["a CSV file with no header", renderLines((turn) => `${turn.seconds},${getLabel(turn)},"${turn.text}"`)],
  [
    "a CSV file with unfamiliar headings",
    `Time,Person,Remark\n${renderLines((turn) => `${turn.seconds},${getLabel(turn)},"${turn.text}"`)}`,
  ],
  [
    "upper-case labels with one space",
    renderLines((turn) => `[${formatOffset(turn)}] ${getLabel(turn).toUpperCase()} ${turn.text}`),
  ],
  [
    "a log with other messages",
    renderLines(
      (turn) =>
        `${formatIso(turn)} | INFO     | bot:on_turn:88 - ${getLabel(turn)}: ${turn.text}\n${formatIso(turn)} | INFO     | bot:run:12 - Queue: empty`,
    ),
  ],
])("reads %s", (_, text) => {
  expect(importLines(text)).toEqual(EXPECTED_LINES);
  expectAgentTimes(text);
});

describe("a header", () => {
  test("gives the id, start, language, origin, duration and pairing keys, and nothing else", () => {
    const header =
      "Call SID: CA12ab\nDate: 2027-01-15 08:00:00\nLanguage: Spanish\nAgent text: generated\nPhone: 555-0142\nDuration: 1m 20s\nRecording: https://example.com/a/b7.mp3?key=secret\n\n";
    const imported = importLog(
      header + renderTranscript(TIMED_LAYOUTS["time first"], ({ seconds }) => formatTimeOfDay(8 * 3600 + seconds)),
    );
    const { events, ...log } = imported.log;
    expect(log).toEqual({
      call_id: "CA12ab",
      t0_utc: "2027-01-15T08:00:00.000Z",
      language: "es",
      agent_text_origin: "generated",
      speech_only: true,
      tags: {},
    });
    expect(events[0].t_ms).toBe(2000);
    expect(imported).toMatchObject({ durationMs: 80_000, pairingKeys: ["CA12ab", "b7.mp3"] });
  });

  test.each(["CALL TRANSCRIPT - Call #01", "Call: 7", "Caller ID: 5550142", "Call ID: unknown"])(
    "%s is not a call id",
    (line) => {
      expect(importLog(`${line}\n${renderDialog()}`).log.call_id).toBeUndefined();
    },
  );

  test.each(["01/02/2027 10:00", "last Tuesday-ish"])("with the date %s gives a caveat", (date) => {
    const { log } = importLog(`Date: ${date}\n${renderDialog()}`);
    expect([log.t0_utc, log.caveats]).toEqual([undefined, [expect.stringContaining(date)]]);
  });

  test("does not take short opening turns", () => {
    expect(
      importLines("Call ID: 9\nAgent: Birch Dental\nCaller: Hello\nAgent: Hi.\nCaller: Bye.\n---\nStatus: done"),
    ).toHaveLength(4);
  });
});

test("keeps a reply's own heading and list, and the turns after it", () => {
  expect(
    importLines(
      "Caller: Go on.\nAgent: Here it is.\n\n**Summary:**\nDate: Friday\nDentist: Dr. Oak\n\nCaller: Thanks.",
    ),
  ).toEqual(["caller: Go on.", "agent: Here it is. Summary: Date: Friday Dentist: Dr. Oak", "caller: Thanks."]);
});

test("keeps an answer that looks like a timestamp", () => {
  expect(importLines("Agent:\nWhat time?\nCaller:\n10:30\nAgent:\nAnd your age?\nCaller:\n42")).toEqual([
    "agent: What time?",
    "caller: 10:30",
    "agent: And your age?",
    "caller: 42",
  ]);
});

test("ignores times of day that have no seconds, with a caveat", () => {
  const { log } = importLog(
    renderLines((turn) => `[3:1${Math.floor(turn.seconds / 60)} PM] ${getLabel(turn)}: ${turn.text}`),
  );
  expect(log.events.map(({ t_ms }) => t_ms)).toEqual(TURNS.map(() => undefined));
  expect(log.caveats).toEqual([expect.stringContaining("were ignored")]);
});

describe.skipIf(!process.env.HEARSAY_SHARED)("the corpus", () => {
  const directory = `${process.env.HEARSAY_SHARED}/corpus`;
  const readSpeech = (path: string) =>
    importEvents(readFileSync(path)).flatMap((event) =>
      event.src === "tool" ? [] : [[event.ch, event.played ?? event.generated ?? event.text]],
    );
  test.each([
    ...globSync(`${directory}/transcript-forms/*`),
    ...globSync(`${directory}/field-cases/{ssml,markdown,audio-tags,annotations,fragments,interim-results}.json`),
  ])("%s gives the baseline's lines", (path) => {
    expect(readSpeech(path)).toEqual(readSpeech(`${directory}/field-cases/baseline.json`));
  });
});
