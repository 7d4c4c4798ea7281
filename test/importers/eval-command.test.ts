import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { encodeWav } from "@/lib/eval/audio/wav";
import { HEARSAY } from "../support/server";

const root = mkdtempSync(join(tmpdir(), "hearsay-eval-"));
afterAll(() => rmSync(root, { recursive: true }));

function runEvalCommand(...args: string[]) {
  const run = spawnSync(process.execPath, [...HEARSAY, "eval", "--layers", "signal", ...args], { encoding: "utf8" });
  const reports = args.includes("--json")
    ? run.stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    : [];
  return { ...run, reports };
}

const getFlagKinds = ({ flags }) => flags.map(({ kind }) => kind);

test("pairs a recording with its log, and exits with 1 for a --fail-on flag", () => {
  const { status, stdout, stderr } = runEvalCommand("samples/inhaler-stock.ogg", "--fail-on", "slow-response,echo");
  expect(stdout).toMatch(/^inhaler-stock {2}0:\d\d, \d flags\n/);
  expect(stdout).toMatch(/slow-response .*(tool|check_stock)/);
  expect(stderr).toBe("Failed: samples/inhaler-stock.ogg: 1 slow-response flag\n");
  expect(status).toBe(1);
});

test("--fail-on passes a clean call, and fails a kind that was not measured", () => {
  expect(runEvalCommand("samples/flu-shot.json", "--fail-on", "slow-response").status).toBe(0);
  const { status, stderr } = runEvalCommand("samples/flu-shot.ogg", "--fail-on", "misheard-entity");
  expect(stderr).toContain("misheard-entity was not measured");
  expect(status).toBe(1);
});

test("reports a directory's invalid files and evaluates the others", async () => {
  const directory = join(root, "mixed");
  mkdirSync(join(directory, "split"), { recursive: true });
  const { channels, sampleRate } = await decodeRecording({ path: "samples/delivery-address.ogg" });
  writeFileSync(join(directory, "split", "x.caller.wav"), encodeWav([channels[0].samples], sampleRate));
  writeFileSync(join(directory, "split", "x.agent.wav"), encodeWav([channels[1].samples], sampleRate));
  writeFileSync(join(directory, "broken.wav"), "not audio");
  writeFileSync(join(directory, "labels.json"), "{}");
  copyFileSync("samples/flu-shot.ogg", join(directory, "bad-log.ogg"));
  writeFileSync(join(directory, "bad-log.json"), "{");

  const { status, stderr, reports } = runEvalCommand(
    directory,
    join(root, "absent.wav"),
    "--json",
    "--fail-on",
    "talk-over",
  );
  expect(reports.map((report) => [report.call_id, getFlagKinds(report)])).toEqual([["x", ["talk-over"]]]);
  expect(stderr).toContain("absent.wav: There is no such file or folder.");
  expect(stderr).toContain("broken.wav: The file is not WAV");
  expect(stderr).toContain("bad-log.json: It is not valid JSON");
  expect(stderr).toMatch(/^Left out .*labels\.json/m);
  expect(status).toBe(2);
});

test("a directory's unreadable recordings exit with 2, and ambiguous logs are listed", () => {
  const directory = mkdtempSync(join(root, "unread-"));
  copyFileSync("samples/flu-shot.ogg", join(directory, "renewal.ogg"));
  for (const name of ["renewal_20270105.txt", "renewal_20270106.txt"])
    writeFileSync(join(directory, name), "USER: Hello");
  for (const name of ["a.pcm", "b.mov", "notes.md", "LICENSE"]) writeFileSync(join(directory, name), "Nothing of use.");

  const { status, stderr, reports } = runEvalCommand(directory, "--json");
  expect(reports).toMatchObject([{ call_id: "renewal" }]);
  expect(stderr).toMatch(/a\.pcm: .*ffmpeg/);
  expect(stderr).toContain("b.mov: The file is not");
  expect(stderr).toMatch(/renewal\.ogg .*20270105\.txt.*20270106\.txt.*--log/);
  expect(stderr.match(/^.*(notes\.md|LICENSE).*$/gm)).toEqual([expect.stringContaining("Left out 2 files")]);
  expect(status).toBe(2);
});

test("--role and --field map a transcript that cannot be read without them", () => {
  const log = join(root, "unmapped.json");
  const turns = [
    { bird: "Gull", call: "Good morning.", note: "x" },
    { bird: "Tern", call: "Hello there.", note: "y" },
  ];
  writeFileSync(log, JSON.stringify(turns));
  const args = ["samples/flu-shot.ogg", "--log", log, "--json"];
  expect(runEvalCommand(...args)).toMatchObject({ status: 2, reports: [] });
  const mapping = ["--role", "Gull=agent", "--role", "tern=caller", "--field", "speaker=bird", "--field", "text=call"];
  expect(runEvalCommand(...args, ...mapping)).toMatchObject({ status: 0, reports: [{ call_id: "flu-shot" }] });
});

test("--log and --caller-channel override pairing and channel detection", () => {
  const log = join(root, "other.json");
  writeFileSync(log, JSON.stringify({ call_id: "given", events: [] }));
  const { reports } = runEvalCommand("samples/flu-shot.ogg", "--log", log, "--caller-channel", "1", "--json");
  expect(reports).toMatchObject([{ call_id: "given", caller_channel: 1 }]);
});

test.each([
  [["samples", "--log", "samples/flu-shot.json"], "--log is for one recording"],
  [["samples", "--layers", "vibes"], "signal, quality, words, judges"],
  [["samples", "--role", "Gull=bird"], "LABEL=caller|agent|other"],
  [["samples", "--language", "Spanish"], "language tag"],
  [["drizzle"], "No recording was found"],
])("%j exits with 2", (args, cause) => {
  expect(runEvalCommand(...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});
