import { buildCriterionResults, startJudgeMock } from "../mocks/judge-models";
import { hasSampleQuality } from "../support/sample-data";
import { checkScreen, expect, openPage, test } from "./fixtures";

const standIn = await startJudgeMock();
test.afterAll(() => standIn.close());
test.use({ serverOptions: { env: { GEMINI_API_KEY: "environment-key", GOOGLE_GEMINI_BASE_URL: standIn.url } } });

standIn.answers = {
  text: (request) => {
    const event_ids = request.events
      .filter((event) => event.error || event.said?.includes("refund has"))
      .map(({ id }) => id)
      .reverse();
    const facts = {
      rationale: "The stand-in saw a refund <b>announced</b> after its tool failed.",
      event_ids,
      verdict: "fail",
    };
    return buildCriterionResults(request, event_ids.length > 0 ? { facts } : {});
  },
  voice_audit: () => ({
    rationale: "The stand-in heard “the same payment” break up.",
    faults: [{ phrase: "the same payment", problem: "Breaks up", at_seconds: 0 }],
    mos: 3,
  }),
};

test("an admin writes a rule, turns a provider on, and confirms a judge's flag", async ({ admin: page, server }) => {
  const [good, broken] = [await server.upload("tax-receipt"), await server.upload("double-charge")];
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  const showJudges = () => page.getByRole("tab", { name: "Judges" }).click();

  await test.step("a rule needs no provider", async () => {
    await openPage(page, "/settings/rules");
    await region("Required phrases").getByRole("button", { name: "Add rule" }).click();
    await page.getByLabel("Name").fill("Recording notice");
    await page.getByLabel("Wordings").fill("this call is recorded\n\nwe record calls\n");
    await checkScreen(page, "rules");
    await button("Save").click();
    await expect(page.getByLabel("Wordings")).toHaveValue("this call is recorded\nwe record calls");

    await server.settled(good);
    await server.settled(broken);
    await openPage(page, `/calls/${good}?t=2000`);
    await showJudges();
    await expect(region("Rules")).toContainText("The agent never said “this call is recorded”");
    await expect(region("Model judges are off")).toBeVisible();
    await checkScreen(page, "judges-off");
    await button("Mark as good").click();
    await expect(button("Stop using this reference")).toBeVisible();
    expect(standIn.requests).toEqual([]);
  });

  await test.step("the provider is tested and turned on, and its key is never shown again", async () => {
    await openPage(page, "/settings/judges");
    await page.getByLabel("Address").fill(standIn.url);
    await page.getByLabel("Judge calls with Gemini").check();
    await button("Save").click();
    await expect(page.getByText("Gemini needs an API key.")).toBeVisible();
    await page.getByLabel("API key").fill("typed-secret");
    await button("Test connection").click();
    await expect(page.getByText("gemini-3.8-flash answered.")).toBeVisible();
    await button("Save").click();
    await expect(page.getByText("A key is stored.")).toBeVisible();
    await page.getByRole("heading", { name: "Activity" }).scrollIntoViewIfNeeded();
    await checkScreen(page, "judges-settings");
    expect(await (await page.request.get("/settings/judges")).text()).not.toContain("typed-secret");

    standIn.fault = ({ kind }) => kind === "voice_audit" && "cut off";
    await button("Judge 2 calls…").click();
    await expect(page.getByRole("dialog")).toContainText(/About \$0\.\d+.*requests for 2 calls/);
    await checkScreen(page, "judges-estimate");
    await button("Start judging").click();
    await expect(page.getByRole("cell", { name: "Pairwise audio judge" })).toBeVisible();
    await expect(button("Judge 2 calls…")).toBeVisible();
  });

  await test.step("what was not judged is retried, and its phrase plays from the right moment", async () => {
    await openPage(page, `/calls/${broken}`);
    await showJudges();
    await expect(region("Voice audit")).toContainText("Not judged. The model's reply was cut off.");
    await expect(region("Text judge")).toContainText("<b>announced</b>");
    await expect(region("Timeline")).toContainText("Text judge · Facts");
    await region("Text judge").scrollIntoViewIfNeeded();
    await checkScreen(page, "judges-panel");
    await expect(region("Pairwise audio judge")).toContainText("Order bias 0%");
    Object.assign(standIn, { fault: undefined, requests: [] });
    await button("Retry").click();
    await expect(region("Voice audit")).toContainText(
      hasSampleQuality() ? /MOS3 of 5DNSMOS overall\d\.\d/ : /MOS3 of 5DNSMOS overall–/,
    );
    expect(standIn.requests.map(({ kind }) => kind)).toEqual(["voice_audit"]);
    await region("Voice audit")
      .getByRole("button", { name: /Play from 0:1[01]/ })
      .click();
    await expect(page.getByRole("timer")).toHaveText(/0:1[0-2]/);
    await button("Play the agent's joined speech").scrollIntoViewIfNeeded();
    await checkScreen(page, "judges-audit");
  });

  await test.step("both clips play, and the flag is confirmed", async () => {
    await page.getByRole("tab", { name: /Flags/ }).click();
    const flag = page.getByRole("listitem").filter({ hasText: "worse than the reference for distortion" });
    await flag.getByRole("button").first().click();
    for (const clip of ["this call's clip", "the reference clip"]) {
      await button(`Play ${clip}`).click();
      await expect(flag.getByRole("progressbar", { name: `Position in ${clip}` })).not.toHaveAttribute(
        "aria-valuenow",
        "0",
      );
    }
    await expect(button("Play this call's clip")).toBeVisible();
    await checkScreen(page, "judges-flag");
    await flag.getByRole("button", { name: /Confirm/ }).click();
    await expect(flag).toContainText("Test Admin");
    await expect
      .poll(async () => (await (await page.request.get(`/api/calls/${broken}`)).json()).flags)
      .toContainEqual(expect.objectContaining({ kind: "delivery", verdict: "confirmed" }));
  });
});
