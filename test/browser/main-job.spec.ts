import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { getModelsDirectory } from "@/lib/eval/models/store";
import { DNSMOS } from "@/lib/eval/quality/model";
import truth from "../fixtures/sample-truth.json" with { type: "json" };
import { getSamplePaths } from "../support/server";
import { checkScreen, expect, openPage, PASSWORD, test, toEmail } from "./fixtures";
import { getPlaybackState, watchAudio } from "./playback";

async function uploadAndOpen(page: Page, sample: string) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upload", exact: true }).click();
  await (await chooser).setFiles(Object.values(getSamplePaths(sample)));
  await page.getByRole("button", { name: "Evaluate 1 call" }).click();
  await page.getByRole("table").getByRole("link", { name: sample }).click();
}

test("upload a call, hear the misheard dose, confirm it, and find the verdict after a restart", async ({
  admin: page,
  server,
}) => {
  await watchAudio(page);
  await openPage(page, "/calls");
  await uploadAndOpen(page, "refill-dose");

  const flag = page.getByRole("list", { name: "Flags" }).getByRole("listitem");
  await expect(flag).toContainText(/says fifty.*audio says fifteen.*update_rx used 50/, { timeout: 200_000 });
  await flag.getByRole("button", { name: /Misheard entity/ }).click();
  const dose = truth["refill-dose"].lines.find((line) => "logged" in line);
  await expect.poll(() => getPlaybackState(page)).toMatchObject({ playing: true });
  const { startedAtMs } = await getPlaybackState(page);
  expect(startedAtMs).toBeGreaterThan(dose.start_ms - 1000);
  expect(startedAtMs).toBeLessThan(dose.end_ms);

  await page.keyboard.press("c");
  await page.keyboard.press("n");
  await page.keyboard.type("Clearly fifteen");
  await page.keyboard.press("Enter");
  const stored = async () => JSON.stringify(await (await server.api("/api/v1/flags")).json());
  await expect.poll(stored).toContain("Clearly fifteen");

  await server.stop("SIGKILL");
  await server.start();
  expect(server.adminLink).toBe("");
  await page.context().clearCookies();
  await openPage(page, page.url());
  await checkScreen(page, "sign-in");
  await page.getByLabel("Email").fill(toEmail("Test Admin"));
  await page.getByLabel("Password").fill("not the password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("do not match")).toBeVisible();
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");

  await expect(flag).toContainText("Confirmed");
  await expect(flag).toContainText("Test Admin");
  await expect(flag.getByLabel("Note")).toHaveValue("Clearly fifteen");
  await checkScreen(page, "call-confirmed");
});

test.describe("with no route to the model hub", () => {
  test.use({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    serverOptions: async ({}, provide) => {
      const deadEnd = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
      await once(deadEnd, "listening");
      const models = mkdtempSync(join(tmpdir(), "hearsay-test-"));
      // DNSMOS does not come from the hub.
      symlinkSync(join(getModelsDirectory(), DNSMOS.id), join(models, DNSMOS.id));
      const address = `http://127.0.0.1:${deadEnd.address().port}`;
      await provide({ env: { HEARSAY_MODELS: models, HF_ENDPOINT: address } });
      deadEnd.close();
      rmSync(models, { recursive: true });
    },
  });

  test("signal results appear, and the words layer says how to supply its model", async ({ admin: page }) => {
    await uploadAndOpen(page, "balance-due");
    await expect(page.getByText(/Words were not measured.*could not be downloaded.*HEARSAY_MODELS/)).toBeVisible({
      timeout: 120_000,
    });
    await expect(page.getByRole("button", { name: /^Response gap of/ }).first()).toBeVisible();
    await checkScreen(page, "call-no-model");
  });
});
