import type { Page } from "@playwright/test";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { flags } from "@/lib/features/calls/schema";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { reflagCall } from "@/lib/features/evaluation/store-report";
import { getDatabase } from "@/lib/server/db/client";
import { checkScreen, createAccount, expect, openPage, test } from "./fixtures";
import { getPlaybackState, watchAudio } from "./playback";

test.use({ samples: true, serverOptions: { args: ["--workers", "0"] } });

const getClip = (page: Page) => page.getByRole("article", { name: "Clip" });
const getShownFlagId = async (page: Page) => Number(await getClip(page).getAttribute("data-flag"));
const getStoredFlags = (server) => server.inside(() => getDatabase().select().from(flags).all());
const getStoredFlag = (server, id: number) => getStoredFlags(server).find((flag) => flag.id === id);

/** Presses a key that moves on, and gives the flag that it was pressed on. */
async function pressVerdictKey(page: Page, key: string) {
  const id = await getShownFlagId(page);
  await page.keyboard.press(key);
  await expect(page.locator(`[data-flag="${id}"]`)).toHaveCount(0);
  return id;
}

test("twenty clips are reviewed by keyboard alone, worst first, each already playing", async ({
  admin: page,
  server,
}) => {
  server.inside(() => {
    thresholdSetting.set({ all: { slow_response_ms: 1200 }, agents: [] }, null);
    for (const id of findMatchingCallIds({})) reflagCall(id);
  });
  await watchAudio(page);
  await openPage(page, "/review");
  await expect(getClip(page)).toContainText("Critical");
  await checkScreen(page, "review");
  await page.keyboard.press("r");

  const verdicts = { c: "confirmed", x: "rejected", u: "unsure" };
  const given = [];
  for (let count = 0; count < 20; count++) {
    await expect.poll(() => getPlaybackState(page), { intervals: [30] }).toMatchObject({ playing: true });
    const key = "cxu"[count % 3];
    given.push({ id: await pressVerdictKey(page, key), verdict: verdicts[key] });
  }
  await expect.poll(() => given.map(({ id }) => getStoredFlag(server, id))).toMatchObject(given);
  const sortPriorities = given.map(({ id }) => getStoredFlag(server, id).sortPriority);
  expect(sortPriorities).toEqual(sortPriorities.toSorted((a, b) => b - a));
  const entity = getStoredFlags(server).find((flag) => flag.kind === "misheard-entity" && flag.verdict !== "unsure");
  expect(entity.said).toBe(entity.verdict === "confirmed" ? entity.evidence.heard : entity.evidence.logged);

  const { id } = given.at(-1);
  await page.keyboard.press("z");
  await expect(getClip(page)).toHaveAttribute("data-flag", String(id));
  await page.keyboard.press("n");
  await page.keyboard.type("Saved with no key");
  await expect.poll(() => getStoredFlag(server, id)).toMatchObject({ verdict: null, note: "Saved with no key" });
  await checkScreen(page, "review-note");
});

test("two reviewers get different clips, a failed save is kept, and a lead steers the queue", async ({
  admin: lead,
  signInAs,
  server,
}) => {
  const reviewer = await signInAs("reviewer", "Second Reviewer");
  await openPage(lead, "/review");
  const leads = await getShownFlagId(lead);
  await openPage(reviewer, "/review");
  expect(await getShownFlagId(reviewer)).not.toBe(leads);

  await test.step("a verdict given while the server is down is saved when it is back", async () => {
    await server.stop();
    const id = await pressVerdictKey(reviewer, "c");
    await expect(reviewer.getByText("1 change not saved yet")).toBeVisible();
    await checkScreen(reviewer, "review-unsaved");
    await server.start();
    await expect(reviewer.getByText("not saved yet")).toBeHidden();
    expect(getStoredFlag(server, id).verdict).toBe("confirmed");
    await openPage(reviewer, "/calls");
  });

  await lead.getByLabel("Flag kind").selectOption("dropout");
  await expect(getClip(lead)).toContainText("Dropout");
  await lead.getByRole("button", { name: "Manage" }).click();
  await lead.getByLabel("Person").selectOption({ label: "Second Reviewer" });
  await lead.getByRole("button", { name: "Assign this filter" }).click();
  await expect(lead.getByText("Dropout → Second Reviewer")).toBeVisible();
  await checkScreen(lead, "review-manage");
  await lead.keyboard.press("Escape");
  await expect(lead.getByText("Nothing left to review")).toBeVisible();
  await checkScreen(lead, "review-empty");
  await openPage(reviewer, "/review?kind=dropout");
  await expect(getClip(reviewer)).toContainText("Dropout");
});

test("a missed failure, a moved span and a corrected line survive re-evaluation", async ({ admin: page, server }) => {
  const callId = server.idOf("refill-dose");
  await openPage(page, `/calls/${callId}`);
  const drag = async (from: number, to: number) => {
    const box = await page.locator("[data-lanes]").boundingBox();
    await page.mouse.move(box.x + box.width * from, box.y + 110);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width * to, box.y + 110);
    await page.mouse.up();
  };
  const list = page.getByRole("list", { name: "Flags" });

  await drag(0.1, 0.2);
  await checkScreen(page, "call-span");
  await page.getByRole("button", { name: /^Move/ }).click();
  await expect(list).toContainText("0:03");

  await drag(0.62, 0.7);
  await page.keyboard.press("f");
  await page.getByLabel("Kind").selectOption("delivery");
  await page.getByLabel("What went wrong").fill("Rushed read-back");
  await page.getByRole("button", { name: "Add flag" }).click();
  await expect(list.getByRole("listitem")).toHaveCount(2);

  await page.getByRole("region", { name: "Timeline" }).getByText("once a day.", { exact: true }).click();
  await page.keyboard.press(" ");
  await page.keyboard.press("t");
  await page.getByLabel("What was really said").fill("It's fifteen milligrams once a day.");
  await page.keyboard.press("Enter");
  await expect(page.getByText("corrected by Test Admin")).toBeVisible();

  server.inside(() => reflagCall(callId));
  await openPage(page, page.url());
  await expect(list.getByRole("listitem")).toContainText([/Misheard entity0:03/, /Delivery.*Confirmed/]);
  await expect(page.getByText("It's fifteen milligrams once a day.")).toBeVisible();
  await checkScreen(page, "call-edited");
});

test("an admin invites someone, resets their password and deactivates them", async ({ admin, browser }) => {
  await openPage(admin, "/settings/people");
  const takeLink = async () => {
    const link = await admin.getByRole("dialog").getByLabel("Link").inputValue();
    await admin.keyboard.press("Escape");
    return link;
  };
  await admin.getByRole("button", { name: "Invite" }).click();
  await admin.getByRole("menuitem", { name: "Reviewer" }).click();
  const invitation = await takeLink();
  const page = await (await browser.newContext()).newPage();
  await createAccount(page, invitation, "New Reviewer");
  await openPage(page, new URL("/settings/people", invitation).href);
  await expect(page.getByText("Your role cannot open that")).toBeVisible();

  await openPage(admin, "/settings/people");
  await checkScreen(admin, "people");
  const choose = async (item: string) => {
    await admin.getByRole("button", { name: "Actions for New Reviewer" }).click();
    await admin.getByRole("menuitem", { name: item }).click();
  };
  await choose("Reset password");
  await openPage(page, await takeLink());
  await page.getByLabel("Password").fill("another long password");
  await page.getByRole("button", { name: "Set password" }).click();
  await expect(page.getByRole("heading", { name: "Calls", exact: true })).toBeVisible();

  await choose("Deactivate");
  await expect(admin.getByText("Deactivated", { exact: true })).toBeVisible();
  await openPage(page, invitation);
  await expect(page.getByText("This link no longer works")).toBeVisible();
  await page.context().close();
});
