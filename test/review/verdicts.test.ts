import { beforeEach, expect, test } from "vitest";
import { deleteCalls } from "@/lib/features/calls/delete";
import { findCall } from "@/lib/features/calls/queries/calls";
import { listCallFlags, syncFlags } from "@/lib/features/calls/queries/flags";
import { labels } from "@/lib/features/calls/schema";
import { labelFlag } from "@/lib/features/review/label";
import { getDatabase } from "@/lib/server/db/client";
import { addCall, createFlag } from "../support/calls";
import { addUser, setupDataDirectory } from "../support/data-directory";

setupDataDirectory();

let callId: number;
let flagId: number;
beforeEach(() => {
  addUser("ana");
  addUser("ben");
  callId = addCall().id;
  syncFlags(callId, [createFlag(1000, 5000), createFlag(20_000, 24_000)]);
  flagId = listCallFlags(callId)[0].id;
  labelFlag(flagId, { verdict: "rejected", note: "Hold was announced" }, { userId: "ana" });
});

test("transfers a verdict to the overlapping new flag of the same kind and channel", () => {
  const otherKind = createFlag(1000, 5000, { kind: "echo" });
  const otherChannel = createFlag(1000, 5000, { ch: "caller" });
  syncFlags(callId, [otherKind, otherChannel, createFlag(4900, 9000), createFlag(1200, 4800)]);

  const judged = listCallFlags(callId).filter((flag) => flag.verdict);
  expect(judged).toMatchObject([{ id: flagId, start_ms: 1200, verdict: "rejected", verdictByName: "ana" }]);
  expect(findCall(callId)).toMatchObject({ flagCount: 4, openFlags: 3 });
});

test("keeps a verdict while its flag is not raised, and reuses the flag when it is raised again", () => {
  syncFlags(callId, []);
  expect(listCallFlags(callId)).toMatchObject([{ id: flagId, raised: false, note: "Hold was announced" }]);
  syncFlags(callId, [createFlag(900, 5100)]);
  expect(listCallFlags(callId)).toMatchObject([{ id: flagId, raised: true, verdict: "rejected" }]);
  expect(findCall(callId).openFlags).toBe(0);
});

test("a note keeps the verdict's author, and an undo appends a label", () => {
  labelFlag(flagId, { note: "Agreed" }, { userId: "ben" });
  expect(listCallFlags(callId)[0]).toMatchObject({ verdict: "rejected", verdictByName: "ana", note: "Agreed" });
  labelFlag(flagId, { verdict: null }, { userId: "ben" });
  expect(listCallFlags(callId)[0]).toMatchObject({ verdict: null, verdictByName: null, verdictAt: null });
  expect(
    getDatabase()
      .select()
      .from(labels)
      .all()
      .map(({ verdict }) => verdict),
  ).toEqual(["rejected", "rejected", null]);
});

test("only deleting the call removes its labels", async () => {
  await deleteCalls([callId], "a test");
  expect(getDatabase().select().from(labels).all()).toEqual([]);
});
