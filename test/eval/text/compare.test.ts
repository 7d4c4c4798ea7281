import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compareTexts } from "@/lib/eval/text/compare";
import { normalizeText } from "@/lib/eval/text/normalize";
import { findToolUses } from "@/lib/eval/text/tool-links";
import { DIFFERENT, ONLY_WORDS, SAME } from "./pairs";

const compareBothWays = (a: string, b: string) => [compareTexts(a, b), compareTexts(b, a)];
const joinTokenTexts = ({ tokens }) => tokens.map(({ text }) => text).join(" ");
const listEntities = (text: string, options?) =>
  normalizeText(text, options).entities.map(({ kind, value }) => `${kind} ${value}`);

test.each(SAME)("%s = %s", (a, b) => {
  for (const { reference, hypothesis, mismatches } of compareBothWays(a, b)) {
    expect(joinTokenTexts(hypothesis)).toBe(joinTokenTexts(reference));
    expect(mismatches).toEqual([]);
  }
});

test.each(DIFFERENT)("%s ≠ %s", (a, b, kind) => {
  const [forward, backward] = compareBothWays(a, b);
  expect(forward.mismatches[0]?.kind).toBe(kind);
  expect(backward.mismatches).not.toEqual([]);
  expect(Math.min(forward.counts.errors, backward.counts.errors)).toBeGreaterThan(0);
});

test.each(ONLY_WORDS)("%s ≈ %s", (a, b) => {
  for (const { counts, mismatches } of compareBothWays(a, b)) {
    expect(counts.errors).toBeGreaterThan(0);
    expect(mismatches).toEqual([]);
  }
});

test("equivalent pairs have no errors when concatenated in any order", async () => {
  await fc.assert(
    fc.property(fc.shuffledSubarray(SAME, { minLength: 20 }), (pairs) => {
      const [a, b] = [0, 1].map((side) => pairs.map((pair) => pair[side]).join("\n"));
      expect(compareTexts(a, b).counts.errors).toBe(0);
    }),
    { numRuns: 20 },
  );
});

test.skipIf(!process.env.HEARSAY_SHARED)("classifies every corpus pair as its label says", () => {
  const cases = JSON.parse(readFileSync(`${process.env.HEARSAY_SHARED}/corpus/text-cases.json`, "utf8"));
  const wrong = cases.filter(({ reference, hypothesis, same }) => {
    const { counts, mismatches } = compareTexts(reference, hypothesis);
    return same ? counts.errors + mismatches.length > 0 : mismatches.length === 0;
  });
  expect(wrong).toEqual([]);
});

test.each([
  ["I need fifteen milligrams", "I need 50 mg", 1, 4],
  ["four one nine one two", "41913", 1, 5],
  ["41912", "four one nine one three", 1, 5],
  ["one two three", "one two", 1, 3],
  ["100 people", "105 people", 1, 2],
  ["a new checkbook", "a check book", 1, 3],
  ["yes", "yes I quite agree", 3, 1],
  ["thank you", "", 2, 2],
])("%j against %j has %i errors in %i reference words", (reference, hypothesis, errors, reference_words) => {
  expect(compareTexts(reference, hypothesis).counts).toMatchObject({ errors, reference_words });
});

describe("digit strings", () => {
  const NAMES = "zero one two three four five six seven eight nine".split(" ");
  const digits = fc.stringMatching(/^\d{3,16}$/);
  const formatDigits = (value: string, styles: number[]) =>
    [...value]
      .map((digit, index) => [digit, ` ${digit}`, ` ${NAMES[digit]} `, `, ${NAMES[digit]} `][styles[index]])
      .join("");
  const styles = fc.array(fc.nat(3), { minLength: 16, maxLength: 16 });

  test("are the same however they are grouped", async () => {
    await fc.assert(
      fc.property(digits, styles, styles, (value, a, b) => {
        expect(compareTexts(formatDigits(value, a), formatDigits(value, b)).counts.errors).toBe(0);
      }),
    );
  });

  test("differ when one digit does", async () => {
    await fc.assert(
      fc.property(digits, styles, fc.nat(), fc.integer({ min: 1, max: 9 }), (value, style, seed, shift) => {
        const index = seed % value.length;
        const wrong = value.slice(0, index) + ((Number(value[index]) + shift) % 10) + value.slice(index + 1);
        const { mismatches } = compareTexts(`code ${formatDigits(value, style)} thanks`, `code ${wrong} thanks`);
        expect(mismatches).toMatchObject([{ reference: { value }, hypothesis: { value: wrong, text: wrong } }]);
      }),
    );
  });
});

test("any text gives ordered tokens inside it, and equals itself", async () => {
  const wordArbitrary = fc.constantFrom(
    ...SAME.flat().flatMap((text) => text.split(" ")),
    "constructor",
    "__proto__",
    "\n",
  );
  const texts = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.array(wordArbitrary, { maxLength: 12 }).map((words) => words.join(" ")),
  );
  await fc.assert(
    fc.property(texts, texts, (text, other) => {
      const { tokens, entities } = normalizeText(text);
      for (const ranges of [tokens, entities]) {
        for (const [index, { start, end }] of ranges.entries()) {
          expect(start >= (ranges[index - 1]?.start ?? 0) && end > start && end <= text.length).toBe(true);
        }
      }
      expect(compareTexts(text, text).counts.errors).toBe(0);
      expect(compareTexts(text, other).counts.reference_words).toBe(tokens.length);
    }),
    { numRuns: 500 },
  );
});

test("entities have their source range and a canonical value", () => {
  const text = "Um, I'm Dr. Ana Ruiz; send forty two dollars fifty by June 3rd, 9 p.m., ref a b one two.";
  expect(normalizeText(text).entities.map(({ value, start, end }) => [value, text.slice(start, end)])).toEqual([
    ["ana ruiz", "Ana Ruiz"],
    ["42.5 dollars", "forty two dollars fifty"],
    ["june 3", "June 3rd"],
    ["9:00 pm", "9 p.m"],
    ["ab12", "a b one two"],
  ]);
});

test("key terms are entities, however they are spaced", () => {
  const options = { keyTerms: ["SuperSaver 5", "metformin"] };
  expect(listEntities("the super saver five plan", options)).toEqual(["key-term supersaver 5"]);
  expect(compareTexts("refill metformin", "refill metoprolol", options).mismatches).toMatchObject([
    { kind: "key-term", hypothesis: { text: "metoprolol", value: null } },
  ]);
});

test("other languages are normalized only for case and punctuation", () => {
  expect(joinTokenTexts(normalizeText("¡Sí, son ONCE, um 1,5!", { language: "es" }))).toBe("sí son once um 1,5");
  expect(compareTexts("你好世界", "你好，世间", { language: "zh" }).counts).toMatchObject({
    errors: 1,
    reference_words: 4,
  });
});

test("rejects a text of more than 1,000,000 characters", () => {
  expect(() => compareTexts("a ".repeat(600_000), "a")).toThrow(/longer than/);
});

test.each([
  ["fifty milligrams", { dose_mg: 50 }, "dose_mg"],
  ["$42.50", { payment: { amount_cents: 4250 } }, "payment.amount_cents"],
  ["M-A-Y", { names: ["Jo", "May"] }, "names[1]"],
  ["my name is david miller", { last: "Miller" }, "last"],
  ["oh two one three nine", { zip: "02139" }, "zip"],
  ["one three nine", { phone: "+1 (715) 139-0787" }, "phone, in part"],
  ["june third", { when: "2026-06-03T14:30:00Z" }, "when"],
  ["two thirty p m", { when: "2026-06-03T14:30:00Z" }, "when"],
  ["wednesday", { date: "2026-06-03" }, "date"],
  ["sam dot lee at example dot com", { to: "Sam.Lee@example.com" }, "to"],
  ["fifty milligrams", { dose_mg: 15, id: "150" }, ""],
  ["fifty milligrams", { dose_mg: 5000 }, ""],
  ["june third", { date: "2026-06-30" }, ""],
  ["seven", { phone: "7151390787" }, ""],
])("links %j to %j at %j", (spokenText, args, expected) => {
  const uses = findToolUses(normalizeText(spokenText).entities[0], [{ src: "tool", name: "act", args }]);
  expect(uses.map(({ path, partial }) => path + (partial ? ", in part" : "")).join()).toBe(expected);
});

test("a phone number is shown with both brackets of its area code", () => {
  const { entities } = compareTexts("Call (415) 555-0198 (or 7306).", "").reference;
  expect(entities.map(({ text }) => text)).toEqual(["(415) 555-0198", "7306"]);
});
