import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { encodeWav } from "@/lib/eval/audio/wav";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { createRetellEvent, LOG_WRITERS, loadCallFixture } from "../importers/platform-logs";
import { createZip } from "../importers/zip";
import { checkScreen, expect, test } from "./fixtures";

const createFile = (name: string, content: string | Buffer) => ({ name, mimeType: "", buffer: Buffer.from(content) });
const readSample = (name: string, as = name) => createFile(as, readFileSync(`samples/${name}`));

async function chooseFiles(page: Page, files: ReturnType<typeof createFile>[]) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upload", exact: true }).click();
  await (await chooser).setFiles(files);
}

test("shows what it recognised, lets a pair be fixed, and follows each call to its result", async ({
  admin: page,
  server,
}) => {
  const neverRang = {
    call_id: "c0",
    call_status: "not_connected",
    disconnection_reason: "dial_busy",
    transcript_with_tool_calls: [],
  };
  await chooseFiles(page, [
    readSample("refill-dose.ogg", "Monday.OGG"),
    createFile("export-17.json", LOG_WRITERS.vapi.write(loadCallFixture("refill-dose"))),
    createFile("broken.wav", "This is not audio."),
    createFile("broken.json", '{"events": ['),
    createFile("busy.json", JSON.stringify(createRetellEvent(loadCallFixture("flu-shot"), neverRang))),
    createFile("notes.pdf", "%PDF"),
  ]);
  const dialog = page.getByRole("dialog", { name: "Add calls" });
  await expect(dialog.getByText("Vapi", { exact: true })).toBeVisible();
  await expect(dialog).toContainText("broken.json: It is not valid JSON");
  await expect(dialog).toContainText("Will be skipped. The call never connected (dial_busy).");
  await expect(dialog).toContainText("Left out, as not part of any call: notes.pdf.");
  await checkScreen(page, "upload-draft");

  await dialog.getByLabel("Log of Monday").selectOption({ label: "export-17.json" });
  await dialog.getByText("Set time and tags").click();
  await dialog.getByLabel("release", { exact: true }).fill("v2");
  await checkScreen(page, "upload-tags");
  await dialog.getByRole("button", { name: "Evaluate 2 calls" }).click();

  const tray = page.getByRole("complementary", { name: "Uploads" });
  await expect(tray.getByRole("listitem").filter({ hasText: "Monday" })).toContainText("1 flag", { timeout: 120_000 });
  await expect(tray.getByRole("status")).toHaveText("1 call added, 1 failed");
  await expect(tray.getByRole("listitem").first()).toContainText("The file is not WAV, MP3");
  await checkScreen(page, "upload-tray");

  const { calls } = await (await server.api("/api/v1/calls?status=done")).json();
  expect(calls).toMatchObject([{ source: "vapi", call_id: "refill-dose", tags: { agent: "refills", release: "v2" } }]);
  await tray.getByRole("link", { name: "Monday" }).click();
  await expect(page).toHaveURL(new RegExp(`/calls/${calls[0].id}`));
});

test.describe("with no worker", () => {
  test.use({ serverOptions: { args: ["--workers", "0"] } });

  test("finds the few doubtful calls among many, and stores the first before the last has been sent", async ({
    admin: page,
  }) => {
    let letGo = () => {};
    const held = new Promise<void>((resolve) => {
      letGo = resolve;
    });
    await page.route(/uploads\?path=/, (route) => held.then(() => route.continue()));
    // The last logs never arrive, and would take up every connection if logs still went first.
    await page.route(/uploads\?path=2[7-9]\.txt/, () => {});
    const calls = Array.from({ length: 30 }, (_, n) => [
      createFile(`${n}.wav`, `audio ${n}`),
      createFile(`${n}.txt`, "USER: Hi"),
    ]);
    await chooseFiles(page, [...calls.flat(), createFile("alone.wav", "audio")]);
    await page.getByLabel("Show only the 1 with a problem or no pair").check();
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/alone\.wav/]);
    await checkScreen(page, "upload-narrowed");

    await page.getByRole("button", { name: "Evaluate 31 calls" }).click();
    letGo();
    await expect(page.getByRole("complementary", { name: "Uploads" }).getByRole("link").first()).toHaveText("0");
  });

  test("previews one mapping for each structure, and remembers it for a named source", async ({
    admin: page,
    server,
  }) => {
    const turns = "Gull: Harbor Lines, good morning.\nTern: Where is my parcel?\nGull: One moment.\nTern: Thanks.";
    const createCall = (counter: number) => [
      createFile(`recording-${counter}.wav`, `audio ${counter}`),
      createFile(`transcript-0${counter}.txt`, turns),
    ];
    const records = ["Good morning.", "Hello there.", "One moment.", "Thank you."].map((phrase, index) => ({
      speaker: index % 2 ? "Wren" : "Heron",
      phrase,
      remark: "Spoken clearly.",
    }));
    await chooseFiles(page, [
      ...createCall(1),
      ...createCall(2),
      createFile("metadata-1.json", '{"call_id": "first", "started_at": "2027-01-05T10:00:00Z"}'),
      createFile("notes.md", "Ask about the parcel."),
      createFile("recording-3.wav", "audio 3"),
      createFile("transcript-3.json", JSON.stringify(records)),
      createFile("line.pcm", "samples"),
    ]);
    const dialog = page.getByRole("dialog", { name: "Add calls" });
    const evaluate = dialog.getByRole("button", { name: "Evaluate 3 calls" });
    await expect(dialog.getByRole("region", { name: /^Speakers in/ })).toHaveCount(2);
    await expect(dialog).toContainText("Left out, as not part of any call: notes.md.");
    await expect(dialog).toContainText("line.pcm: The file has no header");
    await expect(evaluate).toBeDisabled();
    await checkScreen(page, "upload-mapping");

    await dialog.getByLabel("Text field").selectOption("phrase");
    for (const [label, role] of Object.entries({ Gull: "agent", Tern: "caller", Heron: "agent", Wren: "caller" })) {
      await dialog.getByLabel(`Role of ${label}`).selectOption(role);
    }
    await dialog.getByLabel("Source", { exact: true }).fill("harbor");
    await dialog.getByLabel("Language").selectOption("Spanish");
    await dialog.getByLabel("The agent's lines are").selectOption("A transcription");
    await dialog.getByLabel("Caller's channel").selectOption("Right");
    await checkScreen(page, "upload-mapped");
    await evaluate.click();
    await expect(page.getByRole("complementary", { name: "Uploads" }).getByRole("status")).toHaveText(
      "Evaluating 3 calls, 1 failed",
    );

    const id = server.idOf("first");
    const getJson = async (path: string) => (await server.api(`/api/v1/calls/${path}`)).json();
    expect(await getJson(`${id}`)).toMatchObject({ source: "harbor", started_at: "2027-01-05T10:00:00.000Z" });
    expect(await getJson(`${id}/log`)).toMatchObject({ language: "es", agent_text_origin: "transcribed" });
    expect((await getJson(`${server.idOf("recording-3")}/log`)).events).toMatchObject([
      { generated: "Good morning." },
      { text: "Hello there." },
      {},
      {},
    ]);
    expect(server.inside(() => requireCall(id).alignment)).toEqual({ caller_channel: 1 });

    await chooseFiles(page, createCall(4));
    await expect(dialog.getByLabel("Role of Tern")).toHaveValue("");
    await dialog.getByLabel("Source", { exact: true }).fill("harbor");
    await expect(dialog.getByLabel("Role of Tern")).toHaveValue("caller");
    await expect(dialog.getByLabel("Language")).toHaveValue("es");
    await expect(dialog.getByRole("button", { name: "Evaluate 1 call" })).toBeEnabled();
  });

  test("pairs unrelated names by their length", async ({ admin: page }) => {
    const createSilence = (seconds: number) => Buffer.from(encodeWav([new Int16Array(8000 * seconds)], 8000));
    const transcript = createFile("south.txt", "Duration: 0:40\n\nAgent: Good morning.\nCaller: Hello.");
    await chooseFiles(page, [
      createFile("left.wav", createSilence(10)),
      createFile("right.wav", createSilence(40)),
      transcript,
    ]);
    await expect(page.getByLabel("Log of right").locator("option:checked")).toHaveText("south.txt");
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/left\.wav/, /Paired by length/]);
  });

  test("takes a dropped zip, and a log that comes after its recording", async ({ admin: page, server }) => {
    const zip = await createZip({
      "day/a.ogg": readFileSync("samples/flu-shot.ogg"),
      "day/b.ogg": readFileSync("samples/tax-receipt.ogg"),
    });
    const dataTransfer = await page.evaluateHandle((base64) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "calls.zip"));
      return transfer;
    }, zip.toString("base64"));
    const heading = page.getByRole("heading", { name: "Drop in your first call" });
    await heading.dispatchEvent("dragenter", { dataTransfer });
    await expect(page.getByText("Drop recordings and their logs")).toBeVisible();
    await heading.dispatchEvent("drop", { dataTransfer });

    await expect(page.getByRole("button", { name: "Evaluate 2 calls" })).toBeFocused();
    await page.keyboard.press("Enter");
    const tray = page.getByRole("complementary", { name: "Uploads" });
    await expect(tray.getByRole("status")).toHaveText("Evaluating 2 calls");

    await chooseFiles(page, [
      createFile("a.txt", LOG_WRITERS.txt.write(loadCallFixture("flu-shot"))),
      readSample("tax-receipt.ogg", "again.ogg"),
    ]);
    await expect(page.getByLabel("Recording of a").locator("option:checked")).toHaveText("a (already here)");
    await page.getByRole("button", { name: "Evaluate 2 calls" }).click();
    await expect(tray).toContainText("This call was already here.");

    const list = async () => (await server.api("/api/v1/calls?sort=name&order=asc")).json();
    const [first] = (await list()).calls;
    await expect.poll(async () => (await server.api(`/api/v1/calls/${first.id}/log`)).status).toBe(200);
    expect((await list()).total).toBe(2);
  });
});
