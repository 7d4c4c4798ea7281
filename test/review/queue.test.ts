import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { changeUser } from "@/lib/features/accounts/users";
import { findCall } from "@/lib/features/calls/queries/calls";
import { findFlag, listCallFlags, syncFlags } from "@/lib/features/calls/queries/flags";
import { setTags } from "@/lib/features/calls/queries/tags";
import { filterActiveCorrections, findCorrectedLine } from "@/lib/features/review/corrections";
import { addMissedFailure, moveFlag } from "@/lib/features/review/edit-flags";
import { ASSIGNEE_ANY, ASSIGNEE_NONE } from "@/lib/features/review/filter";
import { labelFlag } from "@/lib/features/review/label";
import { assignCall, assignFilter, listQueuedFlagIds, mutedKindsSetting } from "@/lib/features/review/queries";
import { RESERVATION_TIMEOUT_MS, reserveFlags, setDismissed, setReservations } from "@/lib/features/review/queue";
import { addCall, createFlag } from "../support/calls";
import { addUser, setupDataDirectory } from "../support/data-directory";

setupDataDirectory();

let first: number;
let second: number;
beforeEach(() => {
  for (const name of ["ana", "ben"]) setReservations(`${addUser(name).id} tab`, []);
  [first, second] = [addCall().id, addCall().id];
  setTags(second, { release: "v2" });
  syncFlags(first, [createFlag(0, 9, { kind: "level", severity: "minor" }), createFlag(10, 19, { confidence: 0.6 })]);
  syncFlags(second, [
    createFlag(0, 9, { kind: "echo" }),
    createFlag(10, 19, { kind: "misheard-entity", severity: "critical" }),
  ]);
});
afterEach(() => vi.useRealTimers());

const getKinds = (ids: number[]) => ids.map((id) => findFlag(id).kind);
const listQueuedKinds = (userId: string, filter = {}) => getKinds(listQueuedFlagIds({ tag: [], ...filter }, userId));
const reserveForUser = (userId: string, request = {}) =>
  reserveFlags({ tab: "tab", filter: { tag: [] }, holding: [], skipped: [], want: 2, ...request }, userId);

test("orders matching flags by severity, then confidence", () => {
  expect(listQueuedKinds("ana")).toEqual(["misheard-entity", "echo", "slow-response", "level"]);
  expect(listQueuedKinds("ana", { severity: "major", tag: ["release:v2"] })).toEqual(["echo"]);
});

test("reserves a flag for one reviewer until the reservation expires", () => {
  const anaFlagIds = reserveForUser("ana").added;
  expect(getKinds(reserveForUser("ben").added)).toEqual(["slow-response", "level"]);
  vi.setSystemTime(Date.now() + RESERVATION_TIMEOUT_MS + 1);
  expect(reserveForUser("ben").added).toEqual(anaFlagIds);
  expect(reserveForUser("ana", { holding: anaFlagIds, want: 0 }).lost).toEqual(anaFlagIds);
});

test("reports a flag judged by another user as lost, and excludes skipped flags", () => {
  const [judged, skipped] = reserveForUser("ana").added;
  labelFlag(judged, { verdict: "rejected" }, { userId: "ben" });
  const { lost, added } = reserveForUser("ana", { holding: [judged], skipped: [skipped] });
  expect([lost, getKinds(added)]).toEqual([[judged], ["slow-response", "level"]]);
});

test("a call assignment overrides a filter assignment, and deactivation removes a user's assignments", () => {
  assignFilter({ severity: "major", tag: [] }, "ben");
  assignCall(first, "ana");
  expect(listQueuedKinds("ana")).toEqual(["misheard-entity", "slow-response", "level"]);
  expect(listQueuedKinds("ben")).toEqual(["misheard-entity", "echo"]);
  expect(listQueuedKinds("ana", { assignee: "ben" })).toEqual(["echo"]);
  expect(listQueuedKinds("ana", { assignee: ASSIGNEE_NONE })).toEqual(["misheard-entity"]);
  changeUser("ben", { active: false }, { id: "ana" });
  expect(listQueuedKinds("ana")).toEqual(listQueuedKinds("ana", { assignee: ASSIGNEE_ANY }));
});

test("excludes a muted kind unless the filter selects it", () => {
  mutedKindsSetting.set({ kinds: ["echo"] }, null);
  expect(listQueuedKinds("ana")).not.toContain("echo");
  expect(listQueuedKinds("ana", { kind: "echo" })).toEqual(["echo"]);
});

test("bulk dismissal preserves existing verdicts and is reversible", async () => {
  labelFlag(listCallFlags(second)[0].id, { verdict: "confirmed" }, { userId: "ben" });
  expect(await setDismissed({ tag: ["release:v2"] }, true, "ana")).toBe(1);
  expect(listCallFlags(second).map(({ verdict }) => verdict)).toEqual(["confirmed", "dismissed"]);
  expect(findCall(second).openFlags).toBe(0);
  await setDismissed({ tag: [] }, false, "ana");
  expect(listCallFlags(second).map(({ verdict }) => verdict)).toEqual(["confirmed", null]);
});

test("a moved span and a reviewer-added flag survive re-evaluation", () => {
  const { id } = listCallFlags(first)[1];
  moveFlag(id, { start_ms: 500, end_ms: 600 }, "ana");
  addMissedFailure(
    { callId: first, span: { start_ms: 700, end_ms: 800 }, kind: "pace", ch: "agent", severity: "minor" },
    "ana",
  );
  for (const start of [12, 18]) syncFlags(first, [createFlag(start, start + 9)]);
  expect(listCallFlags(first)).toMatchObject([
    { id, start_ms: 500, end_ms: 600, raised: true },
    { kind: "pace", verdict: "confirmed" },
  ]);
});

test("applies a line's latest correction, even after its boundaries shift", () => {
  const buildLine = (start_ms: number, end_ms: number, text = "") => ({
    ch: "caller",
    start_ms,
    end_ms,
    original: "fifty",
    text,
  });
  const history = [
    buildLine(0, 900, "fifteen"),
    buildLine(2000, 2900, "sixty"),
    buildLine(40, 950, "sixteen"),
    buildLine(2000, 2900),
  ];
  expect(filterActiveCorrections(history)).toEqual([history[2]]);
  const lines = [{ ...buildLine(30, 900), ch: "agent" }, buildLine(100, 1000), buildLine(2000, 2900)];
  expect(findCorrectedLine(history[2], lines)).toBe(lines[1]);
});
