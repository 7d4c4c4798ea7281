import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { HEARSAY } from "../../support/server";

const directory = mkdtempSync(join(tmpdir(), "hearsay-wer-"));
afterAll(() => rmSync(directory, { recursive: true }));

function runWer(reference: string | Buffer, hypothesis: string, ...options: string[]) {
  const paths = [join(directory, "reference.txt"), join(directory, "hypothesis.txt")];
  writeFileSync(paths[0], reference);
  writeFileSync(paths[1], hypothesis);
  return spawnSync(process.execPath, [...HEARSAY, "wer", ...paths, ...options], { encoding: "utf8" });
}

const REFERENCE = "Hello\nI need fifteen milligrams\nthat is all thank you\n";
const TRANSCRIPT =
  "MODEL: Hi there.\n\u001b[32mUSER:\u001b[0m I need 50 mg.\nMODEL: Done.\nUSER: That's all, thank you!\n";

test("scores the caller's turns against plain lines saved as UTF-16", () => {
  const { status, stdout } = runWer(
    Buffer.from(`\ufeff${REFERENCE.replaceAll("\n", "\r\n")}`, "utf16le"),
    TRANSCRIPT,
    "--json",
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    wer: 0.2,
    mean_sentence_wer: 1.25 / 3,
    substitutions: 1,
    deletions: 1,
    insertions: 0,
    reference_words: 10,
    entity_mismatches: [{ kind: "dose", reference: "fifteen milligrams", hypothesis: "50 mg" }],
  });
});

test("shows the diff, and passes a rate that equals the limit", () => {
  const { status, stdout } = runWer(REFERENCE, TRANSCRIPT, "--max-wer", "20%");
  expect(status).toBe(0);
  expect(stdout).toContain("i need [-15-]{+50+} milligrams");
});

test("gates on the chosen metric", () => {
  const { status, stderr } = runWer(REFERENCE, TRANSCRIPT, "--max-wer", "0.2", "--metric", "mean-sentence");
  expect([status, stderr]).toEqual([1, "The mean-sentence WER is 41.67%, over the limit of 20.00%.\n"]);
});

test("an empty hypothesis scores 100%", () => {
  expect(JSON.parse(runWer(REFERENCE, "", "--json").stdout)).toMatchObject({ wer: 1, mean_sentence_wer: 1 });
});

test.each([
  ["[noise]\n", [], /no words/],
  [REFERENCE, ["--max-wer", "10"], /Write 10% or 0.1/],
])("exits with 2 for reference %j and options %j", (reference, options, cause) => {
  const { status, stderr } = runWer(reference, "hello", ...options);
  expect(status).toBe(2);
  expect(stderr).toMatch(cause);
});

test("scores identical words in a table and in subtitles as 0%, with the roles that --role gives", () => {
  const table = "speaker,text\nAnn,Nice weather\nBob,It is";
  const subtitles = "1\n00:00:01,000 --> 00:00:02,000\nNice weather\n";
  expect(runWer(table, subtitles).stderr).toContain("--role");
  expect(JSON.parse(runWer(table, subtitles, "--role", "Ann=caller", "--json").stdout)).toMatchObject({
    wer: 0,
    reference_words: 2,
  });
});
