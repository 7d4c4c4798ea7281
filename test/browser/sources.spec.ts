import { readFileSync } from "node:fs";
import { createVapiReport, loadCallFixture } from "../importers/platform-logs";
import { startRecordingHost } from "../mocks/recording-host";
import { checkScreen, expect, openPage, test } from "./fixtures";

test.use({ serverOptions: { args: ["--workers", "0"] } });

test("an admin sets up a webhook, sees its deliveries, and allows the host that was refused", async ({
  admin: page,
  server,
}) => {
  const files = await startRecordingHost(() => ({ body: readFileSync("samples/flu-shot.ogg") }));
  await openPage(page, "/settings/sources");
  await checkScreen(page, "sources-empty");
  await page.getByRole("button", { name: "Add a source" }).click();
  await page.getByLabel("Server secret").fill("a-shared-secret");
  await page.getByRole("button", { name: "Save" }).click();
  const url = await page.getByLabel("Vapi webhook URL").inputValue();

  const body = JSON.stringify(
    createVapiReport(loadCallFixture("flu-shot"), { presignedStereoUrl: `${files.url}/call.ogg` }),
  );
  const deliver = async (secret: string) =>
    (await fetch(url, { method: "POST", body, headers: { "x-vapi-secret": secret } })).status;
  expect(await deliver("a guess")).toBe(401);
  await expect(page.getByText("had a wrong signature")).toBeVisible();
  expect(await deliver("a-shared-secret")).toBe(200);
  const deliveries = page.getByRole("table", { name: "Recent deliveries from Vapi" });
  await expect(deliveries).toContainText(`${files.host} is not one of this source's allowed hosts.`);
  await checkScreen(page, "sources-failed");

  await page.getByRole("button", { name: "Edit Vapi" }).click();
  await page.getByText("Hosts and channels").click();
  await page.getByLabel("Other allowed hosts").fill(files.host);
  await checkScreen(page, "sources-edit");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(deliveries).toContainText("Stored");
  expect((await (await server.api("/api/v1/calls")).json()).calls).toMatchObject([
    { call_id: "flu-shot", status: "queued" },
  ]);
  expect(await (await page.request.get("/api/sources")).text()).not.toContain("a-shared-secret");
  await files.close();
});

test("a token does only what its scopes allow, until it is revoked", async ({ admin: page, server }) => {
  await openPage(page, "/settings/tokens");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill("Warehouse");
  await page.getByRole("checkbox", { name: "Write" }).uncheck();
  await checkScreen(page, "tokens-new");
  await page.getByRole("button", { name: "Create token" }).click();
  const token = await page.getByRole("textbox", { name: "Token" }).inputValue();
  await page.getByRole("button", { name: "Done" }).click();

  const status = async (method: string) =>
    (await server.api("/api/v1/calls", { method, headers: { authorization: `Bearer ${token}` } })).status;
  expect([await status("GET"), await status("POST")]).toEqual([200, 403]);
  await expect(page.getByRole("cell", { name: "Warehouse", exact: true })).toBeVisible();
  await checkScreen(page, "tokens");

  await page.getByRole("button", { name: "Revoke Warehouse" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("Token revoked")).toBeVisible();
  expect(await status("GET")).toBe(401);
});
