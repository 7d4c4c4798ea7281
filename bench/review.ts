import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { formatCount } from "@/lib/shared/format";
import { computeQuantile } from "@/lib/stats/quantile";
import { joinAs } from "@/test/support/actions";
import { TestServer } from "@/test/support/server";
import { CHROMIUM_ARGS, chromiumPath } from "../test/support/chromium.mjs";
import { ensureLargeDataDirectory } from "./support/large-data";
import { MARK_MS, writeTwoHourCall } from "./support/two-hour-call";

const KEYPRESSES = 100;
/** Far shorter than a real review, so prefetching has little time. */
const DWELL_MS = 250;

async function runInBrowser(server: TestServer, work: (page: Page) => Promise<void>) {
  const browser = await chromium.launch({ executablePath: chromiumPath, args: CHROMIUM_ARGS });
  try {
    await server.start();
    const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1280, height: 720 } });
    const [name, value] = (await joinAs(server, "reviewer")).split("=");
    await page.context().addCookies([{ name, value, url: server.url }]);
    await page.addInitScript(`
      window.delays = [];
      addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp), true);
      window.Audio = class extends Audio {
        constructor() {
          super();
          this.addEventListener("playing", () => window.pressedAt && delays.push(performance.now() - pressedAt));
        }
        play() {
          window.startedAtMs = this.currentTime * 1000;
          return super.play();
        }
      };`);
    await work(page);
  } finally {
    await browser.close();
    await server.remove();
  }
}

async function queueSpeed(page: Page) {
  await page.goto("/review");
  await page.getByRole("article", { name: "Clip" }).waitFor();
  for (let press = 1; press <= KEYPRESSES; press++) {
    await page.waitForTimeout(DWELL_MS);
    await page.keyboard.press("c");
    await page.waitForFunction((count) => window.delays.length >= count, press);
  }
  const delays: number[] = await page.evaluate(() => window.delays);
  const [p50, p95] = [0.5, 0.95].map((q) => Math.round(computeQuantile(delays, q)));
  console.log(`Keypress to next clip playing, 100,000 flags: p50 ${p50} ms, p95 ${p95} ms`);
}

/** The page's x of the first loud bar in the caller's lane after a stretch of silence. */
function findMarkPosition(page: Page) {
  return page
    .locator("[part~=canvases] > div")
    .first()
    .locator("canvas")
    .evaluateAll((canvases) => {
      const edges = canvases.flatMap((canvas) => {
        const row = canvas.getContext("2d").getImageData(0, Math.round(canvas.height * 0.2), canvas.width, 1).data;
        const first = row.findIndex((value, index) => index % 4 === 3 && value > 0);
        return first < 0 ? [] : [canvas.getBoundingClientRect().left + (first - 3) / 4];
      });
      return edges.find((x) => x > 200 && x < innerWidth);
    });
}

async function benchmarkLongCallPage(page: Page, callId: number) {
  await page.goto("/calls");
  const start = performance.now();
  await page.goto(`/calls/${callId}?t=${MARK_MS - 500}`);
  await page.locator("[data-lanes]").waitFor();
  await page.locator("canvas").first().waitFor();
  await page.getByRole("region", { name: "Timeline" }).getByRole("button").first().waitFor();
  const usableMs = performance.now() - start;

  for (let step = 0; step < 7; step++) await page.keyboard.press("+");
  await page.waitForTimeout(1000);
  await page.mouse.click(await findMarkPosition(page), (await page.locator("[data-lanes]").boundingBox()).y + 45);
  const errorMs = Math.abs((await page.evaluate(() => window.startedAtMs)) - MARK_MS);

  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const [whole, own] = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"))
    .map((status) =>
      ["VmHWM", "RssFile"].map((name) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) / 1024),
    )
    .map(([peak, code]) => [peak, peak - code])
    .reduce((most, next) => (next[0] > most[0] ? next : most));
  console.log(`A 2-hour call's page: usable in ${formatCount(usableMs)} ms`);
  console.log(`Its tab peaks at ${formatCount(own)} MB, or ${formatCount(whole)} MB with Chromium's own shared code`);
  console.log(`A click on the mark drawn at 1:59:00 plays from ${formatCount(errorMs)} ms away`);
}

export default async function benchmarkReview() {
  const large = mkdtempSync(join(tmpdir(), "hearsay-bench-"));
  cpSync(await ensureLargeDataDirectory(), large, { recursive: true });
  await runInBrowser(new TestServer({ args: ["--workers", "0"] }, large), queueSpeed);

  const server = new TestServer();
  await runInBrowser(server, async (page) => {
    const files = await writeTwoHourCall(server.data);
    const start = performance.now();
    const id = await server.evaluated(files);
    console.log(
      `A 2-hour call, uploaded and evaluated in every local layer: ${formatCount((performance.now() - start) / 1000)} s`,
    );
    await benchmarkLongCallPage(page, id);
  });
}
