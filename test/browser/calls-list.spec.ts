import { checkScreen, expect, test } from "./fixtures";

test.use({ serverOptions: { args: ["--workers", "0"] } });

test("samples are offered, edited in bulk, filtered, sorted and removed", async ({ admin: page }) => {
  await expect(page.getByText("Drop in your first call")).toBeVisible();
  await checkScreen(page, "calls-empty");
  await page.getByRole("button", { name: "Load sample calls" }).click();
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveCount(12);
  await expect(rows.getByText("Sample", { exact: true })).toHaveCount(12);

  await page.getByLabel("Select refill-dose").check();
  await page.getByLabel("Select spelled-name").check();
  await page.getByRole("button", { name: "Edit time and tags" }).click();
  await page.getByLabel("release", { exact: true }).fill("<b>v2</b>");
  await page.getByLabel("Time of the call").fill("2020-02-03T04:05");
  await checkScreen(page, "calls-edit");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(rows.last()).toContainText("2020");

  await page.getByRole("button", { name: "Tags", exact: true }).click();
  await page.getByRole("menuitemcheckbox", { name: "<b>v2</b>" }).click();
  await expect(rows).toHaveCount(2);
  await page.getByRole("button", { name: "Call", exact: true }).click();
  await expect(page).toHaveURL(/sort=name/);
  await page.reload();
  await expect(rows.getByRole("link")).toHaveText(["refill-dose", "spelled-name"]);

  await page.getByRole("button", { name: "Remove samples" }).click();
  await expect(page.getByText("Drop in your first call")).toBeVisible();
});
