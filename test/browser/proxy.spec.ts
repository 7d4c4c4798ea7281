import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "@playwright/test";
import { findFreePort } from "../support/free-port";
import { copySampleData } from "../support/sample-data";
import { TestServer } from "../support/server";
import { checkScreen, createAccount, expect, openPage } from "./fixtures";
import { getPlaybackState, watchAudio } from "./playback";

test.skip(!process.env.CI && spawnSync("nginx", ["-v"]).status !== 0, "nginx is not installed");

/** The configuration that the manual gives, pointed at this test's ports and certificate. */
function buildNginxConfig(directory: string, publicPort: number, upstreamPort: number): string {
  const documented = /```nginx\n([^`]+)```/.exec(readFileSync("docs/security.md", "utf8"))[1];
  const site = documented
    .replace("listen 443", `listen 127.0.0.1:${publicPort}`)
    .replace(":3000", `:${upstreamPort}`)
    .replaceAll("/etc/ssl/hearsay", `${directory}/hearsay`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${directory};`,
  );
  return `daemon off; master_process off; pid ${directory}/pid; events {} http { access_log off; ${temporary.join(" ")} ${site} }`;
}

test("behind nginx with TLS: join, upload, listen and label", async ({ browser }) => {
  const directory = mkdtempSync(join(tmpdir(), "hearsay-test-"));
  const [publicPort, port] = [await findFreePort(), await findFreePort()];
  const url = `https://127.0.0.1:${publicPort}`;
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout hearsay.key -out hearsay.crt";
  execFileSync("openssl", certificate.split(" "), { cwd: directory, stdio: "ignore" });
  writeFileSync(join(directory, "nginx.conf"), buildNginxConfig(directory, publicPort, port));
  const nginx = spawn("nginx", ["-c", join(directory, "nginx.conf"), "-e", "stderr"], { stdio: "inherit" });
  const options = { env: { HEARSAY_URL: url }, args: ["--workers", "0", "--port", String(port)] };
  const server = await new TestServer(options, await copySampleData()).start();
  const context = await browser.newContext({ ignoreHTTPSErrors: true, baseURL: url });

  try {
    const page = await context.newPage();
    await watchAudio(page);
    await createAccount(page, server.adminLink, "Test Admin");
    expect(await context.cookies()).toMatchObject([{ secure: true, httpOnly: true }]);

    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Upload", exact: true }).click();
    await (await chooser).setFiles({ name: "large.wav", mimeType: "audio/wav", buffer: Buffer.alloc(12 * 2 ** 20, 1) });
    await page.getByRole("button", { name: "Evaluate 1 call" }).click();
    await expect(page.getByRole("table").getByRole("link", { name: "large" })).toBeVisible();

    await openPage(page, `/calls/${server.idOf("refill-dose")}`);
    await page
      .getByRole("list", { name: "Flags" })
      .getByRole("button", { name: /Misheard/ })
      .click();
    await expect.poll(() => getPlaybackState(page)).toMatchObject({ playing: true });
    await page.keyboard.press("c");
    await expect
      .poll(async () => (await page.request.get(page.url().replace("/calls", "/api/calls"))).text())
      .toContain('"confirmed"');

    await openPage(page, "/settings/audit");
    await expect(page.getByRole("row", { name: /Listened/ })).toContainText("test.admin@example.com");
    await checkScreen(page, "audit");
    await openPage(page, "/settings/retention");
    await checkScreen(page, "retention");
  } finally {
    await context.close();
    nginx.kill();
    await server.remove();
    rmSync(directory, { recursive: true });
  }
});
