import { expect, test } from "vitest";
import { parseReferenceLines, readSpeechLines } from "@/lib/importers/reference";

const EXPECTED = ["I need fifteen milligrams", "Thank you"];

test.each([
  ["plain lines", "I need fifteen milligrams\n\nThank you\n"],
  ["timestamped lines", "[00:01] I need fifteen milligrams\n[00:05] Thank you"],
  ["labeled text", "Caller: I need fifteen milligrams\nAgent: Done.\nCaller: Thank you"],
  ["CSV", "speaker,text\ncaller,I need fifteen milligrams\nagent,Done.\ncaller,Thank you"],
  ["CSV with no speaker", "start,end,text\n1,2,I need fifteen milligrams\n5,6,Thank you"],
  ["CSV with one column", "text\nI need fifteen milligrams\nThank you"],
  [
    "SRT with no speaker",
    "1\n00:00:01,000 --> 00:00:02,000\nI need fifteen\nmilligrams\n\n2\n00:00:05,000 --> 00:00:06,000\nThank you",
  ],
  [
    "WebVTT",
    "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Caller>I need fifteen milligrams\n\n00:05.000 --> 00:06.000\nThank you",
  ],
  ["JSON with no speaker", JSON.stringify({ segments: EXPECTED.map((text, start) => ({ start, text })) })],
  ["a JSON list of strings", JSON.stringify(EXPECTED)],
  [
    "a call log",
    JSON.stringify({
      events: [{ src: "stt_live", text: "fifty" }, ...EXPECTED.map((text) => ({ src: "reference", text }))],
    }),
  ],
])("%s gives the caller's lines", (_, text) => {
  expect(parseReferenceLines(text).flatMap((line) => (line.ch === "caller" ? [line.text] : []))).toEqual(EXPECTED);
});

test.each([
  "agent\nyes\nagent please\ncustomer service",
  "Yes\nOkay\nYes\nOkay",
  "Agent\nI want an agent\nThank you",
  "One thing: my card\nis lost",
  "text, call, or email\nany time",
  "10:30 works\n5 < 10",
])("every line of %j is speech", (text) => {
  expect(readSpeechLines(text, {}).map((line) => line.text)).toEqual(text.split("\n"));
});

test("a JSON object with one text field is one line", () => {
  expect(readSpeechLines('{"text": "Thank you", "language": "en"}', {})).toEqual([{ text: "Thank you" }]);
});

test("anonymous speakers need no mapping when there is one, or when all are read", () => {
  const text = "Speaker 1: Nice weather\nSpeaker 2: It is";
  const lines = [{ text: "Nice weather" }, { text: "It is" }];
  expect(() => readSpeechLines(text, {})).toThrow("--role");
  expect(readSpeechLines(text, { ignoresRoles: true })).toEqual(lines);
  expect(readSpeechLines(text.replace("2", "1"), {})).toEqual(lines);
});
