import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { createInvitationLink } from "@/lib/features/accounts/invitations";
import type { Role } from "@/lib/server/auth/roles";
import { copySampleData } from "../support/sample-data";
import { TestServer } from "../support/server";

export { expect };

export const PASSWORD = "a long test password";

export const toEmail = (name: string) => `${name.toLowerCase().replaceAll(" ", ".")}@example.com`;

/** Opens a page and waits for hydration, since earlier key presses are lost. */
export async function openPage(page: Page, url: string) {
  // Navigating aborts a router refresh in flight, and Next.js answers that with a reload that interrupts the navigation.
  await expect(() => page.goto(url)).toPass({ timeout: 60_000 });
  await page.locator("html[data-live]").waitFor({ state: "attached" });
}

export async function createAccount(page: Page, link: string, name: string) {
  await openPage(page, link);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(toEmail(name));
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByRole("heading", { name: "Calls", exact: true })).toBeVisible();
}

/** No serious axe violation, in either theme. With HEARSAY_SHOTS naming a directory, it also saves a screenshot of each. */
export async function checkScreen(page: Page, name: string) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const path = process.env.HEARSAY_SHOTS && `${process.env.HEARSAY_SHOTS}/${name}-${colorScheme}.png`;
    // The screenshot also finishes the color transitions, which axe would otherwise catch half-way.
    await page.screenshot({ path, animations: "disabled" });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
}

export const test = base.extend<{
  serverOptions: TestServer["options"];
  /** Whether the server starts with the sample calls, already evaluated. */
  samples: boolean;
  /** A server with no accounts. */
  server: TestServer;
  /** A page signed in as the first admin. */
  admin: Page;
  /** A new account, in a browser of its own. */
  signInAs: (role: Role, name: string) => Promise<Page>;
}>({
  serverOptions: [{}, { option: true }],
  samples: [false, { option: true }],
  server: async ({ serverOptions, samples }, provide, info) => {
    const server = await new TestServer(serverOptions, samples ? await copySampleData() : undefined).start();
    await provide(server);
    if (info.status !== info.expectedStatus) console.error(server.output.slice(-3000));
    await server.remove();
  },
  baseURL: ({ server }, provide) => provide(server.url),
  admin: async ({ page, server }, provide) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await createAccount(page, server.adminLink, "Test Admin");
    await provide(page);
    expect(errors).toEqual([]);
  },
  signInAs: async ({ browser, server }, provide) => {
    const pages: Page[] = [];
    await provide(async (role, name) => {
      const page = await (await browser.newContext()).newPage();
      pages.push(page);
      await createAccount(
        page,
        server.inside(() => createInvitationLink({ role, createdBy: null })),
        name,
      );
      return page;
    });
    for (const page of pages) await page.context().close();
  },
});
