import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { getCallFilePath } from "@/lib/features/calls/files";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { queueEvaluation } from "@/lib/features/evaluation/jobs";
import { reflagCall } from "@/lib/features/evaluation/store-report";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { RELEASE } from "@/lib/shared/release";
import { callAction } from "../support/actions";
import { TestServer } from "../support/server";
import { queryRows } from "./install";

/** Written by make-release-fixture.ts. */
const FIXTURES_DIRECTORY = "test/fixtures/releases";

test("has a data directory fixture for the current release", () => {
  expect(readdirSync(FIXTURES_DIRECTORY)).toContain(RELEASE);
});

test.for(readdirSync(FIXTURES_DIRECTORY))(
  "opens a data directory from release %s without data loss",
  async (release) => {
    const server = new TestServer({ args: ["--workers", "1"] });
    onTestFinished(() => server.remove());
    cpSync(join(FIXTURES_DIRECTORY, release), server.data, { recursive: true });
    await server.start();
    expect(queryRows(server, "pragma integrity_check")).toEqual([{ integrity_check: "ok" }]);
    expect(queryRows(server, "pragma foreign_key_check")).toEqual([]);
    expect(thresholdSetting.get().all).toEqual({ slow_response_ms: 2500 });

    async function signIn(role: string) {
      const account = { email: `${role}@example.com`, password: "a long test password" };
      const { cookie } = await callAction(server.url, "signIn", account);
      return (path: string) => fetch(server.url + path, { headers: { cookie }, redirect: "error" });
    }
    const [asAdmin, asReviewer] = [await signIn("admin"), await signIn("reviewer")];
    expect([(await asAdmin("/api/jobs")).status, (await asReviewer("/api/jobs")).status]).toEqual([200, 403]);

    const id = server.idOf("refill-dose");
    for (const path of ["/trends", `/calls/${id}`, `/api/calls/${id}/audio`, `/api/calls/${id}/peaks`]) {
      expect((await asReviewer(path)).status, path).toBe(200);
    }
    expect(await (await asReviewer("/api/calls?q=milligrams")).json()).toMatchObject({ total: 1 });
    const recording = readFileSync(getCallFilePath(requireCall(id), "audio"));
    expect(createHash("sha256").update(recording).digest("hex")).toBe(requireCall(id).audioHash);

    async function expectReviewDataPreserved() {
      const { labels } = await (await server.api("/api/v1/labels")).json();
      expect(labels.map(({ note }) => note)).toEqual(["Through the API", "Fünfzehn", "A hum"]);
      expect(await (await asReviewer(`/api/calls/${id}`)).json()).toMatchObject({
        status: "done",
        tags: { release: "v1" },
        corrections: [{ text: "It's fifteen milligrams, once a day.", userName: "reviewer" }],
        flags: expect.arrayContaining([
          expect.objectContaining({ kind: "misheard-entity", raised: true, verdict: "confirmed", said: "fifteen" }),
          expect.objectContaining({ kind: "noisy-caller", verdict: "confirmed", note: "A hum" }),
        ]),
      });
    }
    await expectReviewDataPreserved();

    // The current code must read the old measurements, both to recompute flags and to reuse them in an evaluation.
    reflagCall(id);
    await expectReviewDataPreserved();
    queueEvaluation(id, PRIORITY.person);
    await server.settled(id);
    await expectReviewDataPreserved();
  },
);
