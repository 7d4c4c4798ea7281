import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { encodeWav } from "@/lib/eval/audio/wav";
import { getCallMeasurements } from "@/lib/features/calls/queries/calls";
import { storeMeasurements } from "@/lib/features/evaluation/store-report";
import { formatClock } from "@/lib/shared/format";
import { getSamplePaths } from "../support/server";
import { checkScreen, expect, openPage, test } from "./fixtures";

/** A sample as a team's test bot saves it: the agent on the left, and a plain transcript named by prefix. */
async function createTeamFiles(sampleName: string, id: string) {
  const { audio, log } = getSamplePaths(sampleName);
  const { channels, sampleRate } = await decodeRecording({ path: audio });
  const lines = JSON.parse(readFileSync(log, "utf8")).events.flatMap(({ src, t_ms, text, generated }) => {
    const timestamp = `[${formatClock(t_ms + 4000)}]`;
    if (src === "agent_text") return `${timestamp} AGENT: ${generated} [ASR confidence: 0.98]`;
    return src === "stt_live" ? `${timestamp} PATIENT: ${text}` : [];
  });
  return [
    [`recording-${id}.wav`, encodeWav(channels.map(({ samples }) => samples).toReversed(), sampleRate)],
    [`transcript-${id}.txt`, [`Call ID: ${id}`, "=".repeat(40), ...lines].join("\n")],
    [`metadata-${id}.json`, JSON.stringify({ call_id: id, started_at: "2026-06-22T21:45:49Z" })],
    ["notes.md", "# Notes\n\nAsk about the weekend rota."],
  ].map(([name, content]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) }));
}

async function dropFiles(page: Page, files) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of entries) transfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      return transfer;
    },
    files.map(({ name, buffer }) => [name, buffer.toString("base64")]),
  );
  await page.getByRole("heading", { name: "Calls", exact: true }).dispatchEvent("drop", { dataTransfer });
}

test("prefix-named files with the agent on the left give a true flag to confirm", async ({ admin: page, server }) => {
  await openPage(page, "/calls");
  await dropFiles(page, await createTeamFiles("refill-dose", "RX-07-5c1e90ab"));
  await page.getByRole("button", { name: "Evaluate 1 call" }).click();
  await page.getByRole("table").getByRole("link", { name: "RX-07-5c1e90ab" }).click();

  const id = server.idOf("RX-07-5c1e90ab");
  expect(await server.settled(id)).toMatchObject({
    started_at: "2026-06-22T21:45:49.000Z",
    report: { caller_channel: 1 },
  });
  await expect(page.getByText(/the file's right channel is the caller's/)).toBeVisible();
  const flag = page.getByRole("list", { name: "Flags" }).getByRole("listitem");
  await expect(flag).toHaveCount(1);
  await expect(flag).toContainText(/says fifty.*audio says fifteen/);

  // The playback copy has the caller on the left, so its right channel holds the greeting.
  const wav = Buffer.from(await (await server.api(`/api/v1/calls/${id}/audio`)).arrayBuffer());
  const opening = Array.from({ length: 32_000 }, (_, index) => Math.abs(wav.readInt16LE(44 + 2 * index)));
  const [leftPeak, rightPeak] = [0, 1].map((channel) =>
    Math.max(...opening.filter((_, index) => index % 2 === channel)),
  );
  expect(rightPeak).toBeGreaterThan(5 * leftPeak);

  await flag.getByRole("button", { name: /Misheard entity/ }).click();
  await page.keyboard.press("c");
  await expect
    .poll(async () => (await (await server.api("/api/v1/flags")).json()).flags)
    .toMatchObject([{ verdict: "confirmed" }]);
  await checkScreen(page, "call-swapped");
});

test.describe("calls whose roles are unclear", () => {
  test.use({ samples: true });

  test("are asked about once, on their page or many at a time", async ({ admin: page, server }) => {
    const ids = ["refill-dose", "flu-shot", "tax-receipt"].map((name) => server.idOf(name));
    const finding = {
      kind: "unknown-roles",
      message: "Confirm or swap the channels.",
      suggestion: { caller_channel: 1 },
    };
    for (const id of ids) {
      const measurements = server.inside(() => getCallMeasurements(id));
      storeMeasurements(id, { ...measurements, signal: { ...measurements.signal, health: [finding] } });
    }

    await openPage(page, `/calls/${ids[0]}`);
    await expect(page.getByText("Misheard entity")).toHaveCount(0);
    await checkScreen(page, "call-unknown-roles");
    await page.getByRole("button", { name: "Keep as shown" }).click();
    await expect(page.getByRole("list", { name: "Flags" })).toContainText("Misheard entity");
    await expect(page.getByText(finding.message)).toHaveCount(0);

    await openPage(page, "/calls");
    await page.getByLabel("Review").selectOption("Channels to confirm");
    await expect(page.getByRole("table").getByRole("link")).toHaveCount(2);
    for (const name of ["flu-shot", "tax-receipt"]) await page.getByLabel(`Select ${name}`).check();
    await page.getByRole("button", { name: "Channels" }).click();
    await page.screenshot({ path: process.env.HEARSAY_SHOTS && `${process.env.HEARSAY_SHOTS}/calls-channel-menu.png` });
    await page.getByRole("menuitem", { name: "Swap caller and agent" }).click();
    await expect(page.getByText("Evaluating 2 calls again")).toBeVisible();
    for (const id of ids.slice(1)) {
      expect(await server.settled(id)).toMatchObject({ roles_unconfirmed: false, report: { caller_channel: 1 } });
    }
  });
});
