import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { updateCall } from "@/lib/features/calls/queries/calls";
import { DAY_MS } from "@/lib/features/trends/period";
import { runInTransaction } from "@/lib/server/db/transaction";
import { createSeededRandom } from "@/lib/stats/random";
import truth from "../fixtures/sample-truth.json" with { type: "json" };
import { storeSynthetic } from "../support/store-synthetic";
import { createSyntheticCall } from "../support/synthetic-call";
import { checkScreen, expect, openPage, test } from "./fixtures";
import { getPlaybackState, watchAudio } from "./playback";

test.use({ samples: true, serverOptions: { args: ["--workers", "0"] }, timezoneId: "America/New_York" });

async function readDownload(page: Page, name: string) {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name }).click();
  return readFileSync(await (await download).path());
}

test("a spike on a chart leads to the clip behind it", async ({ admin: page, server }) => {
  const slow = server.idOf("inhaler-stock");
  await watchAudio(page);
  await openPage(page, "/trends?range=all&step=day");
  await expect(page.getByText("These are the sample calls.")).toBeVisible();
  await expect(page.getByLabel("Headline figures")).toContainText(/turns in 12 calls/);
  await expect(page.getByText("v1.5 is worse than v1.4")).toBeVisible();
  await checkScreen(page, "trends");

  const chart = page.getByRole("region", { name: "Response gap" });
  const spike = await chart
    .locator(".recharts-line-curve")
    .last()
    .evaluate((line: SVGPathElement) => {
      const points = [...line.getAttribute("d").matchAll(/[ML]([\d.]+),([\d.]+)/g)];
      const [, x, y] = points.sort((a, b) => Number(a[2]) - Number(b[2]))[0];
      const { left, top } = line.ownerSVGElement.getBoundingClientRect();
      return { x: left + Number(x), y: top + Number(y) + 2 };
    });
  await page.mouse.move(spike.x, spike.y);
  await expect(chart.getByRole("status")).toContainText(/p95[\d,]+ ms.*\d turns in 1 call/);
  await checkScreen(page, "trends-tooltip");
  await page.mouse.click(spike.x, spike.y);

  const clip = page.waitForResponse(new RegExp(`/api/calls/${slow}/clip`));
  await page.getByRole("button", { name: "Play the clip from inhaler-stock" }).click();
  await expect.poll(() => getPlaybackState(page)).toMatchObject({ playing: true });
  const heard = new URL((await clip).url()).searchParams;
  const fault = truth["inhaler-stock"].faults.find(({ kind }) => kind === "slow-response");
  expect(Number(heard.get("start_ms"))).toBeLessThan(fault.start_ms);
  expect(Number(heard.get("end_ms"))).toBeGreaterThan(fault.end_ms);
  await checkScreen(page, "trends-point");

  await test.step("the point's calls open in the list, which exports them", async () => {
    await page.getByRole("link", { name: "Open in Calls" }).click();
    await expect(page.getByRole("row")).toHaveCount(2);
    const csv = String(await readDownload(page, "Export CSV")).trim();
    expect(csv.split("\r\n")).toEqual([
      expect.stringContaining("tag:release"),
      expect.stringContaining("inhaler-stock"),
    ]);
    await page.goBack();
  });

  await test.step("a split lives in the address, and the keyboard opens a point", async () => {
    await page.getByLabel("Split by").selectOption("release");
    await expect(page).toHaveURL(/split=release/);
    await expect(chart.getByRole("listitem")).toHaveText(["v1.4", "v1.5"]);
    await chart.getByRole("application").focus();
    await expect(chart.getByRole("status")).toContainText("v1.4");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
    await page.keyboard.press("Escape");
    expect(String(await readDownload(page, "Export Response gap as CSV"))).toMatch(
      /T00:00:00-05:00,v1\.5,gap_p50,ms,\d/,
    );
  });

  await test.step("with no references, the WER chart shows disagreement and offers a transcription session", async () => {
    await openPage(page, `/trends?from=${Date.parse("2026-12-02T05:00Z")}&to=${Date.parse("2026-12-03T05:00Z")}`);
    const words = page.getByRole("region", { name: "Transcription" });
    await expect(words).toContainText("this is disagreement, not WER");
    await checkScreen(page, "trends-no-references");
    await words.getByRole("link", { name: "Transcribe a sample" }).click();
    await expect(page).toHaveURL(/calibration\/new\?target=transcription/);
    await openPage(page, "/trends");
  });

  await test.step("the slower release is called worse, and a confusion plays", async () => {
    await page.getByRole("link", { name: "Details" }).click();
    await expect(page.getByRole("row", { name: /^Response gap p50/ })).toContainText("Worse");
    await checkScreen(page, "compare");
    await page
      .getByRole("row", { name: /^Response gap p50/ })
      .getByRole("button")
      .last()
      .click();
    await expect(page.getByRole("dialog").getByRole("listitem").first()).toContainText("inhaler-stock");
    await page.keyboard.press("Escape");
    await page
      .getByRole("row", { name: /fifty.*(fifteen|15)/ })
      .getByRole("button", { name: /^Play/ })
      .click();
    await expect.poll(() => getPlaybackState(page)).toMatchObject({ playing: true });
    await checkScreen(page, "compare-confusions");
  });

  await test.step("a confirmed failure joins a suite in one click, and exports for the gate", async () => {
    await openPage(page, `/calls/${slow}`);
    await page.getByRole("button", { name: "Confirm" }).click();
    await page.getByRole("button", { name: "Add to regression suite" }).click();
    await expect(page.getByText("In regression suite Regressions")).toBeVisible();
    await checkScreen(page, "suite-added");
    await openPage(page, "/trends/suites");
    await checkScreen(page, "suites");
    expect(Object.keys(unzipSync(await readDownload(page, "Export for the gate")))).toEqual([
      "regressions/hearsay-gate.yaml",
      `regressions/inhaler-stock-${slow}.wav`,
      `regressions/inhaler-stock-${slow}.json`,
    ]);
  });
});

test("a slowdown in real calls shows at once, and its alert is posted", async ({ admin: page, server }) => {
  const random = createSeededRandom("slowdown");
  server.inside(() =>
    runInTransaction(() => {
      for (let day = 0; day < 14; day++) {
        for (let call = 0; call < 5; call++) {
          const made = createSyntheticCall(random, { slowerMs: day < 7 ? 600 : 0 });
          storeSynthetic(made, { startedAt: Date.now() - day * DAY_MS, tags: { release: day < 7 ? "v8" : "v7" } });
        }
      }
    }),
  );
  const posts = [];
  const slack = createServer(async (request, response) => response.end(String(posts.push(await json(request)))));
  await once(slack.listen(0, "127.0.0.1"), "listening");

  await openPage(page, "/settings/alerts");
  await page.getByLabel("Webhook address").fill(`http://127.0.0.1:${slack.address().port}/services/secret`);
  await page.getByRole("button", { name: "Save webhook" }).click();
  await expect(page.getByText("Posting to")).toBeVisible();
  await page.getByRole("button", { name: "New alert" }).click();
  await page.getByLabel("Metric").selectOption("gap_p50");
  await page.getByLabel("Alert above").fill("1200");
  await page.getByLabel("Over the last").selectOption("168");
  await checkScreen(page, "alert-new");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByText("Firing")).toBeVisible();
  await expect.poll(() => posts).toEqual([{ text: expect.stringContaining(`<${server.url}/trends?`) }]);
  slack.close();
  await openPage(page, "/settings/alerts");
  expect(await page.content()).not.toContain("services/secret");
  await checkScreen(page, "alerts");

  await page.getByRole("link", { name: "1 alert" }).click();
  await page.getByLabel("Period").selectOption("7d");
  await expect(page.getByText(/The last 7 days were worse than the 7 days before on Response gap p50/)).toBeVisible();
  await expect(page.getByText(/passed its limit/)).toBeVisible();
  await expect(page.getByLabel("Headline figures")).toContainText("350 turns in 35 calls");
  await checkScreen(page, "trends-worse");
  await page.getByRole("button", { name: "Response gap p50", exact: true }).first().click();
  await expect(page.getByRole("dialog", { name: "Response gap p50, the last 7 days" })).toContainText(
    "The worst 25 of 35 calls",
  );

  server.inside(() => updateCall(server.idOf("flu-shot"), { origin: "real", startedAt: Date.now() }));
  await page.reload();
  await expect(page.getByLabel("Headline figures")).toContainText("turns in 36 calls");
});
