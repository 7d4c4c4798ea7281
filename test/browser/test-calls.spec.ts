import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { encodeWav } from "@/lib/eval/audio/wav";
import { getDurationMs } from "@/lib/eval/span";
import { getCallLog } from "@/lib/features/calls/queries/calls";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { labelFlag } from "@/lib/features/review/label";
import { regressionCases } from "@/lib/features/suites/schema";
import { computePcmRms, toPcmSamples } from "@/lib/features/test-calls/live/pcm";
import { getDatabase } from "@/lib/server/db/client";
import { type GeminiLiveMock, MOCK_LIVE_API_KEY, startGeminiLiveMock } from "../mocks/gemini-live";
import { CHROMIUM_ARGS, chromiumPath } from "../support/chromium.mjs";
import { allowGemini } from "../test-calls/allow-gemini";
import { loadLines } from "../test-calls/lines";
import { test as base, checkScreen, expect, openPage } from "./fixtures";

const lines = await loadLines();

const test = base.extend<{ gemini: GeminiLiveMock }>({
  // Chromium's microphone is a file. Its second line follows the first reply, and its third cuts into the second.
  launchOptions: [
    async ({ playwright: _playwright }, provide) => {
      const directory = mkdtempSync(join(tmpdir(), "hearsay-microphone-"));
      const microphone = new Int16Array(24_000 * 16);
      microphone.set(lines.hello.samples, 2000 * 16);
      microphone.set(lines.spelling.samples, 9600 * 16);
      microphone.set(lines.forYears.samples, 14_600 * 16);
      writeFileSync(join(directory, "microphone.wav"), encodeWav([microphone], 16_000));
      const fakeMicrophone = [
        "--use-fake-device-for-media-stream",
        `--use-file-for-fake-audio-capture=${join(directory, "microphone.wav")}%noloop`,
        "--deny-permission-prompts",
      ];
      await provide({ executablePath: chromiumPath, args: [...CHROMIUM_ARGS, ...fakeMicrophone] });
      rmSync(directory, { recursive: true });
    },
    { scope: "worker" },
  ],
  gemini: async ({ context }, provide) => {
    const standIn = await startGeminiLiveMock({
      delayMs: 800,
      turns: [
        { heard: lines.hello.text, responseSchema: lines.askToSpell, fault: "drop-after-reply" },
        { heard: lines.spelling.text, responseSchema: lines.notFound },
        { heard: lines.forYears.text, responseSchema: lines.transfer },
      ],
    });
    await provide(standIn);
    await context.close();
    await standIn.close();
  },
});

const getButton = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test("a call is held, interrupted, resumed and evaluated", async ({ server, gemini, admin: page, context }) => {
  await openPage(page, "/test-calls");
  await expect(page.getByText("Test calls are off")).toBeVisible();
  await expect(getButton(page, "Call")).toBeDisabled();

  server.inside(() => allowGemini(gemini.url));
  await openPage(page, "/test-calls");
  await getButton(page, "Call").click();
  await expect(page.getByText("The microphone was refused")).toBeVisible();
  await context.grantPermissions(["microphone"]);
  gemini.quotaUsedUp = true;
  await getButton(page, "Call").click();
  await expect(page.getByText("quota for this key is used up")).toBeVisible();
  await checkScreen(page, "talk-quota");
  gemini.quotaUsedUp = false;

  await page.evaluate(() => {
    const { stop } = AudioBufferSourceNode.prototype;
    globalThis.stoppedSeconds = 0;
    AudioBufferSourceNode.prototype.stop = function () {
      globalThis.stoppedSeconds += this.buffer.duration;
      stop.call(this);
    };
  });
  await page.keyboard.press("c");
  const captions = page.getByRole("region", { name: "Captions" });
  await expect(captions).toContainText(lines.hello.text);
  await expect(page.getByRole("meter", { name: "Agent level" })).not.toHaveAttribute("aria-valuenow", "-60");
  await expect(page.getByText("1 reconnection")).toBeVisible();
  await expect(captions).toContainText(lines.forYears.text);
  await expect(captions.locator("s")).toContainText("pharmacy before?");
  // The tail was taken from the loudspeaker too, and not only from the recording.
  expect(await page.evaluate(() => globalThis.stoppedSeconds)).toBeGreaterThan(1);
  await expect(captions.locator("p").last().locator("span")).toBeEmpty();
  await checkScreen(page, "talk-live");
  await getButton(page, "Hang up").click();
  await page.waitForURL(/\/calls\/\d+/);

  // One short-lived token served both connections, and the second took up the first's session.
  expect(gemini.connections.map(({ setup }) => Boolean(setup.sessionResumption.handle))).toEqual([false, true]);
  for (const { credential } of gemini.connections) expect(credential).toMatch(/^auth_tokens\//);
  expect(await page.content()).not.toContain(MOCK_LIVE_API_KEY);

  const id = Number(/calls\/(\d+)/.exec(page.url())[1]);
  const { report } = await server.settled(id);
  await expect(page.getByText("alex-v1").first()).toBeVisible();
  await expect(page.locator("del").last()).toContainText("before");
  const gaps = report.response_gaps.map(getDurationMs);
  expect(gaps).toHaveLength(3);
  // A busy machine can only lengthen a gap, so the shortest is the measurement.
  expect(Math.abs(Math.min(...gaps) - 800)).toBeLessThan(100);
  expect(report.overlaps.map(({ kind }) => kind)).toEqual(["barge-in"]);

  const [, cut, next] = server.inside(() => getCallLog(id)).events.filter(({ src }) => src === "agent_text");
  const tail = await page.request.get(
    `/api/calls/${id}/clip?ch=agent&start_ms=${cut.end_ms + 10}&end_ms=${next.t_ms - 10}`,
  );
  expect(cut.end_ms - cut.t_ms).toBeLessThan(lines.notFound.samples.length / 24 - 1000);
  expect(computePcmRms(toPcmSamples((await tail.body()).subarray(44)))).toBe(0);
});

test.describe("with no workers", () => {
  test.use({ serverOptions: { args: ["--workers", "0"] }, permissions: ["microphone"] });

  test("a closed tab keeps its call, under the release that was saved", async ({
    server,
    gemini,
    admin: page,
    context,
  }) => {
    server.inside(() => allowGemini(gemini.url));
    await openPage(page, "/test-calls/agents");
    await page.getByLabel("Silence duration").fill("400");
    await getButton(page, "Add tool").click();
    await page.getByLabel("Tool name").fill("find_patient");
    await page.getByLabel("Result (JSON)").fill("{found");
    await getButton(page, "Save as v2").click();
    await expect(page.getByText("find_patient's result is not valid")).toBeVisible();
    await checkScreen(page, "agents-tool");
    await page.getByLabel("Result (JSON)").fill('{"found": false}');
    await getButton(page, "Save as v2").click();
    await expect(getButton(page, "Save as v3")).toBeVisible();

    const tab = await context.newPage();
    await openPage(tab, "/test-calls");
    await getButton(tab, "Call").click();
    await expect(tab.getByText(lines.askToSpell.text)).toBeVisible();
    await tab.waitForResponse((response) => response.request().postData()?.includes(lines.askToSpell.text));
    await tab.close();
    expect(gemini.connections[0].setup).toMatchObject({
      realtimeInputConfig: { automaticActivityDetection: { silenceDurationMs: 400 } },
      tools: [{ functionDeclarations: [{ name: "find_patient" }] }],
    });
    // On a machine too busy for the closing tab's beacon, the server files the call after a minute.
    await expect
      .poll(() => server.inside(() => getCallLog(1)), { timeout: 90_000 })
      .toMatchObject({
        tags: { release: "alex-v2" },
        events: [{ text: lines.hello.text }, { generated: lines.askToSpell.text }],
      });
  });
});

test.describe("with the samples", () => {
  test.use({ samples: true, permissions: ["microphone"] });

  test("a scenario fails when its spelled name is misheard, and passes when it is not", async ({
    server,
    gemini,
    admin: page,
  }) => {
    server.inside(() => allowGemini(gemini.url));
    server.inside(() => {
      const { id } = listCallFlags(server.idOf("spelled-name")).find(({ kind }) => kind === "misheard-entity");
      labelFlag(id, { verdict: "confirmed" }, { rater: "Test" });
      getDatabase().insert(regressionCases).values({ suite: "Names", flagId: id }).run();
    });
    await openPage(page, "/test-calls/scenarios");
    await page.getByRole("link", { name: "New scenario" }).click();
    await page.getByLabel("Name").fill("Spelled surname");
    await page.locator("form input[type=file]").setInputFiles([
      { name: "name.wav", mimeType: "audio/wav", buffer: Buffer.from(encodeWav([lines.spelling.samples], 16_000)) },
      { name: "notes.wav", mimeType: "audio/wav", buffer: Buffer.from("not audio") },
    ]);
    await expect(page.getByText("notes.wav: ")).toBeVisible();
    await page.getByLabel("Barge in after").fill("900");
    await getButton(page, "Record a turn").click();
    await getButton(page, "Stop recording").click({ delay: 2400 });
    await expect(page.getByRole("group", { name: "Turn 2" })).toBeVisible();
    await getButton(page, "Take from a failure").click();
    await expect(page.getByText("Regression suite: Names")).toBeVisible();
    await checkScreen(page, "scenario-picker");
    await page.getByRole("button", { name: /Misheard entity/ }).click();
    await expect(page.getByLabel("True text").nth(2)).toHaveValue(lines.spelling.text);
    await checkScreen(page, "scenario-editor");
    await getButton(page, "Remove turn").first().click();
    await getButton(page, "Remove turn").first().click();
    await getButton(page, "Save scenario").click();

    const runs = page.getByRole("article");
    for (const [index, heard] of ["Yes, it's spelled N-A-Y.", "Yes, it's spelled M-A-Y."].entries()) {
      gemini.script.turns = [{ heard, responseSchema: lines.askToSpell }];
      await getButton(page, "Run suite").click();
      await expect(runs).toHaveCount(index + 1);
      await expect.poll(() => gemini.connections[index]?.agent.heardMs.length).toBe(1);
    }
    await expect(runs.getByRole("status")).toHaveText(["1 of 1 passed", "0 of 1 passed"], { timeout: 120_000 });
    await expect(runs.last()).toContainText("N-A-Y");
    await checkScreen(page, "scenarios");
  });
});
