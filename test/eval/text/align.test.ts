import * as fc from "fast-check";
import { expect, test } from "vitest";
import { alignTokens, countErrors } from "@/lib/eval/text/align";
import { compareLines } from "@/lib/eval/text/lines";

function computeEditDistance(a: string[], b: string[]): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const word of a) {
    const next = [row[0] + 1];
    for (const [index, other] of b.entries())
      next.push(Math.min(next[index] + 1, row[index + 1] + 1, row[index] + Number(word !== other)));
    row = next;
  }
  return row[b.length];
}

const words = fc.array(fc.constantFrom("red", "green", "blue", "grass"), { maxLength: 300, size: "max" });

test("alignment has the minimum edit distance, and uses each word once and in order", async () => {
  await fc.assert(
    fc.property(words, words, (a, b) => {
      const steps = alignTokens(
        a.map((text) => ({ text })),
        b.map((text) => ({ text })),
      );
      expect(countErrors(steps).errors).toBe(computeEditDistance(a, b));
      expect(steps.filter(({ op }) => op !== "insertion").map(({ ref }) => ref)).toEqual([...a.keys()]);
      expect(steps.filter(({ op }) => op !== "deletion").map(({ hyp }) => hyp)).toEqual([...b.keys()]);
      expect(steps.filter(({ op, ref, hyp }) => op === "match" && a[ref] !== b[hyp])).toEqual([]);
    }),
  );
});

const LINES = ["can I help you", "thank you", "can I pay a bill", "no thank you"];
const computeLineRates = (hypothesis: string[]) =>
  compareLines(LINES, hypothesis).lines.map((steps) => countErrors(steps).rate);

test.each([0, 1, 2, 3])("missing line %i has an error rate of 1, and the other lines 0", (missed) => {
  expect(computeLineRates(LINES.toSpliced(missed, 1))).toEqual(LINES.map((_, index) => Number(index === missed)));
});

test("different line breaks cause no errors", () => {
  expect(computeLineRates(["can I", "help you thank", "", "you can I pay a bill no thank you"])).toEqual([0, 0, 0, 0]);
});

test("an insertion is attributed to the line that contains it", () => {
  expect(computeLineRates(["can I help you", "well thank you", "can I pay a bill now", "no thank you"])).toEqual([
    0, 0.5, 0.2, 0,
  ]);
});

test("a deletion in one line does not cancel an insertion in the next", () => {
  expect(compareLines(["pay my bill", "thank you"], ["pay my", "well thank you"]).counts).toMatchObject({
    deletions: 1,
    insertions: 1,
  });
});
