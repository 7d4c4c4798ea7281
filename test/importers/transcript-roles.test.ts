import { expect, test } from "vitest";
import { MappingRequiredError } from "@/lib/importers/mapping";
import { EXPECTED_LINES, renderDialog, TURNS } from "./conversation";
import { importLines, importLog } from "./read";

test.each([
  ["Agent", "Patient", false],
  ["Customer Service", "Customer", false],
  ["Agent", "Noor", false],
  ["AI (Receptionist)", "AI (Patient)", false],
  ["Agent under test", "Tester", false],
  ["AGENT", "BOT", true],
  ["Receptionist", "Agent", true],
  ["User", "Patient", true],
  ["Pharmacist", "Customer", true],
  ["System", "User", true],
  ["Bot", "AI", true],
  ["Ava", "Noor", true],
  ["SPEAKER_01", "SPEAKER_00", true],
  ["user", "assistant", true],
  ["Human", "Bot", true],
])("reads %s as the agent beside %s", (agentLabel, callerLabel, isInferred) => {
  const text = renderDialog(agentLabel, callerLabel);
  const { preview, log } = importLog(text);
  expect(importLines(text)).toEqual(EXPECTED_LINES);
  expect(preview.isAmbiguous).toBe(isInferred);
  expect(log.caveats).toEqual(
    isInferred ? [expect.stringContaining(`"${agentLabel}" was read as the agent`)] : undefined,
  );
});

test("never reverses definite labels, or a platform's roles", () => {
  expect(importLines(renderDialog("Caller", "Agent"))[0]).toMatch(/^caller: Thank you/);
  const messages = TURNS.map(({ ch, text }) => ({ role: ch === "agent" ? "user" : "assistant", content: text }));
  expect(importLines({ recording_started_at: 1_800_000_000, messages })[0]).toMatch(/^caller: Thank you/);
  expect(importLines({ messages })).toEqual(EXPECTED_LINES);
});

test.each(["Pharmacist", "Speaker 3", "Tomas"])("leaves out the third speaker %s, with a caveat", (label) => {
  const text = renderDialog().replace("1984.\n", `1984.\n${label}: That is right.\nWe checked.\n`);
  const { log, preview } = importLog(text);
  expect(importLines(text)).toEqual(EXPECTED_LINES);
  expect(log.caveats).toEqual([expect.stringContaining(`1 line labeled "${label}"`)]);
  expect(preview.speakers.at(-1)).toEqual({ label, role: "other", lineCount: 1, sample: "That is right. We checked." });
  expect(importLines(text, { speakers: { [label.toLowerCase()]: "agent" } })).toContain(
    "agent: That is right. We checked.",
  );
});

test("keeps a named caller beside a Reason line", () => {
  const dialog = renderDialog("Agent", "Noor");
  expect(importLines(`Reason: reschedule\n${dialog}`)).toEqual(EXPECTED_LINES);
  expect(importLines(`${dialog}\nReason: hung up`)).toEqual(EXPECTED_LINES);
  expect(importLines("Noor: Hi.\nAgent: I have:\nReason: cleaning\nNoor: Yes.")).toEqual([
    "caller: Hi.",
    "agent: I have: Reason: cleaning",
    "caller: Yes.",
  ]);
});

test("requires a mapping where nothing indicates the roles, and follows it", () => {
  const text = "Call ID: c9\n[0:01] Speaker A: Nice weather.\n[0:04] Speaker B: It is.";
  expect(() => importLog(text)).toThrow(MappingRequiredError);
  expect(() => importLog(text)).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(/"Speaker A", "Speaker B".*--role/),
      details: {
        pairingKeys: ["c9"],
        durationMs: 4000,
        preview: {
          isAmbiguous: true,
          speakers: [expect.objectContaining({ role: null }), expect.objectContaining({ role: null })],
        },
      },
    }),
  );
  const mapping = { speakers: { "speaker a": "caller", unused: "agent" } } as const;
  expect(importLines(text, mapping)).toEqual(["caller: Nice weather.", "agent: It is."]);
  expect(importLog(text, mapping).preview.isAmbiguous).toBe(false);
});

test("a mapping for one label overrules the words, and moves the other label", () => {
  const lines = importLines(renderDialog("assistant", "user"), { speakers: { assistant: "caller" } });
  expect(lines.slice(0, 2).map((line) => line.split(":")[0])).toEqual(["caller", "agent"]);
});
