import { writeFileSync } from "node:fs";
import { getCallFilePath } from "@/lib/features/calls/files";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { createShortCalls, postCall } from "../support/short-calls";
import { TestWorker } from "../support/worker";
import { checkScreen, expect, openPage, test } from "./fixtures";

test.use({ serverOptions: { args: ["--workers", "0"] } });

test("an admin watches the queue, sees why a job failed, and retries it", async ({ admin: page, server }) => {
  const countsOf = (job: string) => page.getByRole("row", { name: job }).getByRole("cell", { name: /^\d+$/ });
  const [clip, other] = await createShortCalls(2);
  const damaged = await postCall(server, "damaged-on-disk", clip);
  await postCall(server, "not-a-recording", new TextEncoder().encode("These are meeting notes."));
  await postCall(server, "from-the-backlog", other, { priority: "bulk" });
  const recording = server.inside(() => getCallFilePath(requireCall(damaged), "audio"));
  writeFileSync(recording, "no longer audio");

  await openPage(page, "/settings/jobs");
  await expect(page.getByText("Calls are waiting and no worker is running.")).toBeVisible();
  await expect(countsOf("Calls from the API")).toHaveText(["2", "0", "0"]);
  await expect(countsOf("Calls from bulk imports")).toHaveText(["1", "0", "0"]);
  await checkScreen(page, "jobs-waiting");

  const worker = new TestWorker(server).start();
  try {
    await expect(page.getByRole("row", { name: `:${worker.child.pid}` })).toContainText("1 call, 1 thread");
    await expect(countsOf("Calls from the API")).toHaveText(["0", "0", "2"]);
    await expect(countsOf("Calls from bulk imports")).toHaveText(["0", "0", "0"]);
    const failure = page.getByRole("listitem").filter({ hasText: "damaged-on-disk" });
    await expect(failure).toContainText(server.inside(() => requireCall(damaged)).statusMessage);
    await checkScreen(page, "jobs-failed");

    writeFileSync(recording, clip);
    await page.getByRole("button", { name: "Retry damaged-on-disk" }).click();
    await expect(failure).toBeHidden();
    expect((await server.settled(damaged)).status).toBe("done");

    await page.getByRole("button", { name: "Dismiss not-a-recording" }).click();
    await expect(countsOf("Calls from the API")).toHaveText(["0", "0", "0"]);
    await checkScreen(page, "jobs-idle");
  } finally {
    await worker.remove();
  }
});
