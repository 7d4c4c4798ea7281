import * as fc from "fast-check";
import { createLoader } from "nuqs/server";
import { beforeEach, expect, test } from "vitest";
import { deleteCalls } from "@/lib/features/calls/delete";
import { callListParams } from "@/lib/features/calls/filter";
import { listCalls } from "@/lib/features/calls/queries/call-list";
import { syncFlags } from "@/lib/features/calls/queries/flags";
import { indexCall } from "@/lib/features/calls/queries/search";
import { listTagValues, setTags } from "@/lib/features/calls/queries/tags";
import { resolveSelectedCallIds } from "@/lib/features/calls/selection";
import { addCall, createFlag } from "../support/calls";
import { setupDataDirectory } from "../support/data-directory";

setupDataDirectory();

const queryCalls = (query) => listCalls(createLoader(callListParams)(query));
const listNames = (query) => queryCalls(query).calls.map(({ name }) => name);

function addIndexedCall(name: string, text: string, tags, values, flags = []) {
  const { id } = addCall({ name, ...values });
  indexCall(id, name, [{ id: "e0", src: "stt_live", ch: "caller", t_ms: 0, text }]);
  setTags(id, tags);
  syncFlags(id, flags);
}

beforeEach(() => {
  const critical = createFlag(0, 1, { kind: "misheard-entity", severity: "critical", confidence: 0.5 });
  addIndexedCall("a", "I lost my debit card", { release: "v1", agent: "x" }, { startedAt: 1, gapP95Ms: 900 }, [
    critical,
  ]);
  addIndexedCall(
    "b",
    "José needs a new card, my debit one",
    { release: "v2", agent: "x" },
    { startedAt: 2, gapP95Ms: null },
  );
  addIndexedCall("c", "fifty milligrams", { release: "v2:rc", agent: "y" }, { startedAt: 3, gapP95Ms: 400 }, [
    createFlag(0, 1),
    createFlag(5, 6),
  ]);
});

test("search matches words, phrases and prefixes, and ignores diacritics", () => {
  expect(listNames({ q: "debit card" })).toEqual(["b", "a"]);
  expect(listNames({ q: '"debit card"' })).toEqual(["a"]);
  expect(listNames({ q: "millig" })).toEqual(["c"]);
  expect(listNames({ q: "jose" })).toEqual(["b"]);
  expect(queryCalls({ q: "lost" }).calls[0].snippet).toEqual(["I ", "lost", " my debit card"]);
});

test("search treats FTS5 operators as literal text", async () => {
  expect(listNames({ q: "card OR fifty" })).toEqual([]);
  const tokens = fc.constantFrom('"', "*", "(", ":", "^", "-", " ", "\0", "NEAR", "text", "card", "'");
  await fc.assert(fc.property(fc.array(tokens), (parts) => queryCalls({ q: parts.join("") }).total <= 3));
});

test("deleting a call removes it from the search index", async () => {
  await deleteCalls([queryCalls({ q: "fifty" }).calls[0].id], "a test");
  expect(listNames({ q: "fifty" })).toEqual([]);
});

test("tag filters combine values of one key with OR and different keys with AND", () => {
  expect(listNames("?tag=release:v1&tag=release:v2:rc")).toEqual(["c", "a"]);
  expect(listNames("?tag=release:v1&tag=release:v2:rc&tag=agent:y")).toEqual(["c"]);
  expect(listTagValues()).toEqual({ agent: ["y", "x"], release: ["v2:rc", "v2", "v1"] });
});

test("sorts by flag priority, and sorts unmeasured values last in both directions", () => {
  expect(listNames({ sort: "flags" })).toEqual(["a", "c", "b"]);
  expect(listNames({ sort: "p95" })).toEqual(["a", "c", "b"]);
  expect(listNames({ sort: "p95", order: "asc" })).toEqual(["c", "a", "b"]);
});

test("a selection with an invalid filter throws instead of selecting every call", () => {
  expect(resolveSelectedCallIds({ filter: "?kind=misheard-entity" })).toHaveLength(1);
  expect(() => resolveSelectedCallIds({ filter: "?kind=misheard" })).toThrow();
});
