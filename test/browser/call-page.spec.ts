import type { Page } from "@playwright/test";
import truth from "../fixtures/sample-truth.json" with { type: "json" };
import { checkScreen, expect, openPage, test } from "./fixtures";
import { getPlaybackState, watchAudio } from "./playback";

const getFlagItems = (page: Page) => page.getByRole("list", { name: "Flags" }).getByRole("listitem");

test.use({ samples: true });

test("the waveform, the timeline and the audio keep in step", async ({ admin: page, server }) => {
  const id = server.idOf("refill-dose");
  const { duration_ms, lines } = truth["refill-dose"];
  const dose = lines.find((line) => "logged" in line);
  await watchAudio(page);
  await openPage(page, `/calls/${id}`);
  const timeline = page.getByRole("region", { name: "Timeline" });
  const lanes = page.locator("[data-lanes]");
  await expect(lanes).toBeVisible();
  await expect(timeline).toContainText("update_rx");
  await expect(page.getByRole("button", { name: /^Response gap of [\d,]+ ms$/ }).first()).toBeVisible();
  await checkScreen(page, "call");

  await test.step("a click on the waveform plays that moment, and the timeline follows", async () => {
    const box = await lanes.boundingBox();
    const target = dose.start_ms + 300;
    await page.mouse.click(box.x + (box.width * target) / duration_ms, box.y + 40);
    await expect.poll(() => getPlaybackState(page)).toMatchObject({ playing: true });
    await page.keyboard.press(" ");
    expect(Math.abs((await getPlaybackState(page)).startedAtMs - target)).toBeLessThan(50);
    await expect(timeline.locator("[aria-current=true]")).toContainText("fifty");
  });

  await test.step("zoomed in, the playhead still stands where the audio is", async () => {
    const whole = (await lanes.boundingBox()).width;
    await page.keyboard.press("+");
    await page.keyboard.press("+");
    await expect.poll(async () => (await lanes.boundingBox()).width).toBeGreaterThan(whole * 3.9);
    const [box, head] = [await lanes.boundingBox(), await page.locator("[data-playhead]").first().boundingBox()];
    expect(Math.abs(((head.x - box.x) / box.width) * duration_ms - (await getPlaybackState(page)).timeMs)).toBeLessThan(
      25,
    );
    await expect(page.locator("[data-playhead]").first()).toBeInViewport();
    await checkScreen(page, "call-zoomed");
  });

  await test.step("the address opens the same moment", async () => {
    const { timeMs } = await getPlaybackState(page);
    await expect(page).toHaveURL(new RegExp(`t=${Math.round(timeMs)}`));
    await openPage(page, page.url());
    await expect.poll(async () => Math.round((await getPlaybackState(page))?.timeMs)).toBe(Math.round(timeMs));
  });

  await test.step("a dragged span loops, at the chosen speed and for one speaker", async () => {
    const box = await lanes.boundingBox();
    await page.mouse.move(box.x + 100, box.y + 40);
    await page.mouse.down();
    await page.mouse.move(box.x + 125, box.y + 40);
    await page.mouse.up();
    for (const key of ["]", "s", "l"]) await page.keyboard.press(key);
    await expect.poll(async () => (await getPlaybackState(page)).seeks).toBeGreaterThan(3);
    const { timeMs, rate } = await getPlaybackState(page);
    expect(timeMs).toBeLessThan((130 / box.width) * duration_ms);
    expect(rate).toBe(1.25);
    await expect(page.getByRole("group", { name: "Listen to" }).getByRole("button", { pressed: true })).toHaveText(
      "Caller",
    );
    await page.keyboard.press(" ");
  });

  await test.step("a verdict can be taken back", async () => {
    await page.keyboard.press("x");
    await expect(getFlagItems(page).first()).toContainText("Rejected");
    await page.keyboard.press("z");
    await expect(getFlagItems(page).first()).not.toContainText("Rejected");
  });

  await page.getByRole("tab", { name: "Turns" }).click();
  await page.getByRole("tab", { name: "Measurements" }).click();
  await expect(page.getByRole("row", { name: /Response gap/ })).toContainText(/\d ms/);
  await checkScreen(page, "call-measurements");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next flag");
  await checkScreen(page, "call-keys");
});

test("a threshold change reflags, and swapping channels evaluates again", async ({ admin: page, server }) => {
  const id = server.idOf("clean-refill");
  await openPage(page, "/settings/thresholds");
  await page.locator("#slow_response_ms").fill("300");
  await checkScreen(page, "thresholds");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Stored calls are being flagged again")).toBeVisible();
  await openPage(page, `/calls/${id}`);
  await expect(getFlagItems(page).first()).toContainText("Slow response");
  expect(server.output).not.toContain(`"evaluated"`);

  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Swap caller and agent" }).click();
  await expect(page.getByRole("status").filter({ hasText: "Signal" })).toBeVisible();
  expect((await server.settled(id)).report.caller_channel).toBe(1);
});
