import { startRecognizerMock } from "../mocks/recognizers";
import { checkScreen, expect, openPage, test } from "./fixtures";

test.use({ serverOptions: { env: { DEEPGRAM_API_KEY: "key-from-environment" } } });

test("an admin turns Deepgram on, and the next call is transcribed there", async ({ admin: page, server }) => {
  const deepgram = await startRecognizerMock(() => "marmalade");
  const save = page.getByRole("button", { name: "Save" });
  await openPage(page, "/settings/transcription");
  await expect(page.getByRole("button", { name: "Local" })).toHaveAttribute("aria-pressed", "true");
  await checkScreen(page, "transcription-local");

  await page.getByRole("button", { name: "Deepgram" }).click();
  await page.getByLabel("Price a minute").fill("0.006");
  await save.click();
  await expect(page.getByText("Deepgram needs an API key.")).toBeVisible();

  await page.getByLabel("Address").fill(deepgram.url);
  await page.getByLabel("API key").fill("typed-secret");
  await page.getByLabel("Terms, one a line").fill("lisinopril, SuperSaver Plus\n\nlisinopril");
  await page.getByLabel("Agent's channel").fill("0");
  await page.getByRole("button", { name: "Test with silence" }).click();
  await expect(page.getByText("deepgram/nova-3 answered.")).toBeVisible();
  await save.click();
  await expect(save).toBeHidden();

  await openPage(page, "/settings/transcription");
  await expect(page.getByLabel("Terms, one a line")).toHaveValue("lisinopril\nSuperSaver Plus");
  await expect(page.getByText("A key is stored.")).toBeVisible();
  expect(await page.content()).not.toContain("typed-secret");
  await checkScreen(page, "transcription-deepgram");

  await page.getByLabel("Address").fill(`${deepgram.url}/elsewhere`);
  await save.click();
  await expect(page.getByText("Enter the key again")).toBeVisible();
  await checkScreen(page, "transcription-refused");

  const call = await server.settled(await server.upload("refill-dose"));
  const heard = call.report.events.filter(({ src }) => src === "stt_indep");
  expect(heard[0].text).toContain("marmalade");
  expect(new Set(heard.map(({ ch }) => ch))).toEqual(new Set(["caller"]));
  expect(call.report.words.cost_usd).toBeGreaterThan(0);
  expect(JSON.stringify(call)).not.toContain("typed-secret");
  expect(deepgram.requests.map(({ key }) => key)).toEqual(["Token typed-secret", "Token typed-secret"]);
  expect(deepgram.requests[1].fields.getAll("keyterm")).toEqual(["lisinopril", "SuperSaver Plus"]);
  deepgram.close();
});
