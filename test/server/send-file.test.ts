import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { sendFile } from "@/lib/server/http/send-file";

const directory = mkdtempSync(join(tmpdir(), "hearsay-test-"));
const path = join(directory, "audio");
writeFileSync(path, "0123456789");
afterAll(() => rmSync(directory, { recursive: true }));

const requestFile = (range?: string, method = "GET") =>
  sendFile(new Request("http://localhost/", { method, headers: range ? { range } : {} }), path, "audio/wav");

test.each([
  [undefined, 200, "0123456789", null],
  ["bytes=2-4", 206, "234", "bytes 2-4/10"],
  ["bytes=7-", 206, "789", "bytes 7-9/10"],
  ["bytes=-2", 206, "89", "bytes 8-9/10"],
  ["bytes=8-99", 206, "89", "bytes 8-9/10"],
  ["bytes=10-", 416, "", "bytes */10"],
  ["nonsense", 200, "0123456789", null],
])("range %s returns status %i", async (range, status, body, contentRange) => {
  const response = await requestFile(range);
  expect([response.status, await response.text(), response.headers.get("content-range")]).toEqual([
    status,
    body,
    contentRange,
  ]);
});

test("returns Content-Length and no body for HEAD", async () => {
  const response = await requestFile(undefined, "HEAD");
  expect([response.headers.get("content-length"), response.body]).toEqual(["10", null]);
});
