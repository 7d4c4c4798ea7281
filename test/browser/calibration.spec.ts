import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { listSessionItems } from "@/lib/features/calibration/queries/sessions";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { findCall } from "@/lib/features/calls/queries/calls";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { loadProviderView, saveProviderSettings } from "@/lib/features/evaluation/provider-settings";
import { judgeCalls } from "@/lib/features/judges/bulk";
import { labelFlag } from "@/lib/features/review/label";
import { getConnection } from "@/lib/server/db/client";
import { startJudgeMock } from "../mocks/judge-models";
import { hasSampleQuality } from "../support/sample-data";
import { HEARSAY } from "../support/server";
import { checkScreen, expect, openPage, test } from "./fixtures";
import { getPlaybackState, watchAudio } from "./playback";

test.use({ samples: true, serverOptions: { args: ["--workers", "0"] } });

const getButton = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const getLink = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
const getMetric = (page: Page, name: string) => page.locator("dt").getByText(name, { exact: true }).locator("..");

async function planSession(page: Page, target: string, size: number, raters: string[]) {
  await openPage(page, `/calibration/new?target=${target}`);
  await page.getByLabel("Items", { exact: true }).fill(String(size));
  await page.getByLabel("Stratify by").selectOption("none");
  // With one seed, a small session would draw only turns that a larger one shows too.
  await page.getByLabel("Seed").fill(String(size));
  for (const rater of raters) await page.getByLabel(rater).check();
  await getButton(page, "Start session").click();
  await page.waitForURL(/calibration\/\d+$/);
  return Number(page.url().split("/").at(-1));
}

/** Waits for each clip to start playing by itself, then answers it from the keyboard. */
async function labelAllItems(page: Page, items, answer: (item, at: number) => string) {
  for (const [at, item] of items.entries()) {
    await page.locator(`[data-item=${item.id}]`).waitFor();
    await expect.poll(async () => (await getPlaybackState(page))?.playing).toBe(true);
    await page.keyboard.type(answer(item, at));
  }
}

async function closeSession(page: Page, id: number) {
  await openPage(page, `/calibration/${id}`);
  await getButton(page, "Close session").click();
  await getButton(page, "Close and show results").click();
  await expect(page.getByRole("region", { name: "Between people" })).toBeVisible();
}

/** Every response that the page gets from here on, headers and all, apart from the app's own code. */
function recordResponses(page: Page) {
  const responses: { url: string; text: string }[] = [];
  const recording = page.route(/^http[^?]*?(?<!\.js|\.css|\.woff2)(\?.*)?$/, async (route) => {
    const response = await route.fetch();
    const text = JSON.stringify(response.headers()) + (await response.body()).toString("latin1");
    responses.push({ url: route.request().url(), text });
    await route.fulfill({ response });
  });
  return recording.then(() => responses);
}

test("three accounts run blind sessions through to adjudication and export", async ({
  admin: lead,
  server,
  signInAs,
}) => {
  const [ann, bo] = [await signInAs("reviewer", "Ann Ash"), await signInAs("reviewer", "Bo Birch")];
  for (const page of [lead, ann, bo]) await watchAudio(page);
  await openPage(bo, "/calibration");
  const toBo = await recordResponses(bo);

  await test.step("the planner gives the sample size", async () => {
    await openPage(lead, "/calibration");
    await checkScreen(lead, "calibration-empty");
    await getLink(lead, "New session").click();
    await expect(lead.getByLabel("Items", { exact: true })).toHaveValue("246");
    await lead.getByLabel("Known to within").selectOption("10 points");
    await expect(lead.getByLabel("Items", { exact: true })).toHaveValue("62");
    await expect(lead.getByText("299 random calls")).toBeVisible();
    await expect(lead.getByRole("cell", { name: "quiet, not flagged" })).toBeVisible();
    await checkScreen(lead, "calibration-plan");
  });

  const flagged = await planSession(lead, "flag:misheard-entity", 8, ["Ann Ash", "Bo Birch"]);
  const typed = await planSession(lead, "transcription", 3, ["Ann Ash", "Bo Birch"]);
  const [clips, turns] = [flagged, typed].map((id) => server.inside(() => listSessionItems(id)));
  const key = ({ machine }) => machine.label[0];
  const disputed = clips.find(({ machine }) => machine.label === "no");

  await test.step("both raters label by keyboard, and a failed save is kept", async () => {
    await openPage(ann, "/calibration");
    await getLink(ann, "Label 8").click();
    await expect(getButton(ann, /^Yes/)).toBeEnabled();
    await checkScreen(ann, "calibration-label");
    await ann.keyboard.press("r");
    await ann.route("**/label", (route) => (route.request().method() === "POST" ? route.abort() : route.fallback()));
    await labelAllItems(ann, clips.slice(0, 2), () => "u");
    await expect(ann.getByText("2 answers not saved yet")).toBeVisible();
    await ann.unrouteAll();
    await openPage(ann, ann.url());
    await expect(ann.getByText("2 of 8 done")).toBeVisible();
    await ann.keyboard.type("zz");
    await labelAllItems(ann, clips.slice(0, 1), key);
    await ann.locator(`[data-item=${clips[2].id}]`).waitFor();
    await labelAllItems(ann, clips.slice(2), key);
    await expect(ann.getByText("Your labels are in")).toBeVisible();

    await openPage(ann, `/calibration/${typed}/label`);
    await ann.getByRole("textbox").press("Escape");
    await labelAllItems(ann, turns, ({ machine }, at) => `${machine.label}${at === 0 ? " marmalade" : ""}\n`);
    await expect(ann.getByText("Your labels are in")).toBeVisible();

    await openPage(bo, `/calibration/${flagged}`);
    await checkScreen(bo, "calibration-open");
    await getLink(bo, "Start labelling").click();
    await labelAllItems(bo, clips, (item) => (item === disputed ? "y" : key(item)));
    await getLink(bo, "Back to the session").click();
    await openPage(bo, "/calibration");
    await getLink(bo, "Label 3").click();
    await expect(bo.getByRole("textbox")).toHaveValue("");
    await checkScreen(bo, "calibration-transcribe");
    await bo.keyboard.press("Escape");
    await labelAllItems(bo, turns, ({ machine }) => `${machine.label}\n`);
    await expect(bo.getByText("Your labels are in")).toBeVisible();
  });

  await test.step("no response to a rater holds another's label, the machine's answer or the call", async () => {
    expect(toBo.filter(({ url }) => url.includes("/clips/")).length).toBeGreaterThanOrEqual(11);
    const calls = server.inside(() => [...clips, ...turns].map(({ callId }) => findCall(callId)));
    const secrets = [
      "marmalade",
      "not flagged",
      "probability",
      "callId",
      "/calls/",
      ...calls.flatMap(({ name, directory }) => [name, directory]),
    ];
    // The other session is about the live transcript, and so has to show some of it.
    const shown = JSON.stringify(clips.map(({ lines }) => lines));
    const transcripts = turns
      .flatMap(({ machine }) => [machine.label, machine.independent ?? machine.label])
      .filter((text) => !shown.includes(text));
    expect(transcripts).not.toEqual([]);
    for (const secret of [...secrets, ...transcripts]) {
      expect(
        toBo.filter(({ text }) => text.includes(secret)).map(({ url }) => url),
        secret,
      ).toEqual([]);
    }

    // A boolean label cannot be searched for, so all are inverted, and no response that Bo can fetch may change.
    const pages = ["/calibration", "/calibration/trust", `/calibration/${flagged}`, `/calibration/${flagged}/label`];
    const urls = [
      ...new Set(toBo.map(({ url }) => url).filter((url) => url.includes("/api/"))),
      "/api/calibration/standings",
    ];
    const everything = async () => {
      const bodies = await Promise.all(
        urls.map(async (url) => (await (await bo.request.get(url)).body()).toString("base64")),
      );
      for (const url of pages)
        bodies.push(
          (await (await bo.request.get(url)).text())
            .replace(/<script.*?<\/script>|<link.*?>/gs, "")
            .replace(/<[^>]*>|Loading…/g, ""),
        );
      return bodies;
    };
    const turnRound = () => {
      const swap = (column) =>
        `${column} = replace(replace(replace(${column}, '"yes"', '?!'), '"no"', '"yes"'), '?!', '"no"')`;
      server.inside(getConnection).exec(`update calibration_items set ${swap("machine")};
        update calibration_labels set ${swap("label")} where user_id = (select id from users where name = 'Ann Ash')`);
    };
    const before = await everything();
    turnRound();
    expect(await everything()).toEqual(before);
    turnRound();

    for (const [who, path, status] of [
      [bo, "labels", 403],
      [bo, "disputes", 403],
      [lead, "disputes", 409],
    ] as const) {
      expect((await who.request.get(`/api/calibration/sessions/${flagged}/${path}`)).status()).toBe(status);
    }
    expect(await (await lead.request.get(`/api/calibration/sessions/${typed}/labels`)).text()).not.toContain(
      "marmalade",
    );
  });

  await test.step("the lead closes, adjudicates and exports", async () => {
    await closeSession(lead, flagged);
    await expect(lead.getByText("Raters disagreed on 1 item. 1 still to adjudicate")).toBeVisible();
    await getLink(lead, "Adjudicate").click();
    await expect(lead.getByText("1 rater")).toHaveCount(2);
    await checkScreen(lead, "calibration-adjudicate");
    await lead.keyboard.press("r");
    await labelAllItems(lead, [disputed], () => "y");
    await getLink(lead, "See the results").click();
    await expect(lead.getByText("All adjudicated.")).toBeVisible();
    await expect(getMetric(lead, "Precision")).toContainText(/100\.0%.* to 100\.0% · n = \d/);
    await expect(getMetric(lead, "Recall")).not.toContainText(/^Recall100/);
    await checkScreen(lead, "calibration-results");
    await lead.getByRole("cell", { name: /Cohen's kappa: Ann/ }).scrollIntoViewIfNeeded();
    await checkScreen(lead, "calibration-results-people");

    const download = async (name: string) => {
      await getButton(lead, "Export").click();
      const [file] = await Promise.all([lead.waitForEvent("download"), lead.getByRole("menuitem", { name }).click()]);
      return file.path();
    };
    const csv = await download("CSV");
    const { krippendorff_alpha } = JSON.parse(
      execFileSync(process.execPath, [...HEARSAY, "agreement", csv, "--json"], { encoding: "utf8", stdio: "pipe" }),
    );
    await expect(lead.getByRole("row", { name: "Krippendorff's alpha" }).getByRole("cell").nth(1)).toHaveText(
      new RegExp(`^${krippendorff_alpha.toFixed(2)}`),
    );
    const archive = readFileSync(await download("with clips"), "latin1");
    for (const name of ["labels.jsonl", ...clips.map(({ id }) => `clips/${id}.wavRIFF`)])
      expect(archive.includes(name), name).toBe(true);

    await openPage(lead, "/calibration");
    await getButton(lead, "Import labels").click();
    await lead.getByLabel("What was labelled").selectOption("flag:misheard-entity");
    await lead
      .getByLabel("CSV or JSON Lines file")
      .setInputFiles({ name: "vendor.csv", mimeType: "text/csv", buffer: readFileSync(csv) });
    await checkScreen(lead, "calibration-import");
    await lead.getByRole("button", { name: "Import", exact: true }).click();
    await expect(lead.getByText("15 labels on 8 of 8 items")).toBeVisible();
  });

  await test.step("a transcript is adjudicated, and gives true WER", async () => {
    await closeSession(lead, typed);
    await getLink(lead, "Adjudicate").click();
    await lead.getByRole("button").filter({ hasText: "marmalade" }).click();
    await checkScreen(lead, "calibration-adjudicate-text");
    await lead.keyboard.press("Enter");
    await getLink(lead, "See the results").click();
    await expect(getMetric(lead, "True WER, live transcript")).toContainText(/[1-9]\d?\.\d%.*n = 3/);
    await checkScreen(lead, "calibration-wer");
    await openPage(lead, "/calibration");
    await checkScreen(lead, "calibration-sessions");
  });
});

test("pairs and scores are labelled, and thresholds are previewed against verdicts", async ({
  admin: page,
  server,
}) => {
  const standIn = await startJudgeMock();
  await watchAudio(page);
  const flags = server.inside(() => findMatchingCallIds({}).flatMap(listCallFlags));
  labelFlag(flags.find(({ kind }) => kind === "slow-response").id, { verdict: "confirmed" }, { rater: "Test" });

  await openPage(page, "/settings/thresholds");
  await page.getByLabel("Gap reaches").fill("9000");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText(
    /Slow response: 1 → 0 flags.*1 confirmed lost.*12 stored calls/,
  );
  await checkScreen(page, "calibration-threshold-preview");

  const { form } = loadProviderView();
  saveProviderSettings(
    { ...form, gemini: { ...form.gemini, judges: true, api_key: "key", base_url: standIn.url } },
    null,
  );
  await judgeCalls({ ids: findMatchingCallIds({ tag: ["release:v1.5"] }) });
  await expect
    .poll(() => getConnection().prepare("select count(*) from jobs").pluck().get(), { timeout: 120_000 })
    .toBe(0);
  await standIn.close();

  for (const [target, keys, headline] of [
    ["pairwise:distortion", "123", "Order bias"],
    ...(hasSampleQuality() ? [["dnsmos", "34542", "Within one point"]] : []),
    ["text:facts", "yn", "Agreement"],
  ]) {
    const id = await planSession(page, target, keys.length, ["Test Admin"]);
    await getLink(page, "Start labelling").click();
    await expect(getButton(page, /^(Yes|A is better|Good)/)).toBeEnabled();
    await checkScreen(page, `calibration-label-${target.split(":")[0]}`);
    await page.keyboard.press("r");
    await labelAllItems(page, listSessionItems(id), (_item, at) => keys[at]);
    await expect(page.getByText("Your labels are in")).toBeVisible();
    await closeSession(page, id);
    await expect(getMetric(page, headline)).toContainText("n = ");
    await expect(page.getByText("It takes at least 62 settled items to tell.")).toBeVisible();
    await checkScreen(page, `calibration-results-${target.split(":")[0]}`);
  }

  await openPage(page, "/calibration/trust");
  await expect(page.getByRole("row", { name: /^Slow response/ })).toContainText("100.0%20.7% to 100.0% · n = 1");
  await checkScreen(page, "calibration-trust");
  await page.getByRole("cell", { name: "DNSMOS", exact: true }).scrollIntoViewIfNeeded();
  await checkScreen(page, "calibration-trust-judges");
});
