import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { createWavHeader } from "@/lib/eval/audio/wav";
import { readLog } from "@/lib/importers/read-log";
import { formatBytes } from "@/lib/shared/format";
import { createAccount } from "@/test/browser/fixtures";
import { LOG_WRITERS, loadCallFixture } from "@/test/importers/platform-logs";
import { createZip, setDeclaredSizes } from "@/test/importers/zip";
import { HEARSAY, TestServer } from "@/test/support/server";
import { CHROMIUM_ARGS, chromiumPath } from "../test/support/chromium.mjs";

const HEAP_MB = 256;
const CALLS_TO_IMPORT = 500;

function measureTime<Result>(work: () => Result) {
  const start = performance.now();
  return { result: work(), ms: Math.round(performance.now() - start) };
}

/** One sample's conversation repeated for nearly four hours, in each format. */
function benchmarkParsing() {
  const fixture = loadCallFixture("refill-dose");
  const steps = Array.from({ length: 440 }, (_, round) =>
    fixture.steps.map((step: { id: string; start: number; end: number }) => ({
      ...step,
      id: `${step.id}-${round}`,
      start: step.start + round * 32_000,
      end: step.end + round * 32_000,
    })),
  ).flat();
  const long = { ...fixture, steps, speech: steps.filter((step) => !("tool" in step)) };
  return Object.entries(LOG_WRITERS).map(([format, { write }]) => {
    const bytes = Buffer.from(write(long));
    const { result, ms } = measureTime(() => readLog(bytes, format));
    return { format, size: formatBytes(bytes.length), events: result.log.events.length, ms };
  });
}

async function benchmarkRejection(directory: string) {
  const hours = (count: number) => createWavHeader({ channels: 2, sampleRate: 8000, frames: count * 3600 * 8000 });
  const entries = (count: number, content: Buffer) =>
    createZip(Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.json`, content])));
  const inputs: Record<string, [content: Uint8Array | string, paddedTo?: number]> = {
    "5 hours.wav": [hours(5), 5 * 3600 * 32_000],
    "3 GB.wav": [hours(1), 3 * 2 ** 30],
    "1 GB.json": ["{", 2 ** 30],
    "49 MB of brackets.json": ["[".repeat(49 * 2 ** 20)],
    "49 MB of objects.json": [`[${"{},".repeat(16 * 2 ** 20)}{}]`],
    "600,000 events.json": [JSON.stringify(Array(600_000).fill({ src: "tool" }))],
    "49 MB of lines.txt": ["USER:a\n".repeat(7 * 2 ** 20)],
    "49 MB on one line.txt": ["a ".repeat(24 * 2 ** 20)],
    "49 MB of blank lines.txt": [`a${"\n".repeat(49 * 2 ** 20)}`],
    "49 MB of speech.txt": [`USER: ${"a ".repeat(500)}\n`.repeat(49_000)],
    "49 MB of speech.csv": [`speaker,text\n${`user,${"a ".repeat(500)}\n`.repeat(49_000)}`],
    "199,000 messages.json": [
      JSON.stringify({ id: "c", artifact: { messages: Array(199_000).fill({ role: "user" }) } }),
    ],
    "25,000 entries.zip": [await entries(25_000, Buffer.alloc(0))],
    "6 GB unpacked.zip": [setDeclaredSizes(await createZip({ "a.wav": "x", "b.wav": "x", "c.wav": "x" }), 2e9)],
    "100 MB log.zip": [await entries(1, Buffer.alloc(100 * 2 ** 20))],
  };
  return Object.entries(inputs).map(([name, [content, paddedTo]]) => {
    const path = join(directory, name);
    writeFileSync(path, content);
    if (paddedTo) truncateSync(path, paddedTo);
    const args = [`--max-old-space-size=${HEAP_MB}`, ...HEARSAY, "eval", path];
    const { result, ms } = measureTime(() => spawnSync(process.execPath, args, { encoding: "utf8" }));
    rmSync(path);
    const said = result.stderr.replace(`hearsay: ${path}: `, "").slice(0, 60).trim();
    return { input: name, exit: result.status, ms, said };
  });
}

function writeCalls(directory: string): void {
  mkdirSync(directory);
  for (let index = 0; index < CALLS_TO_IMPORT; index++) {
    writeFileSync(join(directory, `${index}.wav`), Buffer.alloc(2 ** 20, `${index} `));
    writeFileSync(
      join(directory, `${index}.json`),
      LOG_WRITERS.vapi?.write({ ...loadCallFixture("refill-dose"), id: `c${index}` }) ?? "",
    );
  }
}

const startIdleServer = () => new TestServer({ args: ["--workers", "0"] }).start();

async function benchmarkImportCommand(directory: string) {
  const server = await startIdleServer();
  const args = [...HEARSAY, "import", directory, "--url", server.url, "--token", server.token];
  const rows = ["first", "again"].map((run) => {
    const { result, ms } = measureTime(() => spawnSync(process.execPath, args, { encoding: "utf8" }));
    return { run, ms, said: result.stdout.trim() };
  });
  await server.remove();
  return rows;
}

/** Confirms as soon as the page allows, which is before the files have arrived. */
async function benchmarkUploadPage(directory: string) {
  const server = await startIdleServer();
  const browser = await chromium.launch({ executablePath: chromiumPath, args: CHROMIUM_ARGS });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(600_000);
    await createAccount(page, server.adminLink, "Bench Admin");
    const calls = CALLS_TO_IMPORT / 2;
    const files = Array.from({ length: calls }, (_, index) => [`${index}.wav`, `${index}.json`]).flat();
    const start = performance.now();
    const msUntil = (step: Promise<void>) => step.then(() => Math.round(performance.now() - start));
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles(files.map((name) => join(directory, name)));
    const tray = page.getByRole("complementary", { name: "Uploads" });
    return [
      {
        "paired, ms": await msUntil(page.getByRole("button", { name: `Evaluate ${calls} calls` }).click()),
        "first call stored, ms": await msUntil(tray.getByRole("link").first().waitFor()),
        "all stored, ms": await msUntil(tray.getByText(`Evaluating ${calls} calls`).waitFor()),
      },
    ];
  } finally {
    await browser.close();
    await server.remove();
  }
}

export default async function benchmarkImports(): Promise<void> {
  const directory = mkdtempSync(join(tmpdir(), "hearsay-bench-"));
  try {
    console.log("Reading a four-hour call's log");
    console.table(benchmarkParsing());
    console.log(`hearsay eval on input past a limit, with a ${HEAP_MB} MB heap`);
    console.table(await benchmarkRejection(directory));
    writeCalls(join(directory, "calls"));
    console.log(`hearsay import of ${CALLS_TO_IMPORT} calls of 1 MB, with no worker`);
    console.table(await benchmarkImportCommand(join(directory, "calls")));
    console.log(`${CALLS_TO_IMPORT} of those files on the upload page, with no worker`);
    console.table(await benchmarkUploadPage(join(directory, "calls")));
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
