import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toCsv } from "@/lib/shared/text/csv";
import { decodeText } from "@/lib/shared/text/decode";
import { maskLongNumbers } from "@/lib/shared/text/mask";
import { readTable } from "@/lib/shared/text/table";

describe("decodeText", () => {
  const text = "José’s €5";
  test.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Windows-1252", Buffer.from("Jos\xe9\x92s \x805", "latin1")],
  ])("reads %s", (_, bytes) => expect(decodeText(bytes)).toBe(text));
});

describe("readTable", () => {
  const columns = { item: { aliases: ["clip id"] }, label: {}, note: { optional: true } };
  const parseCells = (text: string) => readTable(text, columns).map((row) => row.cells);

  test.each([
    "item,label\na,yes\nb,no\n",
    "Label;ITEM\r\nyes;a\r\n;\r\n\r\nno;b",
    'Labels, "March"\n\n"Clip ID"\tlabel\t\n a \t"yes"\t\nb\tno\t',
    "sep=|\ritem|label\ra|yes\ritem|label\rb|no",
    ",item,label\n,a,yes\n,b,no",
  ])("reads %j", (text) => {
    expect(parseCells(text)).toEqual([
      { item: "a", label: "yes", note: "" },
      { item: "b", label: "no", note: "" },
    ]);
  });

  test("returns each row's line number", () => {
    expect(readTable("Title\nitem,label\n\na,yes", columns)[0].line).toBe(4);
  });

  test.each([
    ["", /empty/],
    ["item,verdict\na,yes", /Missing: label/],
    ["item,label,Label\na,b,c", /two "label" columns/],
    ["item,label\na,yes, mostly", /Line 2 has more cells/],
    ['item,label\na,"yes', /not valid CSV/],
  ])("rejects %j and names the cause", (text, cause) => expect(() => parseCells(text)).toThrow(cause));

  test("reads back what toCsv wrote", async () => {
    const cell = fc.stringMatching(/^[a-h][a-h,;"\n\t|é ]*[a-h]$/);
    await fc.assert(
      fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
        const read = parseCells(decodeText(Buffer.from(toCsv(["item", "label"], rows))));
        expect(read.map(({ item, label }) => [item, label])).toEqual(rows);
      }),
    );
  });
});

test("CSV output escapes formulas and masks text, but not ids or numbers", () => {
  const row = ["1234567890", "=SUM(A1)", "card 4111111111111111", -12.5, 1767225600000, false, null];
  expect(toCsv(["id", "a", "b", "c", "d", "e", "f"], [row], { unmasked: ["id"] }).split("\r\n")[1]).toBe(
    "1234567890,'=SUM(A1),card ••••••••••••1111,-12.5,1767225600000,false,",
  );
});

describe("maskLongNumbers", () => {
  test.each([
    ["it is 4111 1111 1111 1234.", "it is •••• •••• •••• 1234."],
    ["SSN 078-05-1120", "SSN •••-••-1120"],
    ["(415) 555-0142", "(•••) •••-0142"],
    ["415.555.0142", "•••.•••.0142"],
    ['{"card":"4111111111111234"}', '{"card":"••••••••••••1234"}'],
    ["GB29NWBK60161331926819", "GB29NWBK••••••••••6819"],
    ["four one double one, um, twenty two five six seven eight", "• • ••, um, •• five six seven eight"],
  ])("masks %s", (text, masked) => expect(maskLongNumbers(text)).toBe(masked));

  test.each([
    "2026-10-02T14:03:11.123Z",
    "2026-10-02 14:03:11",
    "12345678-1234-4234-8234-123456789012",
    "call 0002470173864451b9",
    "c_1767225600000",
    "rate 0.3333333333333333",
    "$123,456,789.50",
    "zip 02139, 1,840 ms",
    "one hundred and thirty five dollars",
  ])("does not mask %s", (text) => expect(maskLongNumbers(text)).toBe(text));
});
