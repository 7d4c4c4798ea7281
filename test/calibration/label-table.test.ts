import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { computeInterRaterAgreement, computeMachineAgreement } from "@/lib/features/calibration/agreement-metrics";
import { parseLabelCell, parseLabelTable } from "@/lib/features/calibration/label-table";

const buildCsv = (...rows) => ["item,rater,label", ...rows].join("\n");
const clean = buildCsv("a,ann,yes", "a,bo,yes", "b,ann,no", "b,bo,yes", "c,ann,no", "c,bo,no");

describe("reading labels", () => {
  test("parses a spreadsheet export with a title row, semicolons and mixed case", () => {
    const saved =
      "Round 1\r\n\r\nLabel;Item;Rater\r\nYes;a;Ann\r\nYES.;a;Bo\r\n;;\r\nno;b;ANN\r\n yes ;b;bo\r\nno;c;ann\r\nno;c;bo";
    expect(parseLabelTable(saved)).toEqual(parseLabelTable(clean));
  });

  test.each([
    ["4.0", 4],
    ["3,5", 3.5],
    ["4.00E+00", 4],
    ["４", 4],
    ["-0", 0],
    ["1,000", "1,000"],
    ["n/a", "n/a"],
    ["NA", null],
    ["", null],
  ])("%j is %j", (cell, label) => expect(parseLabelCell(cell)).toBe(label));

  test("empty labels are missing, and a repeated row counts once", () => {
    const table = parseLabelTable(`${clean}\na,cy,\nc,bo,No`);
    expect(table).toEqual({ ...parseLabelTable(clean), missing: 1, repeated: 1 });
  });

  test.each([
    [`${clean}\nb,Ann,yes`, /Line 8: Ann labels item b "yes", but "no"/],
    [buildCsv("a,ann,yes", ",bo,no"), /Line 3 has a label but no item/],
    [buildCsv(), /no labels/],
    ["item,rater,label,sampling_weight\na,ann,yes,0", /Line 2: the sampling weight "0"/],
    [
      buildCsv(...Array.from({ length: 1001 }, (_, index) => `${index},ann,note ${index}`)),
      /over 1,000 different labels/,
    ],
  ])("rejects an invalid file and names the cause: %#", (text, message) => {
    expect(() => parseLabelTable(text)).toThrow(message);
  });

  test("separates the judge from the raters and excludes tied items", () => {
    const { items } = parseLabelTable(`${clean}\na,Model,yes\nb,Model,no\nc,Model,yes`, "model");
    expect(computeInterRaterAgreement(items)).toEqual(computeInterRaterAgreement(parseLabelTable(clean).items));
    expect(computeMachineAgreement(items)).toMatchObject({
      agreement: { value: 0.5, count: 2 },
      confusion: {
        labels: ["no", "yes"],
        counts: [
          [0, 0],
          [1, 1],
        ],
      },
      unresolved: 1,
    });
    expect(() => parseLabelTable(clean, "model")).toThrow(/No row has the rater "model"/);
  });
});

describe("hearsay agreement", () => {
  async function runAgreement(content, ...options) {
    const directory = await mkdtemp(join(tmpdir(), "agreement-"));
    onTestFinished(() => rm(directory, { recursive: true }));
    if (content !== null) await writeFile(join(directory, "labels.csv"), content);
    const args = ["--import", "tsx", "cli/main.ts", "agreement", join(directory, "labels.csv"), ...options];
    return promisify(execFile)(process.execPath, args).catch((failure) => failure);
  }

  test("prints both coefficients as JSON, from UTF-16 too", async () => {
    const { stdout } = await runAgreement(Buffer.from(`\ufeff${clean}`, "utf16le"), "--json");
    expect(JSON.parse(stdout)).toMatchObject({
      krippendorff_alpha: expect.closeTo(4 / 9, 12),
      fleiss_kappa: expect.closeTo(1 / 3, 12),
      cohen_kappa: expect.closeTo(0.4, 12),
    });
  });

  test("prints the reason that a metric is undefined", async () => {
    const { stdout } = await runAgreement(`${clean}\nc,cy,no`);
    expect(stdout).toMatch(/Fleiss' kappa +undefined: Items have from 2 to 3 labels/);
  });

  test("exits 2 on a missing file", async () => {
    expect(await runAgreement(null)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/no such file/),
    });
  });
});
